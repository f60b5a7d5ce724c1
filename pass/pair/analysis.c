// Finds which values are computed, which are observed, and which cannot be negative.
#include "pair/lower.h"

#include <string.h>

const Marker *pair_marker(const Pairs *pairs, Value value) {
  const Marker *marker = marker_of(pairs->job, value);
  return marker && marker->format == pairs->format ? marker : NULL;
}

bool makes_pair(const Pairs *pairs, Value instruction) {
  if (!opcode_of(instruction) || !has_double_type(instruction) || has_scalable_type(instruction))
    return false;
  if (pair_marker(pairs, instruction))
    return pair_marker(pairs, instruction)->kind != MARKER_TO_HALVES;
  const char *name = operation_name(pairs->job, instruction);
  if (strcmp(name, "sitofp") == 0 || strcmp(name, "uitofp") == 0)
    return LLVMGetIntTypeWidth(scalar_of(LLVMTypeOf(LLVMGetOperand(instruction, 0)))) <= 32;
  return strcmp(name, "fpext") == 0;
}

// The set maps each member to the Pairs.
static bool copies_only_pairs(const Map *set, Value member) {
  const Pairs *pairs = map_get(set, member);
  for (int i = 0; is_copy(member) && i < LLVMGetNumOperands(member); i++) {
    Value source = LLVMGetOperand(member, i);
    if (is_copied_operand(member, i) && !map_get(set, source) && !LLVMIsUndef(source) &&
        !is_exact_pair(source, pairs->format))
      return false;
  }
  return true;
}

bool is_never_negative(const Map *set, Value value) {
  double x;
  return read_real(value, &x) ? x >= 0
                              : map_get(set, value) || is_intrinsic_call(value, "llvm.fabs");
}

// -0 and NaN count as not negative: a sum of like signs allows for both.
static bool stays_not_negative(const Map *set, Value member) {
  const Pairs *pairs = map_get(set, member);
  const Marker *marker = pair_marker(pairs, member);
  if (!marker && !is_copy(member))
    return strcmp(operation_name(pairs->job, member), "uitofp") == 0;
  if (opcode_of(member) == LLVMFNeg)
    return false;
  switch (marker ? marker->kind : FPN_ADD) {
  case FPN_SQRT:
  case MARKER_exp:
  case MARKER_exp2:
  case MARKER_cosh:
  case MARKER_hypot: return true;
  case FPN_MUL:
    if (LLVMGetOperand(member, 0) == LLVMGetOperand(member, 1))
      return true;
    break;
  case FPN_FMA:
    if (LLVMGetOperand(member, 0) == LLVMGetOperand(member, 1))
      return is_never_negative(set, LLVMGetOperand(member, 2));
    break;
  case FPN_ADD:
  case FPN_DIV:
  case MARKER_ROUND: break;
  default: return false;
  }
  for (int i = 0; i < LLVMGetNumOperands(member); i++)
    if (has_double_type(LLVMGetOperand(member, i)) &&
        !is_never_negative(set, LLVMGetOperand(member, i)))
      return false;
  return true;
}

static void find_closure(Pairs *pairs, List *makers, Map *set,
                         bool (*holds)(const Map *set, Value member)) {
  LOCAL_LIST members = {0};
  FOR_EACH (Value, maker, makers) {
    map_put(set, maker, pairs);
    list_add(&members, maker);
  }
  add_copies(set, &members);
  keep_consistent(set, &members, holds);
}

// What a use does with a value, itself or through the copies that follow.
typedef struct {
  Pairs *pairs;
  Map computed_with;
} Uses;

// The other function may do anything with the pair that it is handed.
static bool observes(const Uses *uses, Value user) {
  const Marker *marker = pair_marker(uses->pairs, user);
  if (is_copy(user))
    return map_get(&uses->pairs->observed, user);
  return marker ? marker->kind == MARKER_TO_HALVES : !ignores_low_bits(uses->pairs->job, user);
}

static bool computes(const Uses *uses, Value user) {
  if (is_copy(user))
    return map_get(&uses->computed_with, user);
  return pair_marker(uses->pairs, user);
}

static void mark_sources(Map *set, Value user) {
  LOCAL_LIST users = {0};
  for (; user; user = list_pop(&users))
    for (int i = 0; i < LLVMGetNumOperands(user); i++) {
      Value source = LLVMGetOperand(user, i);
      if (has_double_type(source) && set_add(set, source) && is_copy(source))
        list_add(&users, source);
    }
}

