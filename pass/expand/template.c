// Branches become selects. A value stays scalar until it meets a vector.
#include "expand/template.h"

#include "device/device.h"
#include "support/build.h"
#include "support/runtime.h"

enum { MOST_OPERANDS = 10 };

typedef struct {
  Job *job;
  // The copy of each value, the condition under which each block runs, and the same for each edge.
  // What cannot run has no condition.
  Map copies;
  Value result;
} Copying;

static Value copy_routine(Job *job, Value routine, Value *arguments);

static Value copy_of(const Copying *copying, Value original) {
  return LLVMIsAConstant(original) ? original : map_get(&copying->copies, original);
}

static unsigned widest(const Value *values, unsigned count) {
  unsigned lanes = 0;
  for (unsigned i = 0; i < count && !lanes; i++)
    lanes = lanes_of(LLVMTypeOf(values[i]));
  return lanes;
}

static bool is_struct(Value value) {
  return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMStructTypeKind;
}

static Value widened(Builder builder, Value value, unsigned lanes) {
  if (!lanes || !is_struct(value))
    return build_splat(builder, value, lanes);
  Value members[MOST_OPERANDS];
  const unsigned count = LLVMCountStructElementTypes(LLVMTypeOf(value));
  for (unsigned i = 0; i < count; i++)
    members[i] = build_splat(builder, build_member(builder, value, i), lanes);
  return build_struct(builder, members, count);
}

static void match_widths(Builder builder, Value *values, unsigned count) {
  const unsigned lanes = widest(values, count);
  for (unsigned i = 0; i < count; i++)
    values[i] = build_splat(builder, values[i], lanes);
}

static Value simplified(Value built) {
  bool promising = false;
  for (int i = 0; opcode_of(built) && i < LLVMGetNumOperands(built); i++)
    promising |= LLVMIsAConstant(LLVMGetOperand(built, i)) != NULL;
  Value simpler = promising ? host_simplify(built) : NULL;
  if (!simpler)
    return built;
  LLVMInstructionEraseFromParent(built);
  return simpler;
}

static Value build_choice(Builder builder, Value condition, Value if_true, Value if_false) {
  Value values[] = {condition, if_true, if_false};
  match_widths(builder, values, COUNT(values));
  return simplified(LLVMBuildSelect(builder, values[0], values[1], values[2], ""));
}

// An intrinsic's flags and masks stay scalar. They differ in type from its first operand.
static Value copy_intrinsic(Job *job, Value original, Value *operands, unsigned count) {
  const unsigned lanes = widest(operands, count);
  for (unsigned i = 0; i < count; i++)
    if (LLVMTypeOf(LLVMGetOperand(original, i)) == LLVMTypeOf(LLVMGetOperand(original, 0)))
      operands[i] = build_splat(job->builder, operands[i], lanes);
  Value intrinsic = LLVMGetIntrinsicDeclaration(
      job->module, LLVMGetIntrinsicID(callee_of(original)), TYPES(LLVMTypeOf(operands[0])));
  return simplified(build_call(job->builder, intrinsic, operands, count));
}

static Value copy_insertion(Builder builder, Value original, Value aggregate, Value inserted) {
  Value members[MOST_OPERANDS];
  const unsigned count = LLVMCountStructElementTypes(LLVMTypeOf(aggregate));
  for (unsigned i = 0; i < count; i++)
    members[i] = i == *LLVMGetIndices(original) ? inserted : build_member(builder, aggregate, i);
  return build_struct(builder, members, count);
}

