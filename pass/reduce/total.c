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

// A scalar is rounded as a vector, so that it stays in its register.
Value build_bit_rounding(Job *job, Value x, Value format) {
  const unsigned lanes = lanes_of(LLVMTypeOf(x));
  Value rounded = instantiate(job, RUNTIME_REDUCE, "fpn_hot_round",
                              VALUES(build_splat(job->builder, x, lanes ? lanes : 2), format,
                                     const_int(job->i32, FPN_CUSTOM), const_int(job->i64, 0)));
  return lanes ? rounded : build_lane(job->builder, rounded, 0);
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

static Value build_large(Job *job, const Step *step, Value *parameters, unsigned count) {
  return reduce_bits(job, step, parameters[0], format_in_effect(job, step, parameters, count));
}

// Few values come this close to overflow, so all steps share the code for them.
static Value call_large(Job *job, const Step *step, Value x, Value word) {
  const Step large = {.name = "large",
                      .kind = FPN_ADD,
                      .format = step->format,
                      .keeps_registers = true,
                      .build_body = build_large};
  Type both = LLVMStructTypeInContext(job->context, TYPES(job->f64, job->f64), false);
  Value results =
      build_step(job, &large, both, (Value[]){x, word}, 1 + fpn_is_dynamic(step->format));
  return is_operation(step->kind) ? results : build_member(job->builder, results, 0);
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
  return fork_join(&flushes, fork_join(&small, call_large(job, step, x, word)));
}

// Each special case leaves at its own branch, and so takes no part in a chain of operations.
static Value reduce_scalar(Job *job, const Step *step, Value x, Value format, Value word) {
  Fork finite = fork_evenly(job, instantiate(job, RUNTIME_REDUCE, "fpn_is_finite", VALUES(x)));
  fork_otherwise(&finite, reduce_finite(job, step, x, format, word));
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

Value build_reduced_body(Job *job, const Step *step, Value *parameters, unsigned count) {
  if (!fpn_is_dynamic(step->format))
    return build_tree(job, step, parameters, count,
                      fpn_is_ieee(step->format) ? build_ieee : build_custom);
  Fork custom = fork_on(
      job, build_has_arithmetic(job, format_in_effect(job, step, parameters, count), FPN_CUSTOM));
  fork_otherwise(&custom, build_tree(job, step, parameters, count, build_custom));
  return fork_join(&custom, build_tree(job, step, parameters, count, build_dynamic_ieee));
}
