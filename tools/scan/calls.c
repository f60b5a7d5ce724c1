// Calls that compute in double whatever the format, directly or inside a system header.
#include "checks.h"
#include "format/libraries.h"
#include "format/math_functions.h"
#include "math/pair_math.h"

#include <string.h>

static bool is_made_of_double(CXType type) {
  type = clang_getCanonicalType(type);
  if (type.kind == CXType_Complex)
    type = clang_getElementType(type);
  return type.kind == CXType_Double;
}

static const char *math_function(CXCursor function, const char *name) {
  static const char *const names[] = {
#define X(listed) #listed,
      FPN_FULL_PRECISION_FUNCTIONS(X) FPN_COMPLEX_FUNCTIONS(X)
#undef X
  };
  const CXType type = plain_type(function);
  if (!is_made_of_double(clang_getResultType(type)) &&
      !is_made_of_double(clang_getArgType(type, 0)))
    return NULL;
  if (g_str_has_prefix(name, "__builtin_"))
    name += strlen("__builtin_");
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
    if (fpn_is_math_spelling(name, names[i]))
      return names[i];
  return NULL;
}

static bool is_replaced(const checker *check, const char *routine) {
  static const char *const on_pairs[] = {
#define X(name, operands) #name,
      FPN_PAIR_FUNCTIONS(X)
#undef X
          "sincos",
      "pown", NULL};
  return fpn_is_float_float(check->format) && g_strv_contains(on_pairs, routine);
}

// The function that a node calls or takes the address of, or a null cursor.
static CXCursor function_used(CXCursor cursor) {
  const bool is_name = cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_MemberRefExpr;
  if (!is_name && cursor.kind != CXCursor_CallExpr)
    return clang_getNullCursor();
  const CXCursor used = clang_getCursorReferenced(cursor);
  const bool counts = is_name ? is_function(used.kind) : used.kind == CXCursor_Constructor;
  return counts ? used : clang_getNullCursor();
}

// The user's own `gamma` is rewritten like any other function, even if it is defined elsewhere.
static bool has_c_name(CXCursor function, const char *name) {
  if (function.kind != CXCursor_FunctionDecl)
    return false;
  g_autofree char *symbol = take_string(clang_Cursor_getMangling(function));
  return g_str_equal(symbol, name) || g_str_has_prefix(name, "__builtin_");
}

typedef struct {
  checker *check;
  const char *found;
} search;

static const char *full_precision_routine(checker *check, CXCursor function);

// NOLINTNEXTLINE(misc-no-recursion): follows the call graph, each function once
static enum CXChildVisitResult look_inside(CXCursor cursor, CXCursor parent, CXClientData data) {
  (void)parent;
  search *inside = data;
  if (cursor.kind == CXCursor_UnaryExpr)
    return CXChildVisit_Continue;
  const CXCursor function = function_used(cursor);
  if (!clang_Cursor_isNull(function))
    inside->found = full_precision_routine(inside->check, function);
  return inside->found ? CXChildVisit_Break : CXChildVisit_Recurse;
}

// NOLINTNEXTLINE(misc-no-recursion)
static const char *search_for_routine(checker *check, CXCursor function) {
  const CXCursor definition = clang_getCursorDefinition(function);
  const bool defined = !clang_Cursor_isNull(definition);
  if (defined && !in_system_header(definition))
    return NULL;
  g_autofree char *name = name_of(function);
  const char *routine = math_function(function, name);
  if (routine && (in_system_header(function) || has_c_name(function, name)))
    return is_replaced(check, routine) ? NULL : routine;
  if (!defined)
    return fpn_numerical_library(name) ? g_intern_string(name) : NULL;
  search inside = {check, NULL};
  clang_visitChildren(definition, look_inside, &inside);
  return inside.found;
}

// NOLINTNEXTLINE(misc-no-recursion)
static const char *full_precision_routine(checker *check, CXCursor function) {
  GHashTable *known = check->library_math[fpn_is_float_float(check->format)];
  void *routine;
  if (!g_hash_table_lookup_extended(known, &function, NULL, &routine)) {
    set_for_cursor(known, function, NULL);
    routine = (void *)search_for_routine(check, function);
    set_for_cursor(known, function, routine);
  }
  return routine;
}

void check_call(checker *check, const node *self) {
  const CXCursor function = function_used(self->cursor);
  const char *routine =
      clang_Cursor_isNull(function) ? NULL : full_precision_routine(check, function);
  if (!routine)
    return;
  const fpn_name format = fpn_format_name(check->format);
  g_autofree char *name = name_of(function);
  g_autofree char *qualified = qualified_name(function);
  if (g_str_has_suffix(name, routine) || fpn_is_math_spelling(name, routine))
    report(check, MATH_CALL, self->cursor, "'%s' computes in double, not in %s", routine,
           format.text);
  else
    report(check, MATH_CALL, self->cursor, "'%s' calls '%s', which computes in double, not in %s",
           qualified, routine, format.text);
}
