#include "expand/chains.h"

#include "profile/probes.h"
#include "support/markers.h"

#include <llvm-c/DebugInfo.h>
#include <stdlib.h>

// A chain's first value comes from a call of START with its number. Each link's function is named
// LINK<chain's number>.<which operand is the total>.<marker's name>.
#define PREFIX "fpnarrow-chain."
#define START PREFIX "start"
#define LINK PREFIX "link."
#define ZERO PREFIX "zero"

enum { MOST_ARGUMENTS = FPN_MOST_OPERANDS + 2 };

static Value declare_ordered(Job *job, const char *name, Type result, Type *parameters,
                             unsigned count) {
  if (!LLVMGetNamedFunction(job->module, name))
    describe_effects(
        LLVMAddFunction(job->module, name, LLVMFunctionType(result, parameters, count, false)),
        false);
  return LLVMGetNamedFunction(job->module, name);
}

static Value declare_masked_link(Job *job, Value link, unsigned lanes) {
  Type vector = with_lanes(job->f64, lanes), parameters[MOST_ARGUMENTS];
  const unsigned count = LLVMCountParams(link);
  for (unsigned i = 0; i < count; i++)
    parameters[i] =
        has_double_type(LLVMGetParam(link, i)) ? vector : LLVMTypeOf(LLVMGetParam(link, i));
  parameters[count] = with_lanes(job->i1, lanes);
  return declare_ordered(job, job_text(job, "%s.x%u", name_of(link), lanes), vector, parameters,
                         count + 1);
}

static Value build_link(Job *job, const char *name, Value *arguments, unsigned count) {
  Type parameters[MOST_ARGUMENTS];
  char shapes[MOST_ARGUMENTS] = "";
  for (unsigned i = 0; i < count; i++) {
    parameters[i] = LLVMTypeOf(arguments[i]);
    shapes[i] = is_double(parameters[i]) ? 'v' : 'u';
  }
  Value link = declare_ordered(job, name, job->f64, parameters, count);
  offer_masked_forms(job, link, shapes, declare_masked_link);
  return build_call(job->builder, link, arguments, count);
}

static Value value_from(Value phi, Block block, bool inside) {
  return LLVMGetIncomingValue(phi, (LLVMGetIncomingBlock(phi, 0) == block) != inside);
}

// The operand through which the marker that updates `phi` takes it, or -1.
static int total_operand(Job *job, Value phi, Block block) {
  if (LLVMTypeOf(phi) != job->f64 || LLVMCountIncoming(phi) != 2 ||
      (LLVMGetIncomingBlock(phi, 0) == block) == (LLVMGetIncomingBlock(phi, 1) == block))
    return -1;
  Value update = value_from(phi, block, true);
  const Marker *marker = marker_of(job, update);
  if (!marker || marker->strict || marker->kind >= FPN_OPERATION_COUNT ||
      marker->kind == FPN_SQRT || LLVMGetInstructionParent(update) != block ||
      opcode_of(value_from(phi, block, false)) == LLVMInvoke)
    return -1;
  int found = -1, uses = 0;
  for (int i = 0; i < (int)marker_operand_count(marker->kind); i++)
    if (LLVMGetOperand(update, i) == phi) {
      found = i;
      uses++;
    }
  return uses == 1 ? found : -1;
}

static bool is_used_in(Value value, Block block) {
  FOR_EACH_USE (use, value)
    if (opcode_of(LLVMGetUser(use)) != LLVMPHI &&
        LLVMGetInstructionParent(LLVMGetUser(use)) == block)
      return true;
  return false;
}

// The vectoriser wants the new total ahead of any use of the old one. Links that nothing waits for
// come last, where they share a region.
static Value place_of_link(Value update, Value *terms, unsigned count) {
  Block block = LLVMGetInstructionParent(update);
  bool invariant = true;
  for (unsigned i = 0; i < count; i++)
    invariant &= !opcode_of(terms[i]) || LLVMGetInstructionParent(terms[i]) != block;
  if (invariant)
    return first_after_phis(block);
  return is_used_in(update, block) ? update : LLVMGetBasicBlockTerminator(block);
}

// The vectoriser takes its width from a loop's loads and stores, and gives up on one that has none.
// So each link has a last argument that means nothing, and is loaded if need be.
static Value build_width_hint(Job *job, Block block) {
  Value zero = const_real(job->f64, 0), source = LLVMGetNamedGlobal(job->module, ZERO);
  FOR_EACH_INSTRUCTION (instruction, block)
    if (opcode_of(instruction) == LLVMLoad || opcode_of(instruction) == LLVMStore)
      return zero;
  if (!source) {
    source = LLVMAddGlobal(job->module, job->f64, ZERO);
    LLVMSetInitializer(source, zero);
    LLVMSetGlobalConstant(source, true);
    LLVMSetLinkage(source, LLVMPrivateLinkage);
  }
  return LLVMBuildLoad2(job->builder, job->f64, source, "");
}

