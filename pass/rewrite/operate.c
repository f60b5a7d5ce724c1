// Builds markers for the instruction being rewritten.
#include "rewrite/rewrite.h"

#include "reduce/reduce.h"
#include "support/findings.h"

#include <math.h>

static double as_operand(double x, fpn_format format) {
  return fpn_is_ieee(format) ? fpn_ieee_compared(x, format) : fpn_custom_reduce(x, format);
}

static void check_scalar(Rewrite *rewrite, Value operand) {
  const fpn_format format = rewrite->format;
  double x;
  if (fpn_is_dynamic(format) || format == FPN_FLOAT_FLOAT_FORMAT || !read_real(operand, &x) ||
      !isfinite(x) || x == 0 || string_attribute(rewrite->function, SUPPLIED_ATTRIBUTE))
    return;
  const double reduced = as_operand(x, FPN_CUSTOM_FORMAT(fpn_exponent(format), 52));
  const double rounded = fpn_is_float_float(format) ? reduced : as_operand(x, format);
  const bool too_large = !isfinite(rounded) || ilogb(x) > fpn_highest_binade(format);
  if (!too_large && rounded != 0)
    return;
  Job *job = rewrite->job;
  report_warning(job, rewrite->instruction,
                 job_text(job, "the constant %g %s %s, where it acts as %g", x,
                          too_large ? "overflows" : "is flushed in", job_format_name(job, format),
                          rounded));
}

static void check_constant(Rewrite *rewrite, Value operand) {
  const unsigned lanes = LLVMIsAConstant(operand) ? lanes_of(LLVMTypeOf(operand)) : 0;
  double x;
  if (!lanes || read_real(operand, &x)) {
    check_scalar(rewrite, operand);
    return;
  }
  for (unsigned lane = 0; lane < lanes; lane++)
    if (LLVMGetAggregateElement(operand, lane))
      check_scalar(rewrite, LLVMGetAggregateElement(operand, lane));
}

static Marker marker_for(const Rewrite *rewrite, unsigned kind) {
  // Pairs have no rounding modes or exception flags to respect.
  const bool strict = has_attribute(rewrite->function, "strictfp");
  return (Marker){.kind = kind,
                  .format = rewrite->format,
                  .strict = strict && !fpn_is_float_float(rewrite->format)};
}

Value operate(Rewrite *rewrite, fpn_operation operation, Value a, Value b, Value c) {
  Value operands[FPN_MOST_OPERANDS] = {a, b, c};
  for (unsigned i = 0; i < marker_operand_count(operation); i++)
    check_constant(rewrite, operands[i]);
  rewrite->operations[operation]++;
  return build_marker(rewrite->job, marker_for(rewrite, operation), operands);
}

Value mark(Rewrite *rewrite, unsigned kind, Value value) {
  if (kind == MARKER_COMPARED && fpn_is_ieee(rewrite->format))
    check_constant(rewrite, value);
  return build_marker(rewrite->job, marker_for(rewrite, kind), &value);
}

// Every format has zero, and a test for infinity or NaN should keep its meaning.
static bool is_special_constant(Value value) {
  double x;
  return read_real(value, &x) && (x == 0 || !isfinite(x));
}

bool rounds_comparisons(const Rewrite *rewrite) {
  return fpn_is_ieee(rewrite->format) || fpn_is_dynamic(rewrite->format);
}

Value mark_compared(Rewrite *rewrite, Value value) {
  return is_special_constant(value) ? value : mark(rewrite, MARKER_COMPARED, value);
}

void round_compared(Rewrite *rewrite) {
  Value instruction = rewrite->instruction;
  for (int i = 0; rounds_comparisons(rewrite) && i < LLVMGetNumOperands(instruction); i++)
    if (has_double_type(LLVMGetOperand(instruction, i)))
      LLVMSetOperand(instruction, i, mark_compared(rewrite, LLVMGetOperand(instruction, i)));
}
