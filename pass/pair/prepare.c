// Rewrites some operations as others that suit pairs better.
#include "pair/lower.h"

#include "support/callees.h"

#include <math.h>

static Value mark(const Pairs *pairs, unsigned kind, Value a, Value b, Value c) {
  return build_marker(pairs->job, (Marker){.kind = kind, .format = pairs->format},
                      (Value[]){a, b, c});
}

static bool is_single_product(const Pairs *pairs, Value value, Value user) {
  const Marker *marker = pair_marker(pairs, value);
  double x;
  // A product with a constant often has a cheaper routine of its own.
  return marker && marker->kind == FPN_MUL && has_one_use(value) &&
         LLVMGetInstructionParent(value) == LLVMGetInstructionParent(user) &&
         !(read_real(LLVMGetOperand(value, 0), &x) && (float)x == x) &&
         !(read_real(LLVMGetOperand(value, 1), &x) && (float)x == x);
}

// Only :fast, because it gives up a sum's accuracy under cancellation anyway.
static Value contract(const Pairs *pairs, Value sum, bool subtracts) {
  Builder builder = pairs->job->builder;
  for (unsigned side = 0; is_fast(pairs->format) && side < 2; side++) {
    Value product = LLVMGetOperand(sum, side), addend = LLVMGetOperand(sum, !side);
    if (!is_single_product(pairs, product, sum))
      continue;
    Value a = LLVMGetOperand(product, 0), b = LLVMGetOperand(product, 1);
    if (subtracts && side == 0)
      addend = LLVMBuildFNeg(builder, addend, "");
    else if (subtracts)
      a = LLVMBuildFNeg(builder, a, "");
    return mark(pairs, FPN_FMA, a, b, addend);
  }
  return NULL;
}

static Value expand_power(const Pairs *pairs, Value power) {
  Value x = LLVMGetOperand(power, 0);
  double n;
  if (!read_real(LLVMGetOperand(power, 1), &n) || !(n == 2 || n == 3 || n == 4))
    return NULL;
  Value square = mark(pairs, FPN_MUL, x, x, NULL);
  return n == 2 ? square : mark(pairs, FPN_MUL, square, n == 3 ? x : square, NULL);
}

static bool may_be_computed(const Pairs *pairs, Value value) {
  return is_copy(value) || makes_pair(pairs, value);
}

// A choice keeps a computed value a pair.
static Value choose_extreme(const Pairs *pairs, Value a, Value b, LLVMRealPredicate keeps_a) {
  Builder builder = pairs->job->builder;
  Value b_is_nan = LLVMBuildFCmp(builder, LLVMRealUNO, b, LLVMConstNull(LLVMTypeOf(b)), "");
  return LLVMBuildSelect(
      builder, LLVMBuildOr(builder, LLVMBuildFCmp(builder, keeps_a, a, b, ""), b_is_nan, ""), a, b,
      "");
}

static Value reduce_by_lane(const Pairs *pairs, Value vector, const char *intrinsic) {
  Builder builder = pairs->job->builder;
  Value result = build_lane(builder, vector, 0);
  for (unsigned lane = 1; lane < lanes_of(LLVMTypeOf(vector)); lane++)
    result = build_simple_intrinsic(builder, intrinsic,
                                    VALUES(result, build_lane(builder, vector, lane)));
  return result;
}

