#include "expand/domain.h"

#include "support/build.h"
#include "support/markers.h"

void keep_sqrt_errno(Job *job, Value root) {
  if (job->target.system != SYSTEM_DEVICE)
    build_marker(job, (Marker){.kind = MARKER_DOMAIN, .format = FPN_FP64},
                 (Value[]){LLVMGetOperand(root, 0), root});
}

bool sets_errno(Job *job, Value instruction) {
  return marker_of(job, instruction) && marker_of(job, instruction)->kind == MARKER_DOMAIN;
}

// sqrtf reports the error in the way of this C library, without any double arithmetic.
static void expand_check(Job *job, Value check) {
  enum { MASK_OPERAND = 2 };
  Builder builder = job->builder;
  Type type = LLVMFunctionType(job->f32, &job->f32, 1, false);
  Value sqrtf = named_function(job, "sqrtf", type);
  LLVMPositionBuilderBefore(builder, check);
  Value failed = build_class_test(job, LLVMGetOperand(check, 1), NAN_CLASSES);
  if (LLVMGetNumArgOperands(check) > MASK_OPERAND)
    failed = LLVMBuildSelect(builder, LLVMGetOperand(check, MASK_OPERAND), failed,
                             LLVMConstNull(LLVMTypeOf(failed)), "");
  build_rare_block(builder, build_any(builder, failed), check);
  Value negative = LLVMBuildSelect(
      builder, failed, build_class_test(job, LLVMGetOperand(check, 0), NEGATIVE_CLASSES), failed,
      "");
  Value operand = LLVMBuildSelect(builder, build_any(builder, negative), const_real(job->f32, -1),
                                  const_real(job->f32, 1), "");
  LLVMBuildCall2(builder, type, sqrtf, &operand, 1, "");
  LLVMInstructionEraseFromParent(check);
}

// From the back, so that splitting a block does not move the same instructions again and again.
void expand_domain_checks(Job *job, Value function) {
  LOCAL_LIST instructions = {0};
  list_instructions(function, &instructions);
  for (Value instruction; (instruction = list_pop(&instructions));)
    if (sets_errno(job, instruction))
      expand_check(job, instruction);
}
