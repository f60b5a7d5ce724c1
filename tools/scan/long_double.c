// Types wider than double, which the plugin leaves alone.
#include "checks.h"

// NULL for any other type, and for a long double that is only a double on this target.
static const char *wide_type(CXType type) {
  for (CXType inner = type; inner.kind != CXType_Invalid; inner = clang_getElementType(type))
    type = clang_getCanonicalType(inner);
  if (type.kind == CXType_Float128)
    return "__float128";
  return type.kind == CXType_LongDouble && clang_Type_getSizeOf(type) > 8 ? "long double" : NULL;
}

void check_long_double(checker *check, const node *self) {
  switch (self->kind) {
  case CXCursor_VarDecl:
  case CXCursor_FieldDecl:
  case CXCursor_ParmDecl:
  case CXCursor_CallExpr:
  case CXCursor_BinaryOperator:
  case CXCursor_CompoundAssignOperator: break;
  default: return;
  }
  const char *type = wide_type(plain_type(self->cursor));
  if (!type && self->kind == CXCursor_CompoundAssignOperator) {
    // `x *= 2.0L` has the type of x, but multiplies in the wider one.
    g_autoptr(GArray) operands = cursors_below(self->cursor);
    type = wide_type(plain_type(g_array_index(operands, CXCursor, operands->len - 1)));
  }
  if (!type || check->format == FPN_FP64)
    return;
  unsigned line;
  CXFile file;
  clang_getFileLocation(clang_getCursorLocation(self->cursor), &file, &line, NULL, NULL);
  if (g_hash_table_add(check->wide_lines, g_strdup_printf("%p:%u", file, line)))
    report(check, LONG_DOUBLE, self->cursor, "%s keeps its own precision; only double becomes %s",
           type, fpn_format_name(check->format).text);
}