static Value prepare_call(const Pairs *pairs, Value call) {
  static const char *const reductions[][2] = {{"llvm.vector.reduce.fmin", "llvm.minnum"},
                                              {"llvm.vector.reduce.fmax", "llvm.maxnum"},
                                              {"llvm.vector.reduce.fminimum", "llvm.minimum"},
                                              {"llvm.vector.reduce.fmaximum", "llvm.maximum"}};
  Value a = LLVMGetOperand(call, 0);
  const Marker *marker = pair_marker(pairs, call);
  if (marker && (marker->kind == FPN_ADD || marker->kind == FPN_SUB))
    return contract(pairs, call, marker->kind == FPN_SUB);
  if (marker)
    return marker->kind == MARKER_pow ? expand_power(pairs, call) : NULL;
  for (size_t i = 0; i < COUNT(reductions); i++)
    if (is_intrinsic_call(call, reductions[i][0]))
      return reduce_by_lane(pairs, a, reductions[i][1]);
  const Callee *callee = identify_call(pairs->job, call);
  if (is_named(callee, "fabs") && !callee->is_intrinsic)
    return build_simple_intrinsic(pairs->job->builder, "llvm.fabs", &a, 1);
  const bool is_min = is_named(callee, "minnum");
  if ((is_min || is_named(callee, "maxnum")) &&
      (may_be_computed(pairs, a) || may_be_computed(pairs, LLVMGetOperand(call, 1))))
    return choose_extreme(pairs, a, LLVMGetOperand(call, 1), is_min ? LLVMRealOLE : LLVMRealOGE);
  return NULL;
}

static Value exponent_of_constant(Job *job, Value power) {
  double x;
  int exponent;
  return read_real(power, &x) && frexp(x, &exponent) == 0.5
             ? const_int(shaped_like(job->i32, power), exponent - 1)
             : NULL;
}

// The optimiser writes some ldexp as a product, which must not round its operand to a pair.
static Value restore_ldexp(Job *job, Value x, Value power) {
  Value exponent = exponent_of_constant(job, power);
  if (opcode_of(power) == LLVMSelect) {
    Value first = exponent_of_constant(job, LLVMGetOperand(power, 1));
    Value second = exponent_of_constant(job, LLVMGetOperand(power, 2));
    if (first && second)
      exponent = LLVMBuildSelect(job->builder, LLVMGetOperand(power, 0), first, second, "");
  }
  return exponent ? build_intrinsic(job->builder, "llvm.ldexp",
                                    TYPES(LLVMTypeOf(x), LLVMTypeOf(exponent)), VALUES(x, exponent))
                  : NULL;
}

// The optimiser makes a few operations of its own.
static Value prepare_instruction(const Pairs *pairs, Value instruction) {
  static const LLVMOpcode opcodes[] = {
      [FPN_ADD] = LLVMFAdd, [FPN_SUB] = LLVMFSub, [FPN_MUL] = LLVMFMul, [FPN_DIV] = LLVMFDiv};
  // The last total of a vectorised sum is taken from a vector of them all. That would settle each.
  if (opcode_of(instruction) == LLVMExtractElement)
    return host_simplify(instruction);
  for (unsigned side = 0; side < 2 && opcode_of(instruction) == LLVMFMul; side++) {
    Value scaled = restore_ldexp(pairs->job, LLVMGetOperand(instruction, side),
                                 LLVMGetOperand(instruction, !side));
    if (scaled)
      return scaled;
  }
  for (unsigned kind = 0; kind < COUNT(opcodes); kind++)
    if (opcode_of(instruction) == opcodes[kind] && fpn_is_float_float(pairs->job->spec.format))
      return mark(pairs, kind, LLVMGetOperand(instruction, 0), LLVMGetOperand(instruction, 1),
                  NULL);
  return opcode_of(instruction) == LLVMCall ? prepare_call(pairs, instruction) : NULL;
}

void prepare_for_pairs(Pairs *pairs) {
  LOCAL_LIST instructions = {0};
  LOCAL_LIST markers = {0};
  list_instructions(pairs->function, &instructions);
  FOR_EACH (Value, instruction, &instructions) {
    if (!touches_double(instruction) || has_scalable_type(instruction))
      continue;
    LLVMPositionBuilderBefore(pairs->job->builder, instruction);
    Value replacement = prepare_instruction(pairs, instruction);
    if (replacement)
      replace_instruction(instruction, replacement);
    else if (pair_marker(pairs, instruction))
      list_add(&markers, instruction);
  }
  // A product that was contracted must not count as a use of its operands.
  for (Value marker; (marker = list_pop(&markers));)
    if (!LLVMGetFirstUse(marker))
      LLVMInstructionEraseFromParent(marker);
}
