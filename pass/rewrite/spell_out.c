// Writes what does several things at once as single operations.
#include "rewrite/rewrite.h"

// In order, whatever the flags allow, so that the bits do not depend on them.
static Value spell_out_reduction(Rewrite *rewrite, fpn_operation operation) {
  Value result = LLVMGetOperand(rewrite->instruction, 0);
  Value vector = LLVMGetOperand(rewrite->instruction, 1);
  for (unsigned lane = 0; lane < lanes_of(LLVMTypeOf(vector)); lane++)
    result =
        operate(rewrite, operation, result, build_lane(rewrite->job->builder, vector, lane), NULL);
  return result;
}

Value spell_out_compound(Rewrite *rewrite, const Callee *callee) {
  Value call = rewrite->instruction;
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

Value spell_out_atomic(Rewrite *rewrite, fpn_operation operation) {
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
  Value new = operate(rewrite, operation, old, LLVMGetOperand(update, 1), NULL);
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

static Value build_class_test(Job *job, Value value, unsigned classes) {
  return build_simple_intrinsic(job->builder, "llvm.is.fpclass",
                                VALUES(value, const_int(job->i32, classes)));
}

// sqrtf reports the error in the way of this C library, without any double arithmetic.
static void report_domain_error(Job *job, Value root) {
  enum { NAN_CLASSES = 0x3, NEGATIVE_CLASSES = 0x1c };
  Type type = LLVMFunctionType(job->f32, &job->f32, 1, false);
  Value sqrtf = LLVMGetNamedFunction(job->module, "sqrtf");
  if (!sqrtf)
    sqrtf = LLVMAddFunction(job->module, "sqrtf", type);
  Value next = LLVMGetNextInstruction(root);
  LLVMPositionBuilderBefore(job->builder, next);
  build_rare_block(job->builder, build_class_test(job, root, NAN_CLASSES), next);
  Value negative = build_class_test(job, LLVMGetOperand(root, 0), NEGATIVE_CLASSES);
  Value operand = LLVMBuildSelect(job->builder, negative, const_real(job->f32, -1),
                                  const_real(job->f32, 1), "");
  LLVMBuildCall2(job->builder, type, sqrtf, &operand, 1, "");
}

// From the back, so that splitting a block does not move the same instructions again and again.
void keep_sqrt_errno(Rewrite *rewrite) {
  for (Value root; (root = list_pop(&rewrite->roots_with_errno));)
    if (rewrite->job->target.system != SYSTEM_DEVICE && !lanes_of(LLVMTypeOf(root)))
      report_domain_error(rewrite->job, root);
  list_free(&rewrite->roots_with_errno);
}
