// The part of a step's body for :ieee formats. Where it can, it rounds the hardware's result in all
// lanes at once. Otherwise the runtime computes each lane exactly.
#include "reduce/lower.h"

#include "expand/template.h"
#include "support/fork.h"

static Value operand_at(const Step *step, Value *arguments, unsigned index) {
  return arguments[index < marker_operand_count(step->kind) ? index : 0];
}

// Calling the runtime makes a step save every register, so that is left to a step of its own.
static Value call_part(Job *job, const Step *whole, const char *suffix, BuildBody *build_body,
                       Value *arguments, unsigned count) {
  const Step part = {.name = job_text(job, "%s.%s", reduced_step_name(job, whole), suffix),
                     .kind = whole->kind,
                     .variant = whole->variant,
                     .format = whole->format,
                     .keeps_registers = whole->keeps_registers,
                     .build_body = build_body};
  return build_step(job, &part, LLVMTypeOf(arguments[0]), arguments, count);
}

static Value compute_exactly(Job *job, const Step *step, Value *arguments, unsigned count) {
  const char *routine = job_text(job, "fpn_ieee_%s", marker_kind_name(step->kind));
  Value x = arguments[0], format = format_in_effect(job, step, arguments, count);
  if (step->kind == MARKER_OPERAND || step->kind == MARKER_COMPARED)
    return call_runtime_by_lane(job, RUNTIME_REDUCE, routine, VALUES(x, format));
  Value tickets = lane_tickets(job, step, arguments, count);
  if (step->kind == MARKER_ROUND)
    return call_runtime_by_lane(job, RUNTIME_REDUCE, routine, VALUES(x, format, tickets));
  return call_runtime_by_lane(
      job, RUNTIME_REDUCE, routine,
      VALUES(x, operand_at(step, arguments, 1), operand_at(step, arguments, 2), format, tickets));
}

static Value round_by_value(Job *job, Value x, Value format, bool to_nearest) {
  Value rounded = instantiate(job, RUNTIME_REDUCE, "fpn_floating_ieee_nearest", VALUES(x, format));
  if (!to_nearest)
    rounded =
        instantiate(job, RUNTIME_REDUCE, "fpn_floating_ieee_directed", VALUES(x, rounded, format));
  return instantiate(job, RUNTIME_REDUCE, "fpn_floating_ieee_finish", VALUES(x, rounded, format));
}

Value build_result_serves(Job *job, const Step *step, Value *arguments, Value result) {
  return instantiate(job, RUNTIME_REDUCE, "fpn_floating_ieee_serves",
                     VALUES(const_int(job->i32, step->kind), arguments[0],
                            operand_at(step, arguments, 1), operand_at(step, arguments, 2), result,
                            const_int(job->i32, step->format)));
}

static Value build_rounded(Job *job, const Step *step, Value *arguments, unsigned count) {
  if (!may_round_by_value(job, step) || is_stochastic(step->format))
    return compute_exactly(job, step, arguments, count);
  const bool to_nearest = fpn_arithmetic_of(step->format) == FPN_NEAREST;
  Value result = build_unrounded(job, step, arguments), format = const_int(job->i32, step->format);
  Value serves = build_result_serves(job, step, arguments, result);
  if (is_true(serves))
    return round_by_value(job, result, format, to_nearest);
  Fork served = fork_on(job, build_all(job->builder, LLVMBuildFreeze(job->builder, serves, "")));
  fork_otherwise(&served, round_by_value(job, result, format, to_nearest));
  return fork_join(&served, call_part(job, step, "exact", compute_exactly, arguments, count));
}

Value build_ieee(Job *job, const Step *step, Value *arguments, unsigned count) {
  Value result = build_rounded(job, step, arguments, count);
  return build_results(job, step, result, result);
}

// Its parameters are two operands, the task and the word.
static Value compute_any(Job *job, const Step *step, Value *parameters, unsigned count) {
  Builder builder = job->builder;
  Value task = parameters[2], word = parameters[3];
  // The later tasks draw no ticket, which a word of 0 says.
  Value draws = LLVMBuildICmp(builder, LLVMIntULE, task, const_int(job->i32, MARKER_ROUND), "");
  Value drawing = LLVMBuildSelect(builder, draws, word, const_int(job->i32, 0), "");
  return call_runtime_by_lane(job, RUNTIME_REDUCE, "fpn_ieee_step",
                              VALUES(parameters[0], parameters[1], task,
                                     format_in_effect(job, step, parameters, count),
                                     lane_tickets(job, step, VALUES(parameters[0], drawing))));
}

// NOLINTNEXTLINE(misc-no-recursion): once for each rounding
static Value round_bits_from(Job *job, fpn_arithmetic rounding, Value x, Value format) {
  Value arguments[] = {x, format, const_int(job->i32, rounding), const_int(job->i64, 0)};
  if (rounding == FPN_TO_ODD)
    return instantiate(job, RUNTIME_REDUCE, "fpn_hot_round", arguments, COUNT(arguments));
  Fork chosen = fork_evenly(job, build_has_arithmetic(job, format, rounding));
  fork_otherwise(&chosen,
                 instantiate(job, RUNTIME_REDUCE, "fpn_hot_round", arguments, COUNT(arguments)));
  return fork_join(&chosen, round_bits_from(job, rounding + 1, x, format));
}

// The hardware's result comes before those parameters.
static Value build_any_task(Job *job, const Step *step, Value *parameters, unsigned count) {
  Builder builder = job->builder;
  Value result = parameters[0], task = parameters[count - 2],
        format = format_in_effect(job, step, parameters, count);
  Fork narrow = fork_evenly(job, instantiate(job, RUNTIME_REDUCE, "fpn_floating_ieee_always_serves",
                                             VALUES(task, format)));
  fork_otherwise(&narrow, round_by_value(job, result, format, true));
  Fork usable = fork_evenly(
      job, instantiate(job, RUNTIME_REDUCE, "fpn_floating_ieee_rounds_bits", VALUES(format)));
  Value serves = instantiate(job, RUNTIME_REDUCE, "fpn_floating_ieee_bits_serve",
                             VALUES(task, parameters[1], parameters[2], result, format));
  fork_otherwise(&usable, build_all(builder, LLVMBuildFreeze(builder, serves, "")));
  Fork served = fork_on(job, fork_join(&usable, const_int(job->i1, false)));
  fork_otherwise(&served, round_bits_from(job, FPN_NEAREST, result, format));
  return fork_join(&narrow, fork_join(&served, call_part(job, step, "exact", compute_any,
                                                         parameters + 1, count - 1)));
}

// Every file of a dynamic build compiles this part, which most runs never reach, so steps share it.
Value build_dynamic_ieee(Job *job, const Step *step, Value *arguments, unsigned count) {
  const Step any = {
      .kind = MARKER_ROUND, .format = step->format, .keeps_registers = step->keeps_registers};
  Value result = step->kind == FPN_FMA || !may_round_by_value(job, step)
                     ? call_part(job, step, "exact", compute_exactly, arguments, count)
                     : call_part(job, &any, "any", build_any_task,
                                 VALUES(build_unrounded(job, step, arguments), arguments[0],
                                        operand_at(step, arguments, 1),
                                        const_int(job->i32, step->kind), arguments[count - 1]));
  return build_results(job, step, result, result);
}
