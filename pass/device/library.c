#include "device/device.h"

#include "scopes/scopes.h"
#include "support/callees.h"

#define FENCED_ATTRIBUTE "fpnarrow-fenced"

typedef bool Test(Value instruction);

static bool is_arithmetic(Value instruction) {
  return LLVMIsABinaryOperator(instruction) && has_double_type(instruction);
}

bool computes_on_doubles(Value instruction) {
  const LLVMOpcode opcode = opcode_of(instruction);
  if (opcode == LLVMCall)
    return touches_double(instruction) &&
           (!callee_of(instruction) || LLVMIsDeclaration(callee_of(instruction)));
  return is_arithmetic(instruction) ||
         (touches_double(instruction) && (opcode == LLVMFCmp || opcode == LLVMFNeg ||
                                          (LLVMIsACastInst(instruction) && opcode != LLVMBitCast)));
}

static bool reaches(Value root, Test *test) {
  LOCAL_LIST functions = {0};
  LOCAL_MAP seen = {0};
  list_add(&functions, root);
  FOR_EACH (Value, function, &functions)
    FOR_EACH_BLOCK (block, function)
      FOR_EACH_INSTRUCTION (instruction, block) {
        if (test(instruction))
          return true;
        if (callee_of(instruction) && set_add(&seen, callee_of(instruction)))
          list_add(&functions, callee_of(instruction));
      }
  return false;
}

bool library_code_computes(Value function) {
  return is_library_code(function) && reaches(function, computes_on_doubles);
}

static bool is_called_by_program(Value function) {
  FOR_EACH_USE (use, function)
    if (!is_call(LLVMGetUser(use)) || !is_library_code(function_of(LLVMGetUser(use))))
      return true;
  return false;
}

// A definition that the linker might replace also keeps its parameters, by which the last stage may
// still know its calls.
static void fence(Value function) {
  remove_attribute(function, LLVMAttributeFunctionIndex, "alwaysinline");
  add_attribute(function, "noinline", 0);
  if (LLVMGetLinkage(function) == LLVMInternalLinkage) {
    LLVMSetLinkage(function, LLVMLinkOnceODRLinkage);
    set_string_attribute(function, FENCED_ATTRIBUTE, "");
  }
}

void fence_library(Job *job) {
  const bool may_have_pairs = fpn_is_float_float(job->spec.format) || job->has_rules;
  if (stays_untouched(job))
    return;
  FOR_EACH_FUNCTION (function, job->module)
    if (is_library_code(function) && !LLVMIsDeclaration(function) &&
        is_called_by_program(function) &&
        reaches(function, may_have_pairs ? computes_on_doubles : is_arithmetic))
      fence(function);
}

static bool delete_unused(Job *job) {
  LOCAL_LIST unused = {0};
  FOR_EACH_FUNCTION (function, job->module)
    if (!LLVMGetFirstUse(function) &&
        (LLVMIsDeclaration(function) ||
         (is_library_code(function) && LLVMGetLinkage(function) == LLVMInternalLinkage)))
      list_add(&unused, function);
  FOR_EACH (Value, function, &unused)
    LLVMDeleteFunction(function);
  return unused.count;
}

void release_library(Job *job) {
  FOR_EACH_FUNCTION (function, job->module)
    if (string_attribute(function, FENCED_ATTRIBUTE)) {
      remove_string_attribute(function, FENCED_ATTRIBUTE);
      LLVMSetLinkage(function, LLVMInternalLinkage);
    }
  while (delete_unused(job))
    continue;
}