static Value copy_elementwise(Job *job, Value original, Value *operands, unsigned count) {
  Builder builder = job->builder;
  match_widths(builder, operands, count);
  const LLVMOpcode opcode = opcode_of(original);
  Value a = operands[0], b = operands[count > 1 ? count - 1 : 0];
  switch (opcode) {
  case LLVMFMul: return build_rounded_product(job, a, b);
  case LLVMFNeg:
    return is_intrinsic_call(a, "llvm.fma") ? build_negation(job, a)
                                            : LLVMBuildFNeg(builder, a, "");
  case LLVMFreeze: return LLVMBuildFreeze(builder, a, "");
  case LLVMICmp: return LLVMBuildICmp(builder, LLVMGetICmpPredicate(original), a, b, "");
  case LLVMFCmp: return LLVMBuildFCmp(builder, LLVMGetFCmpPredicate(original), a, b, "");
  case LLVMSelect: return LLVMBuildSelect(builder, a, operands[1], b, "");
  default:
    return LLVMIsACastInst(original)
               ? LLVMBuildCast(builder, opcode, a, shaped_like(LLVMTypeOf(original), a), "")
               : LLVMBuildBinOp(builder, opcode, a, b, "");
  }
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the runtime's calls
static Value copy_operation(Copying *copying, Value original) {
  Job *job = copying->job;
  Value operands[MOST_OPERANDS] = {0}, callee = callee_of(original);
  const unsigned count = LLVMGetNumOperands(original) - (callee != NULL);
  for (unsigned i = 0; i < count; i++)
    operands[i] = copy_of(copying, LLVMGetOperand(original, i));
  if (is_intrinsic_call(original, "llvm.assume"))
    return NULL;
  if (callee && LLVMGetIntrinsicID(callee))
    return copy_intrinsic(job, original, operands, count);
  if (callee && LLVMIsDeclaration(callee))
    return build_seed(job, callee, operands[0]);
  if (callee)
    return copy_routine(job, callee, operands);
  if (opcode_of(original) == LLVMExtractValue)
    return build_member(job->builder, operands[0], *LLVMGetIndices(original));
  if (opcode_of(original) == LLVMInsertValue)
    return copy_insertion(job->builder, original, operands[0], operands[1]);
  Value built = copy_elementwise(job, original, operands, count), copy = simplified(built);
  return copy == built ? with_device_spelling(job, copy) : copy;
}

static Value merge(Copying *copying, Value condition, Value value, Value earlier) {
  return earlier ? build_choice(copying->job->builder, condition, value, earlier) : value;
}

static Value copy_phi(Copying *copying, Value phi) {
  Value merged = NULL;
  for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
    Value taken =
        map_get2(&copying->copies, LLVMGetIncomingBlock(phi, i), LLVMGetInstructionParent(phi));
    if (taken)
      merged = merge(copying, taken, copy_of(copying, LLVMGetIncomingValue(phi, i)), merged);
  }
  return merged;
}

static void add_edge(Copying *copying, Block from, Block to, Value taken) {
  if (LLVMIsNull(taken))
    return;
  Value yes = const_int(copying->job->i1, 1);
  map_put2(&copying->copies, from, to,
           merge(copying, taken, map_get2(&copying->copies, from, to) ? yes : taken,
                 map_get2(&copying->copies, from, to)));
  map_put(&copying->copies, to,
          merge(copying, taken, map_get(&copying->copies, to) ? yes : taken,
                map_get(&copying->copies, to)));
}

static void copy_branch(Copying *copying, Value branch) {
  Builder builder = copying->job->builder;
  Block block = LLVMGetInstructionParent(branch);
  Value runs = map_get(&copying->copies, block), no = const_int(copying->job->i1, 0);
  if (!LLVMIsConditional(branch)) {
    add_edge(copying, block, LLVMGetSuccessor(branch, 0), runs);
    return;
  }
  Value taken = copy_of(copying, LLVMGetCondition(branch));
  add_edge(copying, block, LLVMGetSuccessor(branch, 0), build_choice(builder, runs, taken, no));
  add_edge(copying, block, LLVMGetSuccessor(branch, 1),
           build_choice(builder, runs, LLVMBuildNot(builder, taken, ""), no));
}

// NOLINTNEXTLINE(misc-no-recursion)
static void copy_block(Copying *copying, Block block) {
  FOR_EACH_INSTRUCTION (original, block)
    switch (opcode_of(original)) {
    case LLVMUnreachable: break;
    case LLVMBr: copy_branch(copying, original); break;
    case LLVMPHI: map_put(&copying->copies, original, copy_phi(copying, original)); break;
    case LLVMRet:
      copying->result = merge(copying, map_get(&copying->copies, block),
                              copy_of(copying, LLVMGetOperand(original, 0)), copying->result);
      break;
    default: map_put(&copying->copies, original, copy_operation(copying, original));
    }
}

// NOLINTNEXTLINE(misc-no-recursion)
static Value copy_routine(Job *job, Value routine, Value *arguments) {
  Copying copying = {.job = job};
  for (unsigned i = 0; i < LLVMCountParams(routine); i++)
    map_put(&copying.copies, LLVMGetParam(routine, i), arguments[i]);
  map_put(&copying.copies, LLVMGetEntryBasicBlock(routine), const_int(job->i1, 1));
  LOCAL_LIST blocks = {0};
  list_blocks_in_order(routine, &blocks);
  FOR_EACH (Block, block, &blocks)
    if (map_get(&copying.copies, block))
      copy_block(&copying, block);
  map_free(&copying.copies);
  return copying.result;
}

Value instantiate(Job *job, RuntimePart part, const char *name, Value *arguments, unsigned count) {
  Value result = copy_routine(job, runtime_definition(job, part, name), arguments);
  return widened(job->builder, result, widest(arguments, count));
}
