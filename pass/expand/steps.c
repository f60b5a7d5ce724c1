#include "expand/steps.h"

#include "support/markers.h"
#include "support/runtime.h"

#include <inttypes.h>

// They decide how vectors are passed, so caller and callee must agree on them.
static const char *const processor_attributes[] = {
    "target-cpu", "target-features", "min-legal-vector-width", "prefer-vector-width", "tune-cpu"};

// Raise it when a step's type or convention changes: one program may mix files of two releases.
enum { STEPS_REVISION = 1 };

// Steps of one name are interchangeable, across files too, if this text is the same: a hash (FNV-1a)
// of what decides their calling convention.
static const char *convention_of(Job *job, Value caller) {
  if (!map_get2(&job->steps, caller, job)) {
    uint64_t hash = 0xcbf29ce484222325 + 2 * (uint64_t)STEPS_REVISION + job->options->optimizing;
    for (size_t i = 0; i < COUNT(processor_attributes); i++) {
      const char *value = string_attribute(caller, processor_attributes[i]);
      for (const char *c = job_text(job, "%s;", value ? value : ""); *c; c++)
        hash = (hash ^ (unsigned char)*c) * 0x100000001b3;
    }
    map_put2(&job->steps, caller, job, job_text(job, "%" PRIx64, hash));
  }
  return map_get2(&job->steps, caller, job);
}

static Value define(Job *job, const Step *step, const char *name, Type type, Value caller) {
  Value function = LLVMAddFunction(job->module, name, type);
  LLVMSetLinkage(function, LLVMInternalLinkage);
  describe_effects(function, step->pure);
  add_attribute(function, "noinline", 0);
  set_string_attribute(function, DONE_ATTRIBUTE, "");
  for (size_t i = 0; i < COUNT(processor_attributes); i++)
    if (string_attribute(caller, processor_attributes[i]))
      set_string_attribute(function, processor_attributes[i],
                           string_attribute(caller, processor_attributes[i]));

  Builder callers = job->builder;
  job->builder = LLVMCreateBuilderInContext(job->context);
  LLVMPositionBuilderAtEnd(job->builder, LLVMAppendBasicBlockInContext(job->context, function, ""));
  Value parameters[MOST_STEP_ARGUMENTS] = {0};
  LLVMGetParams(function, parameters);
  LLVMBuildRet(job->builder, step->build_body(job, step, parameters, LLVMCountParams(function)));
  LLVMDisposeBuilder(job->builder);
  job->builder = callers;

  map_put(&job->steps, function, job_copy(job, step, sizeof *step));
  return function;
}

Value build_step(Job *job, const Step *step, Type result, Value *arguments, unsigned count) {
  Value caller = LLVMGetBasicBlockParent(LLVMGetInsertBlock(job->builder));
  const char *name = job_text(
      job, "__fpn_step.%s.%s.x%u%s.%s", step->name, fpn_format_name(step->format).text,
      lanes_of(LLVMTypeOf(arguments[0])), step->pure ? "" : ".ordered", convention_of(job, caller));
  void *key = job_key(job, name);
  if (!map_get(&job->steps, key)) {
    Type parameters[MOST_STEP_ARGUMENTS];
    for (unsigned i = 0; i < count; i++)
      parameters[i] = LLVMTypeOf(arguments[i]);
    map_put(&job->steps, key,
            define(job, step, name, LLVMFunctionType(result, parameters, count, false), caller));
  }
  return build_call(job->builder, map_get(&job->steps, key), arguments, count);
}

Value word_of_step(Value call) {
  return LLVMGetOperand(call, LLVMGetNumArgOperands(call) - 1);
}

const Step *step_of(Job *job, Value value) {
  return callee_of(value) ? map_get(&job->steps, callee_of(value)) : NULL;
}

void pin_steps(Job *job) {
  FOR_EACH_FUNCTION (function, job->module)
    if (map_get(&job->steps, function))
      remove_attribute(function, LLVMAttributeFunctionIndex, "speculatable");
}

// A call that clobbers the vector registers makes the hot path keep its values in memory.
static void preserve_registers(Job *job, Value function) {
  LLVMSetFunctionCallConv(function, LLVMPreserveAllCallConv);
  FOR_EACH_USE (use, function)
    LLVMSetInstructionCallConv(LLVMGetUser(use), LLVMPreserveAllCallConv);
  // That instruction, before a return, would clear half of each restored register.
  if (job->target.arch == ARCH_X86 && has_feature(function, "avx"))
    set_string_attribute(
        function, "target-features",
        job_text(job, "%s,-vzeroupper", string_attribute(function, "target-features")));
}

void finish_steps(Job *job) {
  LOCAL_LIST functions = {0};
  FOR_EACH_FUNCTION (function, job->module)
    if (map_get(&job->steps, function))
      list_add(&functions, function);
  FOR_EACH (Value, function, &functions)
    if (LLVMGetFirstUse(function)) {
      remove_attribute(function, LLVMAttributeFunctionIndex, "memory");
      const Step *step = map_get(&job->steps, function);
      if (job->target.has_simd && job->options->optimizing &&
          (step->build_hot_path || step->keeps_registers))
        preserve_registers(job, function);
      host_run_passes(job->host, function, "early-cse,dce");
      if (job->target.has_comdat) {
        share_definition(job, function);
        LLVMSetVisibility(function, LLVMHiddenVisibility);
      }
    } else {
      LLVMDeleteFunction(function);
    }
  map_free(&job->steps);
}

Value call_runtime_by_lane(Job *job, RuntimePart part, const char *name, Value *arguments,
                           unsigned count) {
  Builder builder = job->builder;
  const unsigned lanes = lanes_of(LLVMTypeOf(arguments[0]));
  if (!lanes)
    return call_runtime(job, part, name, arguments, count);
  Value results[2] = {0};
  unsigned members = 0;
  for (unsigned lane = 0; lane < lanes; lane++) {
    Value scalars[MOST_STEP_ARGUMENTS];
    for (unsigned i = 0; i < count; i++)
      scalars[i] = build_lane(builder, arguments[i], lane);
    Value result = call_runtime(job, part, name, scalars, count);
    members = LLVMGetTypeKind(LLVMTypeOf(result)) == LLVMStructTypeKind ? COUNT(results) : 1;
    for (unsigned i = 0; i < members; i++) {
      Value member = members > 1 ? build_member(builder, result, i) : result;
      Value earlier = lane ? results[i] : LLVMGetPoison(with_lanes(LLVMTypeOf(member), lanes));
      results[i] = build_with_lane(builder, earlier, lane, member);
    }
  }
  return members > 1 ? build_struct(builder, results, members) : results[0];
}
