// The bodies of the steps of reduced formats, which are right for all operands.
#include "reduce/lower.h"

#include "expand/template.h"

static Value operand_at(const Step *step, Value *parameters, unsigned index) {
  return parameters[index < marker_operand_count(step->kind) ? index : 0];
}

Value build_binary64(Job *job, fpn_operation operation, Value *operands) {
  const unsigned count = marker_operand_count(operation);
  return instantiate(job, RUNTIME_REDUCE, "fpn_hot_operate",
                     VALUES(const_int(job->i32, operation), operands[0], operands[count > 1],
                            operands[count - 1], const_int(job->i32, FPN_CUSTOM)));
}

Value build_step_in_fp64(Job *job, const Step *step, Value *arguments) {
  if (step->kind >= FPN_OPERATION_COUNT)
    return arguments[0];
  Value result = build_binary64(job, step->kind, arguments);
  return build_struct(job->builder, VALUES(result, result));
}

// A program that has made a NaN tends to go on with it, and then a branch beats computing every case.
static void return_if_nan(Job *job, Value x, bool twice) {
  Builder builder = job->builder;
  Value function = LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder));
  Block nan = LLVMAppendBasicBlockInContext(job->context, function, "nan");
  Block number = LLVMAppendBasicBlockInContext(job->context, function, "number");
  LLVMBuildCondBr(builder, LLVMBuildFCmp(builder, LLVMRealUNO, x, x, ""), nan, number);
  LLVMPositionBuilderAtEnd(builder, nan);
  LLVMBuildRet(builder, twice ? build_struct(builder, VALUES(x, x)) : x);
  LLVMPositionBuilderAtEnd(builder, number);
}

static Value build_custom(Job *job, const Step *step, Value *parameters, Value format) {
  if (step->kind == MARKER_COMPARED)
    return parameters[0];
  const bool operates = step->kind < FPN_OPERATION_COUNT,
             is_vector = lanes_of(LLVMTypeOf(parameters[0]));
  const bool may_compare = job->target.has_simd && !(step->variant & KEEPS_FLAGS);
  Value x = operates ? build_binary64(job, step->kind, parameters) : parameters[0];
  if (may_compare && !is_vector)
    return_if_nan(job, x, operates);
  Value by_value = const_int(job->i1, may_compare && is_vector);
  Value stored =
      instantiate(job, RUNTIME_REDUCE, "fpn_custom_reduce_first", VALUES(x, format, by_value));
  if (!operates)
    return stored;
  Value operand =
      instantiate(job, RUNTIME_REDUCE, "fpn_custom_reduce_again", VALUES(stored, format, by_value));
  return build_struct(job->builder, VALUES(stored, operand));
}

static Value build_ieee(Job *job, const Step *step, Value *parameters, Value format,
                        Value tickets) {
  Value x = parameters[0];
  switch (step->kind) {
  case STEP_OPERAND:
    return call_runtime_by_lane(job, RUNTIME_REDUCE, "fpn_ieee_operand", VALUES(x, format));
  case MARKER_COMPARED:
    return call_runtime_by_lane(job, RUNTIME_REDUCE, "fpn_ieee_compared", VALUES(x, format));
  case MARKER_ROUND:
    return call_runtime_by_lane(job, RUNTIME_REDUCE, "fpn_ieee_round", VALUES(x, format, tickets));
  default: {
    Value result = call_runtime_by_lane(job, RUNTIME_REDUCE,
                                        job_text(job, "fpn_ieee_%s", marker_kind_name(step->kind)),
                                        VALUES(x, operand_at(step, parameters, 1),
                                               operand_at(step, parameters, 2), format, tickets));
    return build_struct(job->builder, VALUES(result, result));
  }
  }
}

static Value build_ieee_body(Job *job, const Step *step, Value *parameters, unsigned count) {
  return build_ieee(job, step, parameters, format_in_effect(job, step, parameters, count),
                    lane_tickets(job, step, parameters, count));
}

// The :ieee part is a step of its own, because its calls make it save every register.
static Value build_dynamic_body(Job *job, const Step *step, Value *parameters, unsigned count) {
  Builder builder = job->builder;
  Value function = LLVMGetParamParent(parameters[0]),
        format = format_in_effect(job, step, parameters, count);
  Block custom = LLVMAppendBasicBlockInContext(job->context, function, "custom");
  Block ieee = LLVMAppendBasicBlockInContext(job->context, function, "ieee");
  LLVMBuildCondBr(builder, build_is_custom(job, format), custom, ieee);
  LLVMPositionBuilderAtEnd(builder, custom);
  Value result = build_custom(job, step, parameters, format);
  LLVMBuildRet(builder, result);
  LLVMPositionBuilderAtEnd(builder, ieee);
  Step part = *step;
  part.name = job_text(job, "%s.ieee", step->name);
  part.build_body = build_ieee_body;
  return build_step(job, &part, LLVMTypeOf(result), parameters, count);
}

Value build_reduced_body(Job *job, const Step *step, Value *parameters, unsigned count) {
  if (fpn_is_dynamic(step->format))
    return build_dynamic_body(job, step, parameters, count);
  if (fpn_is_ieee(step->format))
    return build_ieee_body(job, step, parameters, count);
  return build_custom(job, step, parameters, const_int(job->i32, step->format));
}
