#include "expand/strict.h"

#include <string.h>

Value kept_from_folding(Job *job, Value function, Value value) {
  const bool folds = LLVMIsAConstant(value) && has_double_type(value);
  return folds && has_attribute(function, "strictfp") ? LLVMBuildFreeze(job->builder, value, "")
                                                      : value;
}

static const char *constrained_name(Value instruction) {
  switch (opcode_of(instruction)) {
  case LLVMFAdd: return "fadd";
  case LLVMFSub: return "fsub";
  case LLVMFMul: return "fmul";
  case LLVMFDiv: return "fdiv";
  default:
    if (is_intrinsic_call(instruction, "llvm.sqrt"))
      return "sqrt";
    return is_intrinsic_call(instruction, "llvm.fma") ? "fma" : NULL;
  }
}

static Value metadata_text(Job *job, const char *text) {
  return LLVMMetadataAsValue(job->context,
                             LLVMMDStringInContext2(job->context, text, strlen(text)));
}

void constrain_arithmetic(Job *job, Value function) {
  if (!has_attribute(function, "strictfp"))
    return;
  LOCAL_LIST instructions = {0};
  list_instructions(function, &instructions);
  FOR_EACH (Value, instruction, &instructions) {
    const char *name = constrained_name(instruction);
    if (!name)
      continue;
    LOCAL_LIST arguments = {0};
    for (int i = 0; i < LLVMGetNumOperands(instruction) - is_call(instruction); i++)
      list_add(&arguments, LLVMGetOperand(instruction, i));
    list_add(&arguments, metadata_text(job, "round.dynamic"));
    list_add(&arguments, metadata_text(job, "fpexcept.strict"));
    LLVMPositionBuilderBefore(job->builder, instruction);
    replace_instruction(
        instruction, build_simple_intrinsic(job->builder,
                                            job_text(job, "llvm.experimental.constrained.%s", name),
                                            (Value *)arguments.items, arguments.count));
  }
}
