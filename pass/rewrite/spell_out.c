// Writes what does several things at once as single operations.
#include "rewrite/simd.h"

#include <llvm/Config/llvm-config.h>

// Where any order is allowed, as in _mm512_reduce_add_pd, the back end folds the vector in halves.
static Value spell_out_reduction(Rewrite *rewrite, fpn_operation operation) {
  Job *job = rewrite->job;
  Value result = LLVMGetOperand(rewrite->instruction, 0);
  Value vector = LLVMGetOperand(rewrite->instruction, 1);
  unsigned lanes = lanes_of(LLVMTypeOf(vector));
  const bool in_halves = LLVMGetFastMathFlags(rewrite->instruction) & LLVMFastMathAllowReassoc &&
                         (lanes & (lanes - 1)) == 0;
  for (; in_halves && lanes > 1; lanes /= 2) {
    Value low = take_lanes(job, vector, vector, 0, 1, lanes / 2);
    vector = operate(rewrite, operation, low,
                     take_lanes(job, vector, vector, lanes / 2, 1, lanes / 2), NULL);
  }
  if (in_halves && result == const_real(job->f64, operation == FPN_ADD ? -0.0 : 1))
    return build_lane(job->builder, vector, 0);
  for (unsigned lane = 0; lane < lanes; lane++)
    result = operate(rewrite, operation, result, build_lane(job->builder, vector, lane), NULL);
  return result;
}

// Clang's matrix types, which are stored column by column.
static Value spell_out_matrix_product(Rewrite *rewrite) {
  Job *job = rewrite->job;
  Value call = rewrite->instruction, a = LLVMGetOperand(call, 0), b = LLVMGetOperand(call, 1);
  const unsigned rows = LLVMConstIntGetZExtValue(LLVMGetOperand(call, 2));
  const unsigned inner = LLVMConstIntGetZExtValue(LLVMGetOperand(call, 3));
  Value result = LLVMGetPoison(LLVMTypeOf(call));
  for (unsigned column = 0; column * rows < lanes_of(LLVMTypeOf(call)); column++) {
    Value sum = NULL;
    for (unsigned k = 0; k < inner; k++) {
      Value left = take_lanes(job, a, a, k * rows, 1, rows);
      Value right = build_splat(job->builder, build_lane(job->builder, b, column * inner + k),
                                lanes_of(LLVMTypeOf(left)));
      Value product = operate(rewrite, FPN_MUL, left, right, NULL);
      sum = sum ? operate(rewrite, FPN_ADD, sum, product, NULL) : product;
    }
    for (unsigned row = 0; row < rows; row++)
      result = build_with_lane(job->builder, result, column * rows + row,
                               build_lane(job->builder, sum, row));
  }
  return result;
}

// Fortran's x**2 arrives as a product or as this call, depending on the optimisation level. These
// are the products that the back end and __powidf2 make.
Value spell_out_power(Rewrite *rewrite) {
  if (!is_named(identify_call(rewrite->job, rewrite->instruction), "powi"))
    return NULL;
  Value square = LLVMGetOperand(rewrite->instruction, 0), result = NULL;
  Value exponent = LLVMIsAConstantInt(LLVMGetOperand(rewrite->instruction, 1));
  if (!exponent)
    return NULL;
  const long long n = LLVMConstIntGetSExtValue(exponent);
  for (unsigned long long rest = n < 0 ? -(unsigned long long)n : (unsigned long long)n; rest;
       rest >>= 1) {
    if (rest & 1)
      result = result ? operate(rewrite, FPN_MUL, result, square, NULL) : square;
    if (rest > 1)
      square = operate(rewrite, FPN_MUL, square, square, NULL);
  }
  Value one = const_real(LLVMTypeOf(square), 1);
  if (n < 0)
    return operate(rewrite, FPN_DIV, one, result, NULL);
  return result ? result : one;
}

