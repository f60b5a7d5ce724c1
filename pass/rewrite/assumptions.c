// -ffast-math promises that there are no infinities or NaNs, and a narrow format makes them.
#include "rewrite/rewrite.h"

static void drop_class_promises(Value value, unsigned parameters) {
  for (unsigned index = LLVMAttributeReturnIndex; index <= parameters; index++)
    remove_attribute(value, index, "nofpclass");
}

static void drop_function_promises(Value function) {
  static const char *const promises[] = {"no-infs-fp-math", "no-nans-fp-math", "unsafe-fp-math",
                                         "no-signed-zeros-fp-math", "approx-func-fp-math"};
  // The back end falls back on the command line for an attribute that is absent.
  for (size_t i = 0; i < COUNT(promises); i++)
    if (string_attribute(function, promises[i]))
      set_string_attribute(function, promises[i], "false");
  drop_class_promises(function, LLVMCountParams(function));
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

void drop_assumptions(Rewrite *rewrite) {
  drop_function_promises(rewrite->function);
  drop_purity(rewrite, rewrite->function);
  FOR_EACH_BLOCK (block, rewrite->function)
    FOR_EACH_INSTRUCTION (instruction, block) {
      if (is_call(instruction))
        drop_call_promises(rewrite, instruction);
      if (!LLVMCanValueUseFastMathFlags(instruction) || !LLVMGetFastMathFlags(instruction))
        continue;
      // An infinity can reach float arithmetic through a conversion.
      const LLVMFastMathFlags kept =
          touches_double(instruction) ? 0 : ~(unsigned)(LLVMFastMathNoNaNs | LLVMFastMathNoInfs);
      host_set_fast_math(instruction, LLVMGetFastMathFlags(instruction) & kept);
    }
}
