// A program that makes the processor flush subnormals on purpose may do so, with a warning.
#include "rewrite/rewrite.h"

#include "support/findings.h"

// _MM_SET_FLUSH_ZERO_MODE and its kin add their bits with an `or`, or pass a constant.
// NOLINTNEXTLINE(misc-no-recursion): to a fixed depth
static bool sets_bits(Value value, uint64_t bits, int depth) {
  if (LLVMIsAConstantInt(value))
    return LLVMConstIntGetZExtValue(value) & bits;
  return depth && opcode_of(value) == LLVMOr &&
         (sets_bits(LLVMGetOperand(value, 0), bits, depth - 1) ||
          sets_bits(LLVMGetOperand(value, 1), bits, depth - 1));
}

void check_flushing(Rewrite *rewrite) {
  Value call = rewrite->instruction, store = LLVMGetPreviousInstruction(call);
  if (is_intrinsic_call(call, "llvm.x86.sse.ldmxcsr") && store && LLVMIsAStoreInst(store) &&
      sets_bits(LLVMGetOperand(store, 0), X86_FLUSH_BITS, 4))
    report_warning(rewrite->job, call,
                   "this makes the processor flush subnormals, which changes the smallest results; "
                   "a setting made before main does not last");
}