Value spell_out_compound(Rewrite *rewrite, const Callee *callee) {
  Value call = rewrite->instruction;
  if (is_named(callee, "matrix.multiply"))
    return spell_out_matrix_product(rewrite);
  if (!is_named(callee, "fmuladd"))
    return spell_out_reduction(rewrite, is_named(callee, "vector.reduce.fadd") ? FPN_ADD : FPN_MUL);
  // Clang writes a*b - c and c - a*b with a negated operand. A directed rounding needs the
  // subtraction back, which is also what -ffp-contract=off gives.
  Value a = LLVMGetOperand(call, 0), b = LLVMGetOperand(call, 1), c = LLVMGetOperand(call, 2);
  Builder builder = rewrite->job->builder;
  const bool negates_c = opcode_of(c) == LLVMFNeg && LLVMGetNextInstruction(c) == call;
  const bool negates_product =
      opcode_of(a) == LLVMFNeg && LLVMGetNextInstruction(a) == (negates_c ? c : call);
  Value product = operate(rewrite, FPN_MUL, negates_product ? LLVMGetOperand(a, 0) : a, b, NULL);
  if (negates_c)
    return operate(rewrite, FPN_SUB,
                   negates_product ? LLVMBuildFNeg(builder, product, "") : product,
                   LLVMGetOperand(c, 0), NULL);
  return negates_product ? operate(rewrite, FPN_SUB, c, product, NULL)
                         : operate(rewrite, FPN_ADD, product, c, NULL);
}

// The intrinsic of an atomic minimum or maximum, or NULL.
static const char *extreme_of(LLVMAtomicRMWBinOp kind) {
  switch (kind) {
  case LLVMAtomicRMWBinOpFMin: return "llvm.minnum";
  case LLVMAtomicRMWBinOpFMax: return "llvm.maxnum";
#if LLVM_VERSION_MAJOR >= 21
  case LLVMAtomicRMWBinOpFMinimum: return "llvm.minimum";
  case LLVMAtomicRMWBinOpFMaximum: return "llvm.maximum";
#endif
  default: return NULL;
  }
}

static Value updated(Rewrite *rewrite, LLVMAtomicRMWBinOp kind, Value old) {
  Value operand = LLVMGetOperand(rewrite->instruction, 1);
  if (kind == LLVMAtomicRMWBinOpFAdd || kind == LLVMAtomicRMWBinOpFSub)
    return operate(rewrite, kind == LLVMAtomicRMWBinOpFAdd ? FPN_ADD : FPN_SUB, old, operand, NULL);
  return generic_intrinsic(rewrite, extreme_of(kind), VALUES(old, operand));
}

// A minimum or maximum is exact, so only float-float has to do without the processor's.
Value spell_out_atomic(Rewrite *rewrite) {
  const LLVMAtomicRMWBinOp kind = LLVMGetAtomicRMWBinOp(rewrite->instruction);
  if (kind != LLVMAtomicRMWBinOpFAdd && kind != LLVMAtomicRMWBinOpFSub &&
      !(extreme_of(kind) && fpn_is_float_float(rewrite->format)))
    return NULL;
  Job *job = rewrite->job;
  Builder builder = job->builder;
  Value update = rewrite->instruction, address = LLVMGetOperand(update, 0);
  Type type = LLVMTypeOf(update);
  Type bits = LLVMIntTypeInContext(job->context, 64 * (lanes_of(type) ? lanes_of(type) : 1));

  Value first = LLVMBuildLoad2(builder, bits, address, "");
  LLVMSetOrdering(first, LLVMAtomicOrderingMonotonic);
  LLVMSetAlignment(first, LLVMGetAlignment(update));
  Block before = LLVMGetInstructionParent(update), loop = host_split_before(update);
  Block after = host_split_before(update);
  LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(loop));

  LLVMPositionBuilderAtEnd(builder, loop);
  Value expected = LLVMBuildPhi(builder, bits, "");
  Value old = LLVMBuildBitCast(builder, expected, type, "");
  Value new = updated(rewrite, kind, old);
  Value exchange = LLVMBuildAtomicCmpXchg(
      builder, address, expected, LLVMBuildBitCast(builder, new, bits, ""), LLVMGetOrdering(update),
      LLVMAtomicOrderingMonotonic, LLVMIsAtomicSingleThread(update));
  LLVMSetAlignment(exchange, LLVMGetAlignment(update));
  LLVMSetVolatile(exchange, LLVMGetVolatile(update));
  add_incoming(expected, first, before);
  add_incoming(expected, build_member(builder, exchange, 0), loop);
  LLVMBuildCondBr(builder, build_member(builder, exchange, 1), after, loop);
  return old;
}
