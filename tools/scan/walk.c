// Visits each node of the user's code once, children first, so that the time is linear.
#include "checks.h"

// _Generic compiles only one of its choices. libclang does not say which, but its type does.
static bool is_compiled(const node *parent, CXCursor child, guint position) {
  if (parent->kind == CXCursor_GenericSelectionExpr)
    return position > 0 && clang_equalTypes(plain_type(child), plain_type(parent->cursor));
  if (parent->kind == CXCursor_UnaryExpr || parent->kind == CXCursor_StaticAssert)
    return false; // sizeof and its kin evaluate nothing
  return !clang_isDeclaration(child.kind) || !in_system_header(child);
}

// NOLINTNEXTLINE(misc-no-recursion): a syntax tree
static node walk(checker *check, CXCursor cursor) {
  node self = {.cursor = cursor,
               .kind = clang_getCursorKind(cursor),
               .is_double = plain_type(cursor).kind == CXType_Double,
               .origin = cursor};
  const fpn_format outer_format = check->format;
  const CXCursor outer_function = check->function;
  if (clang_isDeclaration(self.kind))
    enter_scope(check, cursor);

  g_autoptr(GArray) cursors = cursors_below(cursor);
  children below = {g_new(node, cursors->len), 0};
  for (guint i = 0; i < cursors->len; i++)
    if (is_compiled(&self, g_array_index(cursors, CXCursor, i), i))
      below.nodes[below.count++] = walk(check, g_array_index(cursors, CXCursor, i));

  if (is_conversion(&self, below))
    self.origin = below.nodes[below.count - 1].origin;
  evaluate_constant(check, &self, below);
  check_tolerances(check, &self, below);
  check_call(check, &self);
  check_long_double(check, &self);
  check_bit_tricks(check, &self, below);

  g_free(below.nodes);
  check->format = outer_format;
  check->function = outer_function;
  return self;
}

void check_unit(unit *source, CXTranslationUnit parsed) {
  g_autoptr(GHashTable) library_math = new_cursor_table();
  g_autoptr(GHashTable) library_pair_math = new_cursor_table();
  g_autoptr(GHashTable) union_uses = new_cursor_table();
  g_autoptr(GHashTable) changed = new_cursor_table();
  g_autoptr(GHashTable) wide_lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GArray) suspects = new_suspects();
  checker check = {.source = source,
                   .parsed = parsed,
                   .spec = toolchain_parse_spec(source->spec),
                   .format = FPN_FP64,
                   .function = clang_getNullCursor(),
                   .library_math = {library_math, library_pair_math},
                   .union_uses = union_uses,
                   .changed = changed,
                   .suspects = suspects,
                   .wide_lines = wide_lines};
  walk(&check, clang_getTranslationUnitCursor(parsed));
  report_suspects(&check);
}
