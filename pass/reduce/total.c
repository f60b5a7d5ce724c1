// The bodies of the steps of reduced formats, which are right for all operands.
#include "reduce/lower.h"

#include "expand/template.h"
#include "support/fork.h"

Value build_binary64(Job *job, fpn_operation operation, Value *operands) {
  const unsigned count = marker_operand_count(operation);
  return instantiate(job, RUNTIME_REDUCE, "fpn_hot_operate",
                     VALUES(const_int(job->i32, operation), operands[0], operands[count > 1],
                            operands[count - 1], const_int(job->i32, FPN_CUSTOM)));
}

Value build_unrounded(Job *job, const Step *step, Value *arguments) {
  return is_operation(step->kind) ? build_binary64(job, step->kind, arguments) : arguments[0];
}

Value build_results(Job *job, const Step *step, Value stored, Value operand) {
  return is_operation(step->kind) ? build_struct(job->builder, VALUES(stored, operand)) : stored;
}

Value build_step_in_fp64(Job *job, const Step *step, Value *arguments) {
  Value result = build_unrounded(job, step, arguments);
  return build_results(job, step, result, result);
}

bool may_round_by_value(const Job *job, const Step *step) {
  return job->target.has_simd && !(step->variant & KEEPS_FLAGS);
}

Value build_bit_rounding(Job *job, Value x, Value format) {
  return instantiate(job, RUNTIME_REDUCE, "fpn_hot_round",
                     VALUES(x, format, const_int(job->i32, FPN_CUSTOM), const_int(job->i64, 0)));
}

static Value reduce_vector(Job *job, const Step *step, Value x, Value format) {
  if (fpn_exponent(step->format) == FPN_MAX_EXPONENT) {
    x = instantiate(job, RUNTIME_REDUCE, "fpn_floating_custom_unlimited",
                    VALUES(x, build_bit_rounding(job, x, format)));
    return build_results(job, step, x, x);
  }
  x = instantiate(job, RUNTIME_REDUCE, "fpn_floating_custom",
                  VALUES(x, build_rounding_in_range(job, step, x, format), format));
  if (step->variant & ONLY_STORED)
    return build_results(job, step, x, LLVMGetPoison(LLVMTypeOf(x)));
  return build_results(
      job, step, x,
      instantiate(job, RUNTIME_REDUCE, "fpn_floating_custom_again", VALUES(x, format)));
}

static Value reduce_bits(Job *job, const Step *step, Value x, Value format) {
  x = instantiate(job, RUNTIME_REDUCE, "fpn_custom_reduce", VALUES(x, format));
  return build_results(
      job, step, x, instantiate(job, RUNTIME_REDUCE, "fpn_custom_reduce_again", VALUES(x, format)));
}

// A program that has made an infinity or a NaN tends to go on with it.
static Value reduce_special(Job *job, const Step *step, Value x, Value format) {
  Fork finite = fork_on(job, instantiate(job, RUNTIME_REDUCE, "fpn_is_finite", VALUES(x)));
  fork_otherwise(&finite, reduce_bits(job, step, x, format));
  return fork_join(&finite, build_results(job, step, x, x));
}

static Value build_special(Job *job, const Step *step, Value *parameters, unsigned count) {
  return reduce_special(job, step, parameters[0], format_in_effect(job, step, parameters, count));
}

// Out of line, which saves each file of a dynamic build some compile time.
static Value call_special(Job *job, const Step *step, Value x, Value word) {
  const Step special = {.name = "special",
                        .kind = FPN_ADD,
                        .format = step->format,
                        .keeps_registers = true,
                        .build_body = build_special};
  Type both = LLVMStructTypeInContext(job->context, TYPES(job->f64, job->f64), false);
  Value results =
      build_step(job, &special, both, (Value[]){x, word}, 1 + fpn_is_dynamic(step->format));
  return is_operation(step->kind) ? results : build_member(job->builder, results, 0);
}

// Most values are ordinary, so a branch beats computing every case.
static Value reduce_scalar(Job *job, const Step *step, Value x, Value format, Value word) {
  Fork easy = fork_on(job, instantiate(job, RUNTIME_REDUCE, "fpn_hot_suffices", VALUES(x, format)));
  Value rounded = build_bit_rounding(job, x, format);
  fork_otherwise(&easy, build_results(job, step, rounded, rounded));
  return fork_join(&easy, fpn_is_dynamic(step->format) ? call_special(job, step, x, word)
                                                       : reduce_special(job, step, x, format));
}

static Value reduce_finite(Job *job, const Step *step, Value x, Value format, Value word) {
  if (fpn_exponent(step->format) == FPN_MAX_EXPONENT) {
    x = build_bit_rounding(job, x, format);
    return build_results(job, step, x, x);
  }
  Fork flushes =
      fork_evenly(job, instantiate(job, RUNTIME_REDUCE, "fpn_custom_flushes", VALUES(x, format)));
  Value zero =
      build_simple_intrinsic(job->builder, "llvm.copysign", VALUES(const_real(job->f64, 0), x));
  fork_otherwise(&flushes, build_results(job, step, zero, zero));
  Fork small =
      fork_on(job, instantiate(job, RUNTIME_REDUCE, "fpn_custom_is_small", VALUES(x, format)));
  Value rounded = build_rounding_in_range(job, step, x, format);
  fork_otherwise(&small, build_results(job, step, rounded, rounded));
  return fork_join(&flushes, fork_join(&small, call_special(job, step, x, word)));
}

// Each special case leaves at its own branch, and so takes no part in a chain of operations.
static Value reduce_inline(Job *job, const Step *step, Value *arguments, unsigned count) {
  if (step->kind == MARKER_COMPARED)
    return arguments[0];
  Value x = build_unrounded(job, step, arguments),
        format = format_in_effect(job, step, arguments, count);
  Fork finite = fork_evenly(job, instantiate(job, RUNTIME_REDUCE, "fpn_is_finite", VALUES(x)));
  fork_otherwise(&finite, reduce_finite(job, step, x, format, arguments[count - 1]));
  return fork_join(&finite, build_results(job, step, x, x));
}

static Value build_custom(Job *job, const Step *step, Value *arguments, unsigned count) {
  if (step->kind == MARKER_COMPARED)
    return arguments[0];
  Value x = build_unrounded(job, step, arguments),
        format = format_in_effect(job, step, arguments, count);
  if (!may_round_by_value(job, step))
    return reduce_bits(job, step, x, format);
  return lanes_of(LLVMTypeOf(x)) ? reduce_vector(job, step, x, format)
                                 : reduce_scalar(job, step, x, format, arguments[count - 1]);
}

static Value build_with(Job *job, const Step *step, Value *arguments, unsigned count,
                        BuildBody *custom) {
  if (!fpn_is_dynamic(step->format))
    return build_tree(job, step, arguments, count, fpn_is_ieee(step->format) ? build_ieee : custom);
  Fork is_custom = fork_on(
      job, build_has_arithmetic(job, format_in_effect(job, step, arguments, count), FPN_CUSTOM));
  fork_otherwise(&is_custom, build_tree(job, step, arguments, count, custom));
  return fork_join(&is_custom, build_tree(job, step, arguments, count, build_dynamic_ieee));
}

Value build_reduced_body(Job *job, const Step *step, Value *parameters, unsigned count) {
  return build_with(job, step, parameters, count, build_custom);
}

Value build_reduced_inline(Job *job, const Step *step, Value *arguments, unsigned count) {
  return build_with(job, step, arguments, count, reduce_inline);
}
