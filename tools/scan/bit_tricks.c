// Code that depends on the layout or the width of binary64.
#include "checks.h"

typedef enum { NEITHER = 0, DOUBLES = 1, INTEGERS = 2, BOTH = DOUBLES | INTEGERS } content;

static content content_of(CXType type);

// NOLINTNEXTLINE(misc-no-recursion): types nest
static enum CXVisitorResult add_field(CXCursor field, CXClientData found) {
  *(content *)found |= content_of(clang_getCursorType(field));
  return CXVisit_Continue;
}

// Bytes count as neither: they are how doubles are stored, sent and hashed.
// NOLINTNEXTLINE(misc-no-recursion)
static content content_of(CXType type) {
  type = clang_getCanonicalType(type);
  content found = NEITHER;
  if (type.kind == CXType_Double)
    found = DOUBLES;
  else if (type.kind >= CXType_Bool && type.kind <= CXType_Int128)
    found = clang_Type_getSizeOf(type) > 1 ? INTEGERS : NEITHER;
  else if (type.kind == CXType_Record)
    clang_Type_visitFields(type, add_field, &found);
  else if (clang_getElementType(type).kind != CXType_Invalid)
    found = content_of(clang_getElementType(type));
  return found;
}

static bool are_opposite(content a, content b) {
  return (a ^ b) == BOTH && a != NEITHER && b != NEITHER;
}

static content pointed_to(CXCursor pointer) {
  const CXType type = plain_type(pointer);
  const CXType target =
      type.kind == CXType_Pointer ? clang_getPointeeType(type) : clang_getArrayElementType(type);
  return target.kind == CXType_Invalid ? NEITHER : content_of(target);
}

static void report_trick(checker *check, CXCursor where, const char *means) {
  report(
      check, BIT_TRICK, where,
      "%s treats a double as an integer; the bits stay binary64's, and %s does not apply to them",
      means, fpn_format_name(check->format).text);
}

static void check_cast(checker *check, const node *self, const node *operand) {
  const bool on_pointers = are_opposite(pointed_to(self->cursor), pointed_to(operand->origin));
  const bool is_vector = plain_type(self->cursor).kind == CXType_Vector;
  const bool keeps_bits = is_vector || self->kind == CXCursor_CXXReinterpretCastExpr ||
                          self->kind == CXCursor_BuiltinBitCastExpr;
  if (on_pointers || (keeps_bits && are_opposite(content_of(plain_type(self->cursor)),
                                                 content_of(plain_type(operand->cursor)))))
    report_trick(check, self->cursor, "this cast");
}

static void check_function(checker *check, const node *call, children below) {
  static const char *const copies[] = {"memcpy", "memmove", "__builtin_memcpy", NULL};
  static const char *const casts[] = {"bit_cast",
                                      "__double_as_longlong",
                                      "__longlong_as_double",
                                      "__double2hiint",
                                      "__double2loint",
                                      "__hiloint2double",
                                      "_mm_castpd_si128",
                                      "_mm_castsi128_pd",
                                      "_mm256_castpd_si256",
                                      "_mm256_castsi256_pd",
                                      "_mm512_castpd_si512",
                                      "_mm512_castsi512_pd",
                                      NULL};
  g_autofree char *name = name_of(call->cursor);
  bool is_trick = false;
  if (below.count == 4 && g_strv_contains(copies, name))
    is_trick = are_opposite(pointed_to(below.nodes[1].origin), pointed_to(below.nodes[2].origin));
  else if (below.count >= 2 && g_strv_contains(casts, name))
    is_trick = are_opposite(content_of(plain_type(call->cursor)),
                            content_of(plain_type(below.nodes[1].cursor)));
  if (is_trick)
    report_trick(check, call->cursor, name);
}

static bool is_union(CXCursor cursor) {
  return clang_getTypeDeclaration(plain_type(cursor)).kind == CXCursor_UnionDecl;
}

// What the braces that initialise a union put in it.
static content initial_content(CXCursor holder) {
  g_autoptr(GArray) parts = cursors_below(holder);
  if (parts->len == 0 ||
      g_array_index(parts, CXCursor, parts->len - 1).kind != CXCursor_InitListExpr)
    return NEITHER;
  g_autoptr(GArray) values = cursors_below(g_array_index(parts, CXCursor, parts->len - 1));
  if (values->len == 0)
    return NEITHER;
  const CXCursor value = g_array_index(values, CXCursor, 0);
  g_autoptr(GArray) designators = cursors_below(value);
  if (designators->len > 0 && g_array_index(designators, CXCursor, 0).kind == CXCursor_MemberRef)
    return content_of(plain_type(g_array_index(designators, CXCursor, 0)));
  double number = 1;
  const bool only_clears =
      value.kind == CXCursor_IntegerLiteral || (number_of(value, &number) && number == 0);
  return only_clears ? NEITHER : content_of(plain_type(value));
}

// Only a union that is a variable by itself counts: one inside a struct usually has a tag.
static void check_union(checker *check, const node *member, const node *base) {
  const bool is_variable = base->origin.kind == CXCursor_DeclRefExpr;
  if ((!is_variable && base->origin.kind != CXCursor_CompoundLiteralExpr) ||
      !is_union(base->origin))
    return;
  const CXCursor holder = is_variable ? clang_getCursorReferenced(base->origin) : base->origin;
  const content before =
      GPOINTER_TO_INT(g_hash_table_lookup(check->union_uses, &holder)) | initial_content(holder);
  const content used = content_of(plain_type(member->cursor));
  set_for_cursor(check->union_uses, holder, GINT_TO_POINTER(before | used));
  if (are_opposite(before, used))
    report_trick(check, member->cursor, "this union");
}

static void check_magic_number(checker *check, const node *self, const node *operand) {
  if (!operand->constant || !operand->is_double)
    return;
  const enum CXBinaryOperatorKind operation = clang_getCursorBinaryOperatorKind(self->cursor);
  const bool adds = operation == CXBinaryOperator_Add || operation == CXBinaryOperator_AddAssign;
  const char *purpose = NULL;
  if (adds && (operand->value == 0x1p52 || operand->value == 0x1.8p52))
    purpose = "adding this rounds to an integer";
  else if (operation == CXBinaryOperator_Mul && operand->value == 0x1p27 + 1)
    purpose = "multiplying by this splits a number in halves";
  if (purpose && fpn_mantissa(check->format) < FPN_MAX_MANTISSA)
    report(check, BIT_TRICK, operand->cursor, "%s only with binary64's 52 mantissa bits, not in %s",
           purpose, fpn_format_name(check->format).text);
}

void check_bit_tricks(checker *check, const node *self, children below) {
  if (below.count == 0)
    return;
  const node *last = &below.nodes[below.count - 1];
  switch (self->kind) {
  case CXCursor_CStyleCastExpr:
  case CXCursor_CXXStaticCastExpr:
  case CXCursor_CXXReinterpretCastExpr:
  case CXCursor_BuiltinBitCastExpr: check_cast(check, self, last); break;
  case CXCursor_CallExpr: check_function(check, self, below); break;
  case CXCursor_MemberRefExpr: check_union(check, self, last); break;
  case CXCursor_BinaryOperator:
  case CXCursor_CompoundAssignOperator:
    for (unsigned i = 0; i < below.count && !self->constant; i++)
      check_magic_number(check, self, &below.nodes[i]);
    break;
  default: break;
  }
}
