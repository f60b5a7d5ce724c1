// Arithmetic that the front end folds, and constants outside the format's range.
#include "checks.h"
#include "toolchain/numbers.h"

#include <float.h>
#include <math.h>

static bool arithmetic_of(const node *self, fpn_operation *operation) {
  if (self->kind != CXCursor_BinaryOperator || !self->is_double)
    return false;
  switch (clang_getCursorBinaryOperatorKind(self->cursor)) {
  case CXBinaryOperator_Add: *operation = FPN_ADD; return true;
  case CXBinaryOperator_Sub: *operation = FPN_SUB; return true;
  case CXBinaryOperator_Mul: *operation = FPN_MUL; return true;
  case CXBinaryOperator_Div: *operation = FPN_DIV; return true;
  default: return false;
  }
}

static constness least_constant(children below) {
  constness least = below.count ? FRONT_END : NOT_CONSTANT;
  for (unsigned i = 0; i < below.count; i++)
    if (clang_isExpression(below.nodes[i].kind))
      least = MIN(least, below.nodes[i].constant);
  return least;
}

static bool has_constant_arguments(children below) {
  for (unsigned i = 1; i < below.count; i++)
    if (below.nodes[i].is_double && !below.nodes[i].constant)
      return false;
  return true;
}

// How constant the node is, provided that clang can evaluate it.
static constness constness_by_form(const node *self, children below) {
  switch (self->kind) {
  case CXCursor_FloatingLiteral:
  case CXCursor_IntegerLiteral:
  case CXCursor_CharacterLiteral:
  case CXCursor_CXXBoolLiteralExpr:
  case CXCursor_UnaryExpr: return FRONT_END;
  case CXCursor_DeclRefExpr:
  case CXCursor_MemberRefExpr: {
    double unused;
    return number_of(self->cursor, &unused) ? FRONT_END : NOT_CONSTANT;
  }
  case CXCursor_CallExpr:
    return self->is_double && has_constant_arguments(below) ? KNOWN : NOT_CONSTANT;
  case CXCursor_UnaryOperator:
  case CXCursor_BinaryOperator:
  case CXCursor_ConditionalOperator: return least_constant(below);
  default: return is_conversion(self, below) ? least_constant(below) : NOT_CONSTANT;
  }
}

// Such a constant is reported once, where the user defines it.
static bool names_a_users_variable(const node *constant) {
  return (constant->origin.kind == CXCursor_DeclRefExpr ||
          constant->origin.kind == CXCursor_MemberRefExpr) &&
         plain_type(constant->origin).kind == CXType_Double &&
         !in_system_header(clang_getCursorReferenced(constant->origin));
}

static void check_range(checker *check, const node *constant) {
  const double size = fabs(constant->value);
  if (!isfinite(size) || size == 0 || names_a_users_variable(constant) ||
      constant->origin.kind == CXCursor_ConditionalOperator)
    return;
  const format_limits limits = limits_of(check->format);
  const double half_step = ldexp(limits.epsilon, fpn_highest_binade(check->format) - 1);
  const double becomes = rounded_to(check->format, rounded_to(check->format, constant->value));
  const fpn_name name = fpn_format_name(check->format);
  if (size - limits.largest >= half_step || !isfinite(becomes))
    report(check, RANGE, constant->cursor,
           "%.9g is above %s's largest value, %.6g, and becomes %g in arithmetic", constant->value,
           name.text, limits.largest, becomes);
  else if (becomes == 0 || size <= limits.smallest / 2)
    report(check, RANGE, constant->cursor,
           "%.9g is below %s's smallest value, %.6g, and becomes %g in arithmetic", constant->value,
           name.text, limits.smallest, becomes);
}

