#include "support/setters.h"

#include "support/callees.h"

#include <string.h>

static bool clobbers_memory(Value assembly) {
  size_t length;
  return strstr(LLVMGetInlineAsmConstraintString(assembly, &length), "~{memory}");
}

static bool never_comes_back(Value call) {
  Value callee = callee_of(call);
  return callee && has_attribute(callee, "noreturn") && has_attribute(callee, "nounwind");
}

static bool is_known_to_keep_format(Value callee) {
  return callee && (strcmp(name_of(callee), "sqrtf") == 0 ||
                    string_attribute(callee, KEEPS_FORMAT_ATTRIBUTE));
}

bool may_change_format(Job *job, Value instruction) {
  switch (opcode_of(instruction)) {
  case LLVMFence:
  case LLVMAtomicCmpXchg:
  case LLVMAtomicRMW: return true;
  case LLVMLoad:
    return LLVMGetVolatile(instruction) ||
           LLVMGetOrdering(instruction) > LLVMAtomicOrderingUnordered;
  case LLVMCall:
  case LLVMInvoke:
    if (is_known_to_keep_format(callee_of(instruction)) || never_comes_back(instruction))
      return false;
    if (LLVMIsAInlineAsm(LLVMGetCalledValue(instruction)))
      return clobbers_memory(LLVMGetCalledValue(instruction));
    return host_may_write_globals(instruction) &&
           identify_call(job, instruction)->kind == CALLEE_ORDINARY;
  default: return false;
  }
}

// The linker may replace a weak definition with one that does something else.
static bool shows_what_it_does(Value function) {
  const LLVMLinkage linkage = LLVMGetLinkage(function);
  return !LLVMIsDeclaration(function) && linkage != LLVMWeakAnyLinkage &&
         linkage != LLVMLinkOnceAnyLinkage && !has_attribute(function, "naked");
}

static bool has_change(Job *job, Value function) {
  FOR_EACH_BLOCK (block, function)
    FOR_EACH_INSTRUCTION (instruction, block)
      if (may_change_format(job, instruction))
        return true;
  return false;
}

static void unmark(Value function, List *unmarked) {
  remove_string_attribute(function, KEEPS_FORMAT_ATTRIBUTE);
  list_add(unmarked, function);
}

// All start as marked, so that recursion is no reason to lose the mark.
void mark_format_keepers(Job *job) {
  FOR_EACH_FUNCTION (function, job->module)
    if (shows_what_it_does(function))
      set_string_attribute(function, KEEPS_FORMAT_ATTRIBUTE, "");
  LOCAL_LIST unmarked = {0};
  FOR_EACH_FUNCTION (function, job->module)
    if (shows_what_it_does(function) && has_change(job, function))
      unmark(function, &unmarked);
  FOR_EACH (Value, function, &unmarked) {
    LOCAL_LIST calls = {0};
    list_calls(function, &calls);
    FOR_EACH (Value, call, &calls)
      if (string_attribute(function_of(call), KEEPS_FORMAT_ATTRIBUTE) &&
          may_change_format(job, call))
        unmark(function_of(call), &unmarked);
  }
}
