// Where only computed values cross a call of an internal function, they cross as pairs. The two
// floats travel in the double's own 64 bits, so no signature changes.
#include "pair/lower.h"

enum { DEEPEST_COPY = 3 };

// What is known of all the values that arrive at one parameter or result.
typedef struct {
  Job *job;
  fpn_format format;
  bool any_computed;
} Arrivals;

// NOLINTNEXTLINE(misc-no-recursion): DEEPEST_COPY deep
static bool arrives_as_pair(Arrivals *arrivals, Value value, unsigned depth) {
  const Marker *marker = marker_of(arrivals->job, value);
  if (marker) {
    arrivals->any_computed = true;
    return marker->format == arrivals->format && marker->kind != MARKER_TO_HALVES;
  }
  if (!is_copy(value) || depth == DEEPEST_COPY)
    return is_exact_pair(value, arrivals->format);
  for (int i = 0; i < LLVMGetNumOperands(value); i++)
    if (is_copied_operand(value, i) &&
        !arrives_as_pair(arrivals, LLVMGetOperand(value, i), depth + 1))
      return false;
  return true;
}

// `senders` are calls or returns, and `index` is the operand that they send.
static bool sends_only_pairs(Job *job, List *senders, unsigned index) {
  Arrivals arrivals = {.job = job, .format = job->spec.format};
  FOR_EACH (Value, sender, senders)
    if (!arrives_as_pair(&arrivals, LLVMGetOperand(sender, index), 0))
      return false;
  return arrivals.any_computed;
}

static Value mark(Job *job, unsigned kind, Value value, Value before) {
  LLVMPositionBuilderBefore(job->builder, before);
  return build_marker(job, (Marker){.kind = kind, .format = job->spec.format}, &value);
}

static void send_halves(Job *job, List *senders, unsigned index) {
  FOR_EACH (Value, sender, senders)
    LLVMSetOperand(sender, index,
                   mark(job, MARKER_TO_HALVES, LLVMGetOperand(sender, index), sender));
}

static void receive_halves(Job *job, Value halves, Value before) {
  Value pair = mark(job, MARKER_FROM_HALVES, halves, before);
  LLVMReplaceAllUsesWith(halves, pair);
  LLVMSetOperand(pair, 0, halves);
}

static bool is_plain_call(Value call, Value function) {
  return opcode_of(call) == LLVMCall && LLVMGetTailCallKind(call) != LLVMTailCallKindMustTail &&
         LLVMGetCalledFunctionType(call) == LLVMGlobalGetValueType(function) &&
         string_attribute(function_of(call), PENDING_ATTRIBUTE);
}

// False unless these are all the uses that it will ever have.
static bool list_plain_calls(Value function, List *calls) {
  FOR_EACH_USE (use, function) {
    Value call = LLVMGetUser(use);
    if (!is_plain_call(call, function) || !is_callee_use(use))
      return false;
    list_add(calls, call);
  }
  return LLVMGetLinkage(function) == LLVMInternalLinkage && calls->count;
}

// What the optimiser inferred of the value does not hold for its halves.
static void drop_promises(Value function, List *calls, LLVMAttributeIndex index) {
  static const char *const promises[] = {"nofpclass", "returned"};
  for (size_t i = 0; i < COUNT(promises); i++) {
    remove_attribute(function, index, promises[i]);
    FOR_EACH (Value, call, calls)
      remove_attribute(call, index, promises[i]);
  }
}

static void pass_pairs(Job *job, Value function, List *calls) {
  for (unsigned i = 0; i < LLVMCountParams(function); i++) {
    Value parameter = LLVMGetParam(function, i);
    if (LLVMTypeOf(parameter) != job->f64 || !sends_only_pairs(job, calls, i))
      continue;
    drop_promises(function, calls, i + 1);
    send_halves(job, calls, i);
    receive_halves(job, parameter, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)));
  }
  LOCAL_LIST returns = {0};
  FOR_EACH_BLOCK (block, function)
    if (opcode_of(LLVMGetBasicBlockTerminator(block)) == LLVMRet)
      list_add(&returns, LLVMGetBasicBlockTerminator(block));
  if (LLVMTypeOf(calls->items[0]) != job->f64 || !sends_only_pairs(job, &returns, 0))
    return;
  drop_promises(function, calls, LLVMAttributeReturnIndex);
  send_halves(job, &returns, 0);
  FOR_EACH (Value, call, calls)
    receive_halves(job, call, LLVMGetNextInstruction(call));
}

void pass_pairs_between_functions(Job *job) {
  // The halves may look like a NaN, which an unknown target need not pass unchanged.
  if (!fpn_is_float_float(job->spec.format) || job->target.arch == ARCH_OTHER)
    return;
  FOR_EACH_FUNCTION (function, job->module) {
    LOCAL_LIST calls = {0};
    if (string_attribute(function, PENDING_ATTRIBUTE) && list_plain_calls(function, &calls))
      pass_pairs(job, function, &calls);
  }
}