static void check_folding(checker *check, const node *constant) {
  const bool same = constant->value == constant->narrow_value ||
                    (isnan(constant->value) && isnan(constant->narrow_value));
  if (!constant->has_arithmetic || same)
    return;
  const fpn_name name = fpn_format_name(check->format);
  const bool close = fabs(constant->value - constant->narrow_value) < 1e-14 * fabs(constant->value);
  const int digits = close ? DBL_DECIMAL_DIG : DBL_DIG;
  if (fpn_is_float_float(check->format) || constant->origin.kind == CXCursor_CallExpr)
    report(check, FOLDED, constant->origin, "the compiler folds this to %.15g in double, not in %s",
           constant->value, name.text);
  else
    report(check, FOLDED, constant->origin,
           "the compiler folds this to %.*g in double; %s would give %.*g", digits, constant->value,
           name.text, digits, constant->narrow_value);
}

// There clang also runs constexpr functions.
static bool has_constant_initialiser(const node *self) {
  double unused;
  return self->kind == CXCursor_VarDecl &&
         (clang_isConstQualifiedType(plain_type(self->cursor)) ||
          clang_Cursor_hasVarDeclGlobalStorage(self->cursor) == 1) &&
         number_of(self->cursor, &unused);
}

// Reports on the constants that end in this node, which are the largest that were written.
static void check_operands(checker *check, const node *self, children below) {
  const bool leaves_double = !self->is_double && is_conversion(self, below);
  for (unsigned i = 0; i < below.count; i++) {
    const node *operand = &below.nodes[i];
    if (!operand->constant || !operand->is_double)
      continue;
    if (operand->constant == FRONT_END || has_constant_initialiser(self))
      check_folding(check, operand);
    if (!leaves_double)
      check_range(check, operand);
  }
}

static void take_from(node *self, const node *operand, double sign) {
  self->value = sign * operand->value;
  self->narrow_value = sign * operand->narrow_value;
  self->has_arithmetic = operand->has_arithmetic;
}

static void evaluate_leaf(checker *check, node *self) {
  if (!number_of(self->cursor, &self->value)) {
    self->constant = NOT_CONSTANT;
    return;
  }
  self->narrow_value = self->value;
  if (self->kind == CXCursor_CallExpr &&
      !in_system_header(clang_getCursorReferenced(self->cursor))) {
    self->has_arithmetic = true;
    self->narrow_value = rounded_to(check->format, self->value);
  }
  self->has_epsilon |= self->value == DBL_EPSILON;
  const double epsilon = limits_of(check->format).epsilon;
  if (self->value == DBL_EPSILON && epsilon > DBL_EPSILON && !names_a_users_variable(self))
    report(check, TOLERANCE, self->cursor, "this is DBL_EPSILON, %.3g, but %s's epsilon is %.3g",
           DBL_EPSILON, fpn_format_name(check->format).text, epsilon);
}

// False if the value was not computed from the children's.
static bool combine(const checker *check, node *self, children below) {
  if (below.count == 0 || !below.nodes[below.count - 1].is_double)
    return false;
  const node *first = below.nodes, *last = &below.nodes[below.count - 1];
  fpn_operation operation;
  if (arithmetic_of(self, &operation)) {
    self->value = computed_in(FPN_FP64, operation, first->value, last->value);
    self->narrow_value =
        computed_in(check->format, operation, first->narrow_value, last->narrow_value);
    self->has_arithmetic = true;
  } else if (self->kind == CXCursor_UnaryOperator) {
    const bool negates = clang_getCursorUnaryOperatorKind(self->cursor) == CXUnaryOperator_Minus;
    take_from(self, last, negates ? -1 : 1);
  } else if (is_conversion(self, below)) {
    take_from(self, last, 1);
  } else {
    return false;
  }
  return true;
}

void evaluate_constant(checker *check, node *self, children below) {
  self->constant = constness_by_form(self, below);
  for (unsigned i = 0; i < below.count; i++)
    self->has_epsilon |= below.nodes[i].has_epsilon;
  if (self->constant && self->is_double) {
    if (!combine(check, self, below))
      evaluate_leaf(check, self);
    else if (self->constant == FRONT_END || below.count == 1 ||
             self->kind != CXCursor_BinaryOperator)
      return;
  }
  check_operands(check, self, below);
}
