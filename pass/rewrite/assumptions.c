// -ffast-math promises that there are no infinities or NaNs, and a narrow format makes them.
#include "rewrite/rewrite.h"

#include "support/patterns.h"

#include <string.h>

static void drop_class_promises(Value value, unsigned parameters) {
  for (unsigned index = LLVMAttributeReturnIndex; index <= parameters; index++)
    remove_attribute(value, index, "nofpclass");
}

static void drop_function_promises(const Job *job, Value function) {
  static const char *const promises[] = {"no-infs-fp-math", "no-nans-fp-math", "unsafe-fp-math",
                                         "no-signed-zeros-fp-math", "approx-func-fp-math"};
  // The back end falls back on the command line for an attribute that is absent.
  for (size_t i = 0; i < COUNT(promises); i++)
    if (string_attribute(function, promises[i]))
      set_string_attribute(function, promises[i], "false");
  drop_class_promises(function, LLVMCountParams(function));
  if (job->target.system != SYSTEM_DEVICE)
    remove_string_attribute(function, "denormal-fp-math");
}

// A function declared const or pure depends on the run-time format all the same.
static void drop_purity(Rewrite *rewrite, Value function_or_call) {
  if (!is_pure(&(Marker){.format = rewrite->format}))
    remove_attribute(function_or_call, LLVMAttributeFunctionIndex, "memory");
}

static void drop_call_promises(Rewrite *rewrite, Value call) {
  Value callee = callee_of(call);
  drop_class_promises(call, LLVMGetNumArgOperands(call));
  if (!callee || LLVMGetIntrinsicID(callee) || marker_of(rewrite->job, call))
    return;
  drop_class_promises(callee, LLVMCountParams(callee));
  // An unseen function without doubles keeps its promise, or loops on strlen would be quadratic.
  const bool may_compute = touches_double(call) || !LLVMIsDeclaration(callee);
  if (may_compute && identify_call(rewrite->job, call)->kind == CALLEE_ORDINARY) {
    drop_purity(rewrite, call);
    drop_purity(rewrite, callee);
  }
}

// A sum of markers cannot be reordered, so `omp simd` would draw a warning that it was not obeyed.
static void drop_vector_demands(Job *job, Value branch) {
  static const char *const demands[] = {"llvm.loop.vectorize.@(enable|width)",
                                        "llvm.loop.interleave.count", NULL};
  Value loop = LLVMGetMetadata(branch, metadata_kind(branch, "llvm.loop"));
  for (int i = 1; loop && i < LLVMGetNumOperands(loop); i++) {
    Value hint = LLVMGetOperand(loop, i);
    if (!hint || !LLVMIsAMDNode(hint) || LLVMGetNumOperands(hint) != 2)
      continue;
    Value key = LLVMGetOperand(hint, 0), amount = LLVMGetOperand(hint, 1);
    unsigned length;
    const char *name = key ? LLVMGetMDString(key, &length) : NULL;
    if (!name || !matches_any(job_text(job, "%.*s", (int)length, name), demands) || !amount ||
        LLVMIsNull(amount) || amount == const_int(job->i32, 1))
      continue;
    LLVMMetadataRef nothing = job_key(job, "fpnarrow.loop.demand.dropped");
    LLVMReplaceMDNodeOperandWith(loop, i, LLVMMDNodeInContext2(job->context, &nothing, 1));
  }
}

void drop_assumptions(Rewrite *rewrite) {
  drop_function_promises(rewrite->job, rewrite->function);
  drop_purity(rewrite, rewrite->function);
  bool has_doubles = false;
  FOR_EACH_BLOCK (block, rewrite->function)
    FOR_EACH_INSTRUCTION (instruction, block) {
      has_doubles = has_doubles || touches_double(instruction);
      if (is_call(instruction))
        drop_call_promises(rewrite, instruction);
      if (!LLVMCanValueUseFastMathFlags(instruction) || !LLVMGetFastMathFlags(instruction))
        continue;
      // An infinity can reach float arithmetic through a conversion.
      LLVMFastMathFlags kept = ~(unsigned)(LLVMFastMathNoNaNs | LLVMFastMathNoInfs);
      // The walk replaces a reduction, in the order that its flag asks for.
      if (touches_double(instruction))
        kept = starts_with(identify_call(rewrite->job, instruction)->name, "vector.reduce.")
                   ? LLVMFastMathAllowReassoc
                   : 0;
      host_set_fast_math(instruction, LLVMGetFastMathFlags(instruction) & kept);
    }
  if (has_doubles)
    FOR_EACH_BLOCK (block, rewrite->function)
      drop_vector_demands(rewrite->job, LLVMGetBasicBlockTerminator(block));
}
