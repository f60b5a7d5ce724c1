// Tolerances below the format's epsilon, which a test of convergence may never meet.
#include "checks.h"
#include "toolchain/numbers.h"

#include <float.h>
#include <math.h>

typedef struct {
  CXCursor use, function;
  fpn_format format;
  double tolerance;
} suspect;

GArray *new_suspects(void) {
  return g_array_new(false, false, sizeof(suspect));
}

// DBL_EPSILON has a finding of its own.
static bool is_too_fine(const checker *check, double value) {
  return value != 0 && fabs(value) < limits_of(check->format).epsilon && value != DBL_EPSILON;
}

static bool is_fine_constant(const checker *check, const node *value) {
  return value->constant && value->is_double && !value->has_epsilon &&
         is_too_fine(check, value->value);
}

// Neither `steps` nor the permittivity `eps0`.
static bool sounds_like_a_tolerance(CXCursor declaration) {
  g_autofree char *name = name_of(declaration);
  return matches("(?i)tol|(?<!st)eps(?!(ilon)?_?0)|thresh|accura|precision|converg", name);
}

static void report_tolerance(checker *check, CXCursor where, CXCursor variable, double tolerance) {
  g_autofree char *name = name_of(variable);
  g_autofree char *named = *name ? g_strdup_printf(" in '%s'", name) : g_strdup("");
  report(check, TOLERANCE, where, "the tolerance %.3g%s is below %s's epsilon, %.3g",
         fabs(tolerance), named, fpn_format_name(check->format).text,
         limits_of(check->format).epsilon);
}

static bool names_a_variable(enum CXCursorKind kind) {
  return kind == CXCursor_DeclRefExpr || kind == CXCursor_MemberRefExpr;
}

static void check_named(checker *check, CXCursor declaration, const node *value) {
  if (!is_fine_constant(check, value) || !sounds_like_a_tolerance(declaration))
    return;
  const bool reported =
      names_a_variable(value->origin.kind) && sounds_like_a_tolerance(value->origin);
  if (!reported)
    report_tolerance(check, value->cursor, declaration, value->value);
}

static void check_arguments(checker *check, const node *call, children below) {
  const CXCursor callee = clang_getCursorReferenced(call->cursor);
  const int count = clang_Cursor_getNumArguments(call->cursor);
  for (unsigned i = 0; i < below.count; i++) {
    if (!is_fine_constant(check, &below.nodes[i]))
      continue;
    for (int position = 0; position < count; position++)
      if (clang_equalCursors(clang_Cursor_getArgument(call->cursor, position),
                             below.nodes[i].cursor)) {
        const CXCursor parameter = clang_Cursor_getArgument(callee, position);
        check_named(check, sounds_like_a_tolerance(parameter) ? parameter : callee,
                    &below.nodes[i]);
      }
  }
}

static void check_comparison(checker *check, const node *side, const node *other) {
  if (side->tolerance == 0 || other->constant)
    return;
  const CXCursor use = side->tolerance_origin;
  const suspect found = {use, check->function, check->format, side->tolerance};
  if (!names_a_variable(use.kind))
    report_tolerance(check, use, clang_getNullCursor(), side->tolerance);
  else if (!sounds_like_a_tolerance(use)) // else it was reported where it got its value
    g_array_append_val(check->suspects, found);
}

void report_suspects(checker *check) {
  for (guint i = 0; i < check->suspects->len; i++) {
    const suspect *found = &g_array_index(check->suspects, suspect, i);
    const CXCursor variable = clang_getCursorReferenced(found->use);
    check->function = found->function;
    check->format = found->format;
    if (clang_isConstQualifiedType(plain_type(variable)) ||
        !g_hash_table_contains(check->changed, &variable))
      report_tolerance(check, found->use, variable, found->tolerance);
  }
}

static void inherit_tolerance(node *self, children below) {
  for (unsigned i = 0; i < below.count; i++)
    if (self->is_double && below.nodes[i].tolerance != 0) {
      self->tolerance = below.nodes[i].tolerance;
      self->tolerance_origin = below.nodes[i].tolerance_origin;
    }
}

static bool chooses_an_argument(const node *call) {
  g_autofree char *name = name_of(call->cursor);
  return g_strv_contains((const char *[]){"max", "min", "fmax", "fmin", NULL}, name);
}

static void check_operator(checker *check, node *self, children below) {
  const node *left = &below.nodes[0], *right = &below.nodes[1];
  switch (clang_getCursorBinaryOperatorKind(self->cursor)) {
  case CXBinaryOperator_LT:
  case CXBinaryOperator_LE:
  case CXBinaryOperator_GT:
  case CXBinaryOperator_GE:
    check_comparison(check, left, right);
    check_comparison(check, right, left);
    break;
  case CXBinaryOperator_Add:
  case CXBinaryOperator_Sub:
  case CXBinaryOperator_Mul: inherit_tolerance(self, below); break;
  case CXBinaryOperator_Assign:
    if (names_a_variable(left->origin.kind))
      check_named(check, left->origin, right);
    break;
  default: break;
  }
}

// A variable that is only read always stands under an implicit cast.
static void note_changes(checker *check, const node *self, children below) {
  if (self->kind == CXCursor_UnexposedExpr)
    return;
  for (unsigned i = 0; i < below.count; i++)
    if (below.nodes[i].is_double && names_a_variable(below.nodes[i].kind))
      set_for_cursor(check->changed, clang_getCursorReferenced(below.nodes[i].cursor), NULL);
}

void check_tolerances(checker *check, node *self, children below) {
  note_changes(check, self, below);
  // A designated initialiser, or a constructor's.
  for (unsigned i = 1; i < below.count; i++)
    if (below.nodes[i - 1].kind == CXCursor_MemberRef)
      check_named(check, below.nodes[i - 1].cursor, &below.nodes[i]);

  double first_value = 0;
  if (self->kind == CXCursor_CallExpr) {
    check_arguments(check, self, below);
    if (chooses_an_argument(self))
      inherit_tolerance(self, below);
  } else if (self->kind == CXCursor_BinaryOperator && below.count == 2) {
    check_operator(check, self, below);
  } else if (is_conversion(self, below) || self->kind == CXCursor_UnaryOperator ||
             self->kind == CXCursor_ConditionalOperator) {
    inherit_tolerance(self, below);
  } else if (self->is_double && clang_isDeclaration(self->kind) && below.count > 0) {
    check_named(check, self->cursor, &below.nodes[below.count - 1]);
  } else if (self->is_double && names_a_variable(self->kind) &&
             number_of(clang_getCursorReferenced(self->cursor), &first_value) &&
             is_too_fine(check, first_value)) {
    self->tolerance = first_value;
    self->tolerance_origin = self->cursor;
  }
  if (self->constant && self->kind != CXCursor_ConditionalOperator) {
    self->tolerance = is_fine_constant(check, self) ? self->value : 0;
    self->tolerance_origin = self->origin;
  }
}
