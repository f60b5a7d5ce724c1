// What a step needs besides its operands: the word of a dynamic format, or a stochastic ticket. Each
// lives in a register between the places where it can change.
#include "reduce/lower.h"

#include "reduce/reduce.h"
#include "support/runtime.h"
#include "support/setters.h"

static void read_before(Job *job, Value address, Value variable, Value instruction) {
  LLVMPositionBuilderBefore(job->builder, instruction);
  LLVMBuildStore(job->builder, LLVMBuildLoad2(job->builder, job->i32, address, ""), variable);
}

Value track_variable(Job *job, Value function, Value address) {
  LOCAL_LIST instructions = {0};
  list_instructions(function, &instructions);
  Value variable = build_variable(job->builder, function, job->i32);
  read_before(job, address, variable, LLVMGetNextInstruction(variable));
  FOR_EACH (Value, instruction, &instructions) {
    if (!may_change_format(job, instruction))
      continue;
    if (opcode_of(instruction) == LLVMInvoke) {
      read_before(job, address, variable, first_after_phis(LLVMGetNormalDest(instruction)));
      read_before(job, address, variable, first_after_phis(LLVMGetUnwindDest(instruction)));
    } else if (opcode_of(instruction) != LLVMCall ||
               LLVMGetTailCallKind(instruction) != LLVMTailCallKindMustTail) {
      read_before(job, address, variable, LLVMGetNextInstruction(instruction));
    }
  }
  return variable;
}

static Value track_tickets(Job *job, Value function) {
  Value variable = build_variable(job->builder, function, job->i64);
  LLVMBuildStore(job->builder, call_runtime(job, RUNTIME_SYSTEM, "fpn_first_ticket", NULL, 0),
                 variable);
  return variable;
}

static Value draw_tickets(Job *job, Value variable, unsigned count) {
  Value first = LLVMBuildLoad2(job->builder, job->i64, variable, "");
  LLVMBuildStore(
      job->builder,
      LLVMBuildAdd(job->builder, first, const_int(job->i64, count * FPN_TICKET_STEP), ""),
      variable);
  return first;
}

// The back end takes quadratic time over a register with very many uses.
static void reread_now_and_then(Job *job, Value variable, size_t marker_number) {
  enum { MARKERS_PER_READING = 512 };
  if (marker_number % MARKERS_PER_READING != MARKERS_PER_READING - 1)
    return;
  Value word = LLVMBuildLoad2(job->builder, job->i32,
                              runtime_symbol(job, RUNTIME_SYSTEM, "fpn_own_settings"), "");
  LLVMSetVolatile(word, true);
  LLVMBuildStore(job->builder, word, variable);
}

void place_words_and_tickets(Job *job, Value function, List *markers, Map *words) {
  Value word = NULL, ticket = NULL;
  FOR_EACH (Value, call, markers) {
    const fpn_format format = marker_of(job, call)->format;
    if (fpn_is_dynamic(format) && !marker_of(job, call)->has_word && !word)
      word = track_variable(job, function, runtime_symbol(job, RUNTIME_SYSTEM, "fpn_own_settings"));
    if (is_stochastic(format) && !ticket)
      ticket = track_tickets(job, function);
  }
  // Promotion deletes the loads, so each marker holds on to its value through a freeze.
  FOR_EACH (Value, call, markers) {
    const Marker *marker = marker_of(job, call);
    const unsigned lanes = lanes_of(LLVMTypeOf(call));
    LLVMPositionBuilderBefore(job->builder, call);
    if (word)
      reread_now_and_then(job, word, markers->cursor);
    Value value = NULL;
    if (marker->has_word)
      value = LLVMGetOperand(call, marker_operand_count(marker->kind));
    else if (fpn_is_dynamic(marker->format))
      value = LLVMBuildLoad2(job->builder, job->i32, word, "");
    else if (is_stochastic(marker->format))
      value = draw_tickets(job, ticket, lanes ? lanes : 1);
    if (value)
      map_put(words, call, LLVMBuildFreeze(job->builder, value, ""));
  }
  if (word)
    host_promote_to_register(word);
  if (ticket)
    host_promote_to_register(ticket);
  FOR_EACH (Value, call, markers) {
    Value holder = map_get(words, call);
    if (holder) {
      map_put(words, call, LLVMGetOperand(holder, 0));
      LLVMInstructionEraseFromParent(holder);
    }
  }
}

Value format_in_effect(Job *job, const Step *step, Value *arguments, unsigned count) {
  if (!fpn_is_dynamic(step->format))
    return const_int(job->i32, step->format);
  const fpn_format fixed = fpn_fixed_fields(step->format);
  Value word = arguments[count - 1];
  if (!fixed)
    return word;
  return LLVMBuildOr(job->builder,
                     LLVMBuildAnd(job->builder, word, const_int(job->i32, ~fixed), ""),
                     const_int(job->i32, step->format & fixed), "");
}

Value build_has_arithmetic(Job *job, Value format, fpn_arithmetic arithmetic) {
  Value field = LLVMBuildAnd(job->builder, format, const_int(job->i32, FPN_ARITHMETIC_FIELD), "");
  return LLVMBuildICmp(job->builder, LLVMIntEQ, field,
                       const_int(job->i32, FPN_FORMAT(0, 0, arithmetic, 0)), "");
}

Value lane_tickets(Job *job, const Step *step, Value *arguments, unsigned count) {
  Value first = const_int(job->i64, 0);
  if (step->kind == MARKER_OPERAND || step->kind == MARKER_COMPARED)
    return first;
  if (is_stochastic(step->format))
    first = arguments[count - 1];
  else if (fpn_is_dynamic(step->format))
    first = call_runtime(job, RUNTIME_SYSTEM, "fpn_ticket_for", &arguments[count - 1], 1);
  const unsigned lanes = lanes_of(LLVMTypeOf(arguments[0]));
  if (!lanes || LLVMIsAConstant(first))
    return first;
  LOCAL_LIST offsets = {0};
  while (offsets.count < lanes)
    list_add(&offsets, const_int(job->i64, offsets.count * FPN_TICKET_STEP));
  return LLVMBuildAdd(job->builder, build_splat(job->builder, first, lanes),
                      LLVMConstVector((Value *)offsets.items, lanes), "");
}