static void make_chain(Job *job, Value phi, int total, unsigned number) {
  Block block = LLVMGetInstructionParent(phi);
  Block entry = LLVMGetIncomingBlock(phi, LLVMGetIncomingBlock(phi, 0) == block);
  Value update = value_from(phi, block, true), terms[MOST_ARGUMENTS] = {0};
  unsigned count = 0;
  for (int i = 0; i < (int)LLVMGetNumArgOperands(update); i++)
    if (i != total)
      terms[count++] = LLVMGetOperand(update, i);

  LLVMPositionBuilderBefore(job->builder, LLVMGetBasicBlockTerminator(entry));
  build_call(
      job->builder,
      declare_ordered(job, START, LLVMVoidTypeInContext(job->context), TYPES(job->f64, job->i32)),
      VALUES(value_from(phi, block, false), const_int(job->i32, number)));
  LLVMPositionBuilderBefore(job->builder, place_of_link(update, terms, count));
  LLVMSetCurrentDebugLocation2(job->builder, LLVMInstructionGetDebugLoc(update));
  const char *name = job_text(job, LINK "%u.%d.%s", number, total, name_of(callee_of(update)));
  terms[count++] = build_width_hint(job, block);
  replace_instruction(update, build_link(job, name, terms, count));
  if (!LLVMGetFirstUse(phi))
    LLVMInstructionEraseFromParent(phi);
}

// Links may move past stores, but not past anything that could change a dynamic format.
static bool could_be_vectorised(Job *job, Block block) {
  FOR_EACH_INSTRUCTION (instruction, block)
    if (host_has_side_effects(instruction) && !marker_of(job, instruction) &&
        !probe_of(job, instruction) &&
        !(opcode_of(instruction) == LLVMStore && !LLVMGetVolatile(instruction) &&
          LLVMGetOrdering(instruction) == LLVMAtomicOrderingNotAtomic))
      return false;
  return true;
}

bool make_chains(Job *job, Block block, unsigned *count) {
  if (opcode_of(LLVMGetFirstInstruction(block)) != LLVMPHI || !could_be_vectorised(job, block))
    return false;
  LOCAL_LIST phis = {0};
  FOR_EACH_INSTRUCTION (instruction, block)
    if (opcode_of(instruction) == LLVMPHI)
      list_add(&phis, instruction);
  const unsigned before = *count;
  FOR_EACH (Value, phi, &phis)
    if (total_operand(job, phi, block) >= 0)
      make_chain(job, phi, total_operand(job, phi, block), (*count)++);
  return *count > before;
}

// The totals of one function's chains.
typedef struct {
  Job *job;
  Value function;
  Map by_number;
  List variables;
} Totals;

static Value total_of(Totals *totals, uint64_t number) {
  Value key = const_int(totals->job->i32, number);
  if (!map_get(&totals->by_number, key)) {
    map_put(&totals->by_number, key,
            build_variable(totals->job->builder, totals->function, totals->job->f64));
    list_add(&totals->variables, map_get(&totals->by_number, key));
  }
  return map_get(&totals->by_number, key);
}

static void expand_link(Totals *totals, Value link) {
  Job *job = totals->job;
  Builder builder = job->builder;
  char *rest = (char *)name_of(callee_of(link)) + sizeof LINK - 1;
  Value variable = total_of(totals, strtoul(rest, &rest, 10));
  const unsigned position = strtoul(rest + 1, &rest, 10), lanes = lanes_of(LLVMTypeOf(link));
  const Marker *marker = marker_named(job, rest + 1);

  LLVMPositionBuilderBefore(builder, link);
  Value total = LLVMBuildLoad2(builder, job->f64, variable, ""),
        results = LLVMGetPoison(LLVMTypeOf(link));
  for (unsigned lane = 0; lane == 0 || lane < lanes; lane++) {
    Value operands[MOST_ARGUMENTS];
    for (unsigned i = 0; i < marker_operand_count(marker->kind) + marker->has_word; i++)
      operands[i] = i == position
                        ? total
                        : build_lane(builder, LLVMGetOperand(link, i - (i > position)), lane);
    Value next = build_marker(job, *marker, operands);
    Value active =
        lanes ? build_lane(builder, LLVMGetOperand(link, LLVMGetNumArgOperands(link) - 1), lane)
              : NULL;
    total = active && !is_true(active) ? LLVMBuildSelect(builder, active, next, total, "") : next;
    results = build_with_lane(builder, results, lane, total);
  }
  LLVMBuildStore(builder, total, variable);
  replace_instruction(link, results);
}

static void expand_function(Job *job, Value function, List *calls) {
  Totals totals = {.job = job, .function = function};
  FOR_EACH (Value, call, calls)
    if (starts_with(name_of(callee_of(call)), LINK)) {
      expand_link(&totals, call);
    } else {
      Value variable = total_of(&totals, LLVMConstIntGetZExtValue(LLVMGetOperand(call, 1)));
      LLVMPositionBuilderBefore(job->builder, call);
      LLVMBuildStore(job->builder, LLVMGetOperand(call, 0), variable);
      LLVMInstructionEraseFromParent(call);
    }
  FOR_EACH (Value, variable, &totals.variables)
    host_promote_to_register(variable);
  list_free(&totals.variables);
  map_free(&totals.by_number);
}

void expand_chains(Job *job) {
  LOCAL_LIST declarations = {0};
  FOR_EACH_FUNCTION (function, job->module) {
    if (starts_with(name_of(function), PREFIX))
      list_add(&declarations, function);
    LOCAL_LIST calls = {0};
    FOR_EACH_BLOCK (block, function)
      FOR_EACH_INSTRUCTION (instruction, block)
        if (callee_of(instruction) && starts_with(name_of(callee_of(instruction)), PREFIX))
          list_add(&calls, instruction);
    if (calls.count)
      expand_function(job, function, &calls);
  }
  FOR_EACH (Value, declaration, &declarations)
    LLVMDeleteFunction(declaration);
}
