// Linking with -ffast-math adds a constructor that makes the processor flush subnormals, which would
// change narrow results and the low halves of pairs. The program turns that off again as it starts.
#include "expand/startup.h"

#include "support/build.h"
#include "support/runtime.h"

static const char routine_name[] = "__fpn_keep_subnormals";

enum { DEFAULT_PRIORITY = 65535 };

static Value call_plain(Job *job, const char *intrinsic, Value argument) {
  return build_intrinsic(job->builder, intrinsic, NULL, 0, &argument, argument != NULL);
}

static void build_clearing(Job *job) {
  Builder builder = job->builder;
  if (job->target.arch == ARCH_AARCH64) {
    Value control = call_plain(job, "llvm.aarch64.get.fpcr", NULL);
    call_plain(
        job, "llvm.aarch64.set.fpcr",
        LLVMBuildAnd(builder, control, const_int(job->i64, ~(uint64_t)AARCH64_FLUSH_BIT), ""));
    return;
  }
  Value slot = LLVMBuildAlloca(builder, job->i32, "");
  call_plain(job, "llvm.x86.sse.stmxcsr", slot);
  Value control = LLVMBuildLoad2(builder, job->i32, slot, "");
  LLVMBuildStore(builder,
                 LLVMBuildAnd(builder, control, const_int(job->i32, ~(uint64_t)X86_FLUSH_BITS), ""),
                 slot);
  call_plain(job, "llvm.x86.sse.ldmxcsr", slot);
}

static Value define_routine(Job *job) {
  Value routine = start_function(job, routine_name, procedure_type(job));
  share_definition(job, routine);
  adopt_processor(job, routine, false);
  LLVMSetVisibility(routine, LLVMHiddenVisibility);
  add_attribute(routine, "noinline", 0);
  add_attribute(routine, "nounwind", 0);
  build_clearing(job);
  LLVMBuildRetVoid(job->builder);
  return routine;
}

static void call_first(Job *job, Value function, Value routine) {
  if (!function || !LLVMIsAFunction(function) || LLVMIsDeclaration(function) ||
      has_attribute(function, "naked"))
    return;
  Value first = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
  while (opcode_of(first) == LLVMAlloca)
    first = LLVMGetNextInstruction(first);
  LLVMPositionBuilderBefore(job->builder, first);
  LLVMSetCurrentDebugLocation2(job->builder, NULL);
  build_call(job->builder, routine, NULL, 0);
}

// Clang links that constructor before the program's, and GCC after them. So this runs before the
// file's own constructors, as one of them, and at the start of main.
void keep_subnormals(Job *job) {
  if (!job->target.has_simd || LLVMGetNamedFunction(job->module, routine_name))
    return;
  Value routine = define_routine(job);
  Value table = LLVMGetNamedGlobal(job->module, "llvm.global_ctors");
  Value entries = table ? LLVMGetInitializer(table) : NULL;
  for (int i = 0; entries && i < LLVMGetNumOperands(entries); i++) {
    Value entry = LLVMGetOperand(entries, i);
    if (LLVMConstIntGetZExtValue(LLVMGetAggregateElement(entry, 0)) == DEFAULT_PRIORITY)
      call_first(job, LLVMGetAggregateElement(entry, 1), routine);
  }
  call_first(job, LLVMGetNamedFunction(job->module, "main"), routine);
  host_add_constructor(routine, DEFAULT_PRIORITY);
}
