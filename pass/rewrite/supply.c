// Gives the module code for what would otherwise compute in a library, so that the walk meets it as
// it does the program's own inline functions.
#include "rewrite/rewrite.h"

#include "support/runtime.h"

#include <string.h>

static void offer_to_walk(Job *job, Value function, const char *stands_for) {
  remove_string_attribute(function, DONE_ATTRIBUTE);
  set_string_attribute(function, SUPPLIED_ATTRIBUTE, stands_for);
  if (job->target.system == SYSTEM_DEVICE) {
    LLVMSetVisibility(function, LLVMDefaultVisibility);
    LLVMSetLinkage(function, LLVMInternalLinkage);
  } else {
    share_definition(job, function);
  }
}

// Some calling conventions return the result through a first, hidden argument.
static bool redirect_complex_call(Job *job, Value call, const char *routine) {
  enum { PARTS = 4 };
  const unsigned hidden = returns_nothing(call);
  Type complex = LLVMStructTypeInContext(job->context, TYPES(job->f64, job->f64), false);
  if (LLVMGetNumArgOperands(call) != hidden + PARTS ||
      (hidden ? passed_type(call, 0) : LLVMTypeOf(call)) != complex)
    return false;
  Value parts[PARTS];
  for (unsigned i = 0; i < PARTS; i++) {
    parts[i] = LLVMGetOperand(call, hidden + i);
    if (LLVMTypeOf(parts[i]) != job->f64)
      return false;
  }
  if (opcode_of(call) == LLVMInvoke)
    call = host_invoke_to_call(call);
  LLVMPositionBuilderBefore(job->builder, call);
  Value result = call_runtime(job, RUNTIME_COMPLEX, routine, parts, PARTS);
  Value real = build_member(job->builder, result, 0);
  result = build_struct(job->builder, VALUES(real, build_member(job->builder, result, 1)));
  if (hidden)
    LLVMBuildStore(job->builder, result, LLVMGetOperand(call, 0));
  replace_instruction(call, hidden ? NULL : result);
  return true;
}

// Nothing fuses markers, and a fence would hide a product from the operation that takes it.
static void remove_fences(Value function) {
  LOCAL_LIST instructions = {0};
  list_instructions(function, &instructions);
  FOR_EACH (Value, instruction, &instructions)
    if (is_intrinsic_call(instruction, "llvm.arithmetic.fence"))
      replace_instruction(instruction, LLVMGetOperand(instruction, 0));
}

static void supply_complex_routines(Job *job) {
  static const char *const routines[][2] = {{"__muldc3", "fpn_complex_multiply"},
                                            {"__divdc3", "fpn_complex_divide"}};
  bool needed = false;
  for (size_t i = 0; i < COUNT(routines); i++) {
    Value function = LLVMGetNamedFunction(job->module, routines[i][0]);
    LOCAL_LIST calls = {0};
    if (function && LLVMIsDeclaration(function))
      list_calls(function, &calls);
    FOR_EACH (Value, call, &calls)
      needed |= redirect_complex_call(job, call, routines[i][1]);
  }
  if (!needed)
    return;
  link_runtime(job);
  FOR_EACH_FUNCTION (function, job->module)
    if (starts_with(name_of(function), linked_name(job, "fpn_complex_")) &&
        !string_attribute(function, SUPPLIED_ATTRIBUTE)) {
      remove_fences(function);
      offer_to_walk(job, function, "");
    }
}

// An old-style declaration such as `double sqrt();` does not list the parameters.
static Type prototype_of(Job *job, Value function) {
  Type type = LLVMGlobalGetValueType(function);
  if (!LLVMIsFunctionVarArg(type) || LLVMGetReturnType(type) != job->f64)
    return type;
  static const char *const binary[] = {"pow", "atan2", "hypot", "fdim", "fmod", "fmin", "fmax"};
  const Callee *callee = identify_function(job, function);
  unsigned count = is_named(callee, "fma") ? 3 : 1;
  for (size_t i = 0; i < COUNT(binary); i++)
    count += is_named(callee, binary[i]);
  return LLVMFunctionType(job->f64, (Type[]){job->f64, job->f64, job->f64}, count, false);
}

// Pointers to `function` get the address of a stand-in that calls it.
static void supply_stand_in(Job *job, Value function) {
  LOCAL_LIST calls = {0};
  list_calls(function, &calls);
  Type type = prototype_of(job, function);
  Value stand_in = LLVMAddFunction(job->module, job_text(job, "__fpn_%s", name_of(function)), type);
  LLVMReplaceAllUsesWith(function, stand_in);
  FOR_EACH (Value, call, &calls)
    LLVMSetOperand(call, LLVMGetNumOperands(call) - 1, function);

  LOCAL_LIST arguments = {0};
  for (unsigned i = 0; i < LLVMCountParams(stand_in); i++)
    list_add(&arguments, LLVMGetParam(stand_in, i));
  LLVMPositionBuilderAtEnd(job->builder, LLVMAppendBasicBlockInContext(job->context, stand_in, ""));
  LLVMSetCurrentDebugLocation2(job->builder, NULL);
  Value call =
      LLVMBuildCall2(job->builder, type, function, (Value *)arguments.items, arguments.count, "");
  LLVMBuildRet(job->builder, returns_nothing(call) ? NULL : call);
  LLVMSetFunctionCallConv(stand_in, LLVMGetFunctionCallConv(function));
  LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(function));
  for (int index = LLVMAttributeFunctionIndex; index <= (int)LLVMCountParams(function); index++)
    copy_attributes(function, stand_in, call, index);
  remove_attribute(stand_in, LLVMAttributeFunctionIndex, "nobuiltin");
  offer_to_walk(job, stand_in, name_of(function));
}

static bool has_address_taken(Value function) {
  FOR_EACH_USE (use, function)
    if (!is_callee_use(use))
      return true;
  return false;
}

void supply_definitions(Job *job, List *functions) {
  if (changes_nothing(job))
    return;
  LOCAL_LIST pointed_at = {0};
  FOR_EACH_FUNCTION (function, job->module)
    if (LLVMIsDeclaration(function) && LLVMGetLinkage(function) == LLVMExternalLinkage &&
        has_address_taken(function) &&
        (identify_function(job, function)->kind != CALLEE_ORDINARY ||
         library_routine(job, function)))
      list_add(&pointed_at, function);
  FOR_EACH (Value, function, &pointed_at)
    supply_stand_in(job, function);
  supply_complex_routines(job);
  FOR_EACH_FUNCTION (function, job->module)
    if (string_attribute(function, SUPPLIED_ATTRIBUTE) &&
        !string_attribute(function, DONE_ATTRIBUTE))
      list_add(functions, function);
}

// A pointer that can stay what it was still equals the one that other code has.
void withdraw_idle_stand_ins(Job *job) {
  LOCAL_LIST idle = {0};
  FOR_EACH_FUNCTION (function, job->module) {
    const char *original = string_attribute(function, SUPPLIED_ATTRIBUTE);
    if (original && *original && string_attribute(function, PENDING_ATTRIBUTE) &&
        !depends_on_format(job, function))
      list_add(&idle, function);
  }
  FOR_EACH (Value, function, &idle) {
    LLVMReplaceAllUsesWith(
        function,
        LLVMGetNamedFunction(job->module, string_attribute(function, SUPPLIED_ATTRIBUTE)));
    LLVMDeleteFunction(function);
  }
  map_free(&job->callees);
}
