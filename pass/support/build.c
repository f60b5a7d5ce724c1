#include "support/build.h"

#include "support/runtime.h"

Type pointer_type(Job *job) {
  return LLVMPointerTypeInContext(job->context, 0);
}

Type procedure_type(Job *job) {
  return LLVMFunctionType(LLVMVoidTypeInContext(job->context), NULL, 0, false);
}

Value named_function(Job *job, const char *name, Type type) {
  Value function = LLVMGetNamedFunction(job->module, name);
  return function ? function : LLVMAddFunction(job->module, name, type);
}

Value start_function(Job *job, const char *name, Type type) {
  Value function = LLVMAddFunction(job->module, name, type);
  LLVMSetLinkage(function, LLVMInternalLinkage);
  set_string_attribute(function, DONE_ATTRIBUTE, "");
  LLVMPositionBuilderAtEnd(job->builder, LLVMAppendBasicBlockInContext(job->context, function, ""));
  LLVMSetCurrentDebugLocation2(job->builder, NULL);
  return function;
}

Value add_variable(Job *job, const char *name, Value contents) {
  Value variable = LLVMAddGlobal(job->module, LLVMTypeOf(contents), name);
  LLVMSetInitializer(variable, contents);
  LLVMSetLinkage(variable, LLVMInternalLinkage);
  return variable;
}

Value add_constant(Job *job, const char *name, Value contents) {
  Value constant = add_variable(job, name, contents);
  LLVMSetGlobalConstant(constant, true);
  return constant;
}

Block add_next_block(Job *job) {
  Block block = LLVMCreateBasicBlockInContext(job->context, "");
  LLVMInsertExistingBasicBlockAfterInsertBlock(job->builder, block);
  return block;
}

Value build_offset(Job *job, Value pointer, size_t bytes) {
  return LLVMBuildInBoundsGEP2(job->builder, LLVMInt8TypeInContext(job->context), pointer,
                               VALUES(const_int(job->i32, bytes)), "");
}

Value build_class_test(Job *job, Value value, unsigned classes) {
  return build_simple_intrinsic(job->builder, "llvm.is.fpclass",
                                VALUES(value, const_int(job->i32, classes)));
}

// Arm's back ends turn -(a * b + c) into -a * b - c, which gives the other zero.
Value build_negation(Job *job, Value value) {
  if (!LLVMIsAConstant(value) && (job->target.arch == ARCH_ARM || job->target.arch == ARCH_AARCH64))
    value = build_simple_intrinsic(job->builder, "llvm.arithmetic.fence", &value, 1);
  return LLVMBuildFNeg(job->builder, value, "");
}

Value build_cached_pointer(Job *job, Value variable, const char *finder, Value *arguments,
                           unsigned count, Value instruction) {
  Builder builder = job->builder;
  LLVMPositionBuilderBefore(builder, instruction);
  Value address = build_simple_intrinsic(builder, "llvm.threadlocal.address", VALUES(variable));
  Value cached = LLVMBuildLoad2(builder, pointer_type(job), address, "");
  build_rare_block(builder, LLVMBuildIsNull(builder, cached, ""), instruction);
  Value found = call_runtime(job, RUNTIME_SYSTEM, finder, arguments, count);
  LLVMBuildStore(builder, found, address);
  LLVMPositionBuilderBefore(builder, instruction);
  Value pointer = LLVMBuildPhi(builder, pointer_type(job), "");
  add_incoming(pointer, cached, LLVMGetInstructionParent(cached));
  add_incoming(pointer, found, LLVMGetInstructionParent(found));
  return pointer;
}
