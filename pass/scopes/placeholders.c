#include "scopes/placeholders.h"

#include "scopes/unit.h"
#include "support/build.h"
#include "support/callees.h"
#include "support/markers.h"
#include "support/runtime.h"

#include <string.h>

#define PREFIX "__fpn_scope."

static const char *const names[PLACE_COUNT] = {
    [PLACE_STATE] = "state",    [PLACE_ENTER] = "enter",   [PLACE_ASSIST] = "assist",
    [PLACE_DISOWN] = "disown",  [PLACE_WORD] = "word",     [PLACE_OWNER] = "owner",
    [PLACE_ROOT] = "root",      [PLACE_FORMAT] = "format", [PLACE_THREAD] = "thread",
    [PLACE_PUBLISH] = "publish"};

Type state_type(Job *job) {
  return LLVMStructTypeInContext(job->context, TYPES(pointer_type(job), pointer_type(job)), false);
}

static Type result_type(Job *job, Placeholder kind) {
  switch (kind) {
  case PLACE_STATE: return state_type(job);
  case PLACE_WORD:
  case PLACE_FORMAT: return job->i32;
  case PLACE_OWNER:
  case PLACE_ROOT:
  case PLACE_THREAD: return pointer_type(job);
  default: return LLVMVoidTypeInContext(job->context);
  }
}

Value build_placeholder(Job *job, Placeholder kind, Value *arguments, unsigned count) {
  char name[32];
  stpcpy(stpcpy(name, PREFIX), names[kind]);
  Value function = LLVMGetNamedFunction(job->module, name);
  if (!function) {
    Type parameters[4];
    for (unsigned i = 0; i < count; i++)
      parameters[i] = LLVMTypeOf(arguments[i]);
    function = LLVMAddFunction(job->module, name,
                               LLVMFunctionType(result_type(job, kind), parameters, count, false));
    describe_effects(function, kind >= PLACE_OWNER && kind <= PLACE_FORMAT);
    add_attribute(function, "nocallback", 0);
    set_string_attribute(function, "call-inline-cost", "0");
  }
  return build_call(job->builder, function, arguments, count);
}

Placeholder placeholder_of(Value value) {
  const char *name = callee_of(value) ? name_of(callee_of(value)) : "";
  Placeholder kind = starts_with(name, PREFIX) ? 0 : PLACE_COUNT;
  while (kind < PLACE_COUNT && strcmp(name + strlen(PREFIX), names[kind]) != 0)
    kind++;
  return kind;
}

bool may_enter_scopes(Job *job, Value call) {
  // These would otherwise give a scope to most of C++'s containers.
  static const char *const leaves[] = {
      "_Zn", "_Zd", "__cxa_", "__assert", "__fpn_", "_ZSt9terminate", "fpnarrow.", "fpnarrow_get_"};
  if (!is_call(call) || LLVMIsAInlineAsm(LLVMGetCalledValue(call)))
    return false;
  Value callee = callee_of(call);
  if (!callee || !LLVMIsDeclaration(callee))
    return true;
  const char *name = name_of(callee);
  for (size_t i = 0; i < COUNT(leaves); i++)
    if (starts_with(name, leaves[i]))
      return false;
  if (starts_with(name, "llvm.coro.await") || starts_with(name, "llvm.coro.resume") ||
      starts_with(name, "llvm.coro.destroy"))
    return true;
  return !LLVMGetIntrinsicID(callee) && strcmp(name, "sqrtf") != 0 &&
         !(starts_with(name, "_ZSt") && strstr(name, "__throw_")) &&
         identify_call(job, call)->kind == CALLEE_ORDINARY;
}

Value generation_address(Job *job) {
  const size_t pointers = offsetof(fpn_unit, count) / sizeof(void *);
  return build_offset(job, LLVMGetNamedGlobal(job->module, UNIT_NAME),
                      pointers * job->target.pointer_bits / 8 + offsetof(fpn_unit, generation) -
                          offsetof(fpn_unit, count));
}

static Value load_ruling(Job *job, Value scope, size_t member) {
  return LLVMBuildLoad2(job->builder, job->i64, build_offset(job, scope, member), "");
}

// The outer scope, if its ruling is greater than the function's own `bar`.
static Value lower_choice(Job *job, Value call, size_t outer_member, size_t bar) {
  Value scope = LLVMGetOperand(call, LINK_SCOPE), outer = LLVMGetOperand(call, LINK_OUTER);
  Value own = load_ruling(job, scope, bar), outers = load_ruling(job, outer, outer_member);
  return LLVMBuildSelect(job->builder, LLVMBuildICmp(job->builder, LLVMIntUGE, outers, own, ""),
                         outer, scope, "");
}

static Value lower_format(Job *job, Value call) {
  Builder builder = job->builder;
  Value own = load_ruling(job, LLVMGetOperand(call, FORMAT_OWNER), offsetof(fpn_scope, own));
  Value tree = load_ruling(job, LLVMGetOperand(call, FORMAT_ROOT), offsetof(fpn_scope, tree));
  Value last = build_simple_intrinsic(builder, "llvm.umax", VALUES(own, tree));
  return LLVMBuildSelect(builder, LLVMBuildIsNull(builder, last, ""),
                         LLVMGetOperand(call, FORMAT_SETTING),
                         LLVMBuildTrunc(builder, last, job->i32, ""), "");
}

static Value lower_placeholder(Job *job, Value call) {
  LLVMPositionBuilderBefore(job->builder, call);
  switch (placeholder_of(call)) {
  case PLACE_OWNER:
    return lower_choice(job, call, offsetof(fpn_scope, own), offsetof(fpn_scope, bar));
  case PLACE_ROOT:
    return lower_choice(job, call, offsetof(fpn_scope, tree), offsetof(fpn_scope, tree));
  case PLACE_FORMAT: return lower_format(job, call);
  case PLACE_THREAD: {
    Value variable = runtime_symbol(job, RUNTIME_SYSTEM, "fpn_thread_state");
    LLVMSetThreadLocal(variable, true);
    return build_cached_pointer(job, variable, "fpn_find_thread_state", NULL, 0, call);
  }
  default:
    for (unsigned i = 0; i < 2; i++)
      LLVMBuildStore(job->builder, LLVMGetOperand(call, i + 1),
                     build_offset(job, LLVMGetOperand(call, 0), i * job->target.pointer_bits / 8));
    return NULL;
  }
}

void lower_placeholders(Job *job, Needs *needs) {
  // A file without arithmetic may still be the root of a tree, or ask for its format.
  if (LLVMGetNamedGlobal(job->module, UNIT_NAME)) {
    needs->arithmetic = true;
    needs->dynamic = fpn_is_dynamic(job->spec.format) ? job->spec.format : needs->dynamic;
  }
  for (Placeholder kind = 0; kind < PLACE_COUNT; kind++) {
    Value function = LLVMGetNamedFunction(job->module, job_text(job, PREFIX "%s", names[kind]));
    while (function && LLVMGetFirstUse(function)) {
      Value call = LLVMGetUser(LLVMGetFirstUse(function));
      replace_instruction(call, lower_placeholder(job, call));
    }
    if (function)
      LLVMDeleteFunction(function);
  }
}
