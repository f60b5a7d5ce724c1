// Small questions that libclang answers in several calls.
#include "checks.h"

char *take_string(CXString string) {
  const char *text = clang_getCString(string);
  char *copy = g_strdup(text ? text : "");
  clang_disposeString(string);
  return copy;
}

char *name_of(CXCursor cursor) {
  return take_string(clang_getCursorSpelling(cursor));
}

char *qualified_name(CXCursor declaration) {
  g_autofree char *own = name_of(declaration);
  GString *name = g_string_new(own);
  for (CXCursor scope = clang_getCursorSemanticParent(declaration); clang_isDeclaration(scope.kind);
       scope = clang_getCursorSemanticParent(scope)) {
    g_autofree char *part = name_of(scope);
    if (*part && !clang_Cursor_isInlineNamespace(scope))
      g_string_prepend(g_string_prepend(name, "::"), part);
  }
  return g_string_free(name, false);
}

char *file_of(const checker *check, CXCursor cursor) {
  CXFile file;
  clang_getFileLocation(clang_getCursorLocation(cursor), &file, NULL, NULL, NULL);
  g_autofree char *name = take_string(clang_getFileName(file));
  return g_canonicalize_filename(name, check->source->folder);
}

CXType plain_type(CXCursor cursor) {
  return clang_getCanonicalType(clang_getCursorType(cursor));
}

bool is_function(enum CXCursorKind kind) {
  return kind == CXCursor_FunctionDecl || kind == CXCursor_CXXMethod ||
         kind == CXCursor_Constructor || kind == CXCursor_Destructor ||
         kind == CXCursor_ConversionFunction || kind == CXCursor_FunctionTemplate;
}

// Its operand is the last child.
bool is_conversion(const node *self, children below) {
  switch (self->kind) {
  case CXCursor_UnexposedExpr: // an implicit cast, mostly
  case CXCursor_ParenExpr: return below.count == 1;
  case CXCursor_CStyleCastExpr:
  case CXCursor_CXXStaticCastExpr:
  case CXCursor_CXXReinterpretCastExpr:
  case CXCursor_CXXFunctionalCastExpr: return below.count >= 1;
  default: return false;
  }
}

bool in_system_header(CXCursor cursor) {
  return clang_Location_isInSystemHeader(clang_getCursorLocation(cursor));
}

bool number_of(CXCursor cursor, double *value) {
  CXEvalResult result = clang_Cursor_Evaluate(cursor);
  if (!result)
    return false;
  const CXEvalResultKind kind = clang_EvalResult_getKind(result);
  if (kind == CXEval_Float)
    *value = clang_EvalResult_getAsDouble(result);
  clang_EvalResult_dispose(result);
  return kind == CXEval_Float || kind == CXEval_Int;
}

static enum CXChildVisitResult collect(CXCursor child, CXCursor parent, CXClientData cursors) {
  (void)parent;
  g_array_append_val(cursors, child);
  return CXChildVisit_Continue;
}

GArray *cursors_below(CXCursor parent) {
  GArray *cursors = g_array_new(false, false, sizeof(CXCursor));
  clang_visitChildren(parent, collect, cursors);
  return cursors;
}

static guint hash_cursor(const void *cursor) {
  return clang_hashCursor(*(const CXCursor *)cursor);
}

static gboolean same_cursor(const void *a, const void *b) {
  return clang_equalCursors(*(const CXCursor *)a, *(const CXCursor *)b) != 0;
}

GHashTable *new_cursor_table(void) {
  return g_hash_table_new_full(hash_cursor, same_cursor, g_free, NULL);
}

void set_for_cursor(GHashTable *table, CXCursor key, void *value) {
  g_hash_table_insert(table, g_memdup2(&key, sizeof key), value);
}