// The block from which a phi takes `value`, if there is just one.
static Block edge_of(Value user, Value value) {
  Block from = NULL;
  for (unsigned i = 0; opcode_of(user) == LLVMPHI && i < LLVMCountIncoming(user); i++)
    if (LLVMGetIncomingValue(user, i) == value) {
      if (from)
        return NULL;
      from = LLVMGetIncomingBlock(user, i);
    }
  return from;
}

// A sum that goes round a loop, and is stored after it, is never both in one iteration.
static bool are_exclusive(Value a, Value b, Value value) {
  return edge_of(a, value) && edge_of(a, value) == edge_of(b, value) &&
         LLVMGetInstructionParent(a) != LLVMGetInstructionParent(b) &&
         edge_of(a, value) == LLVMGetInstructionParent(value);
}

// Whether one use may see the binary64 value while another computes with more bits. A single copy
// that leads to both is judged in its turn.
static bool has_two_meanings(const Uses *uses, Value value) {
  LOCAL_LIST observers = {0};
  LOCAL_LIST computers = {0};
  FOR_EACH_USE (use, value) {
    if (observes(uses, LLVMGetUser(use)))
      list_add(&observers, LLVMGetUser(use));
    if (computes(uses, LLVMGetUser(use)))
      list_add(&computers, LLVMGetUser(use));
  }
  FOR_EACH (Value, observer, &observers)
    FOR_EACH (Value, computer, &computers)
      if (observer != computer && !are_exclusive(observer, computer, value))
        return true;
  return false;
}

// For pairs, a MARKER_ROUND settles.
static void settle(Pairs *pairs, Value value) {
  Job *job = pairs->job;
  LLVMPositionBuilderBefore(job->builder, opcode_of(value) == LLVMPHI
                                              ? first_after_phis(LLVMGetInstructionParent(value))
                                              : LLVMGetNextInstruction(value));
  Value settled =
      build_marker(job, (Marker){.kind = MARKER_ROUND, .format = pairs->format}, &value);
  LLVMReplaceAllUsesWith(value, settled);
  LLVMSetOperand(settled, 0, value);
  set_add(&pairs->computed, settled);
  if (map_get(&pairs->never_negative, value))
    set_add(&pairs->never_negative, settled);
  forms_seed(&pairs->forms, settled);
}

static void give_one_meaning(Pairs *pairs, List *instructions) {
  Uses uses = {.pairs = pairs};
  FOR_EACH (Value, user, instructions) {
    if (!is_copy(user) && observes(&uses, user))
      mark_sources(&pairs->observed, user);
    if (!is_copy(user) && computes(&uses, user))
      mark_sources(&uses.computed_with, user);
  }
  LOCAL_LIST doubtful = {0};
  FOR_EACH (Value, value, instructions)
    if ((is_copy(value) || (pair_marker(pairs, value) && makes_pair(pairs, value))) &&
        has_two_meanings(&uses, value))
      list_add(&doubtful, value);
  // A copy that may hold an untouched value has its bits, and is unpacked from them.
  FOR_EACH (Value, value, &doubtful)
    if (map_get(&pairs->computed, value))
      settle(pairs, value);
  FOR_EACH (Value, value, &doubtful)
    if (!map_get(&pairs->computed, value))
      forms_exclude(&pairs->forms, value);
  map_free(&uses.computed_with);
}

void analyse_pairs(Pairs *pairs) {
  LOCAL_LIST all = {0};
  LOCAL_LIST instructions = {0};
  LOCAL_LIST makers = {0};
  list_instructions(pairs->function, &all);
  FOR_EACH (Value, instruction, &all)
    if (touches_double(instruction))
      list_add(&instructions, instruction);
  FOR_EACH (Value, instruction, &instructions) {
    if (!makes_pair(pairs, instruction))
      continue;
    list_add(&makers, instruction);
    forms_seed(&pairs->forms, instruction);
    for (int i = 0; pair_marker(pairs, instruction) && i < LLVMGetNumOperands(instruction); i++)
      forms_seed(&pairs->forms, LLVMGetOperand(instruction, i));
  }
  find_closure(pairs, &makers, &pairs->computed, copies_only_pairs);
  find_closure(pairs, &makers, &pairs->never_negative, stays_not_negative);
  give_one_meaning(pairs, &instructions);
}
