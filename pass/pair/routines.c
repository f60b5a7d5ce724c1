// Steps made of the pair routines, in the forms that runtime/pair/pair.h describes.
#include "pair/lower.h"

#include "expand/template.h"
#include "support/runtime.h"

#include <string.h>

// A step's name is its routine's, then a dot and its variant.
static const char *routine_of(Job *job, const Step *step) {
  return job_text(job, "%.*s", (int)strcspn(step->name, "."), step->name);
}

// The full name of one form of a routine, or NULL if it has no such form.
static const char *form_named(Job *job, const char *name, const char *suffix) {
  const char *full = job_text(job, "fpn_%s%s", name, suffix);
  return runtime_definition(job, RUNTIME_PAIR, full) ? full : NULL;
}

static const char *hot_form(Job *job, fpn_format format, const char *name) {
  const char *fast = is_fast(format) ? form_named(job, name, "_fast") : NULL;
  return fast ? fast : form_named(job, name, "_hot");
}

static bool is_pair(Type type) {
  return LLVMGetTypeKind(type) == LLVMStructTypeKind;
}

Form form_of_result(Job *job, Value result) {
  Value hi = build_member(job->builder, result, 0);
  return (Form){{hi, build_member(job->builder, result, 1)}};
}

Value build_routine(Job *job, fpn_format format, const char *name, Value *arguments,
                    unsigned count) {
  if (is_fast(format) && hot_form(job, format, name))
    return instantiate(job, RUNTIME_PAIR, hot_form(job, format, name), arguments, count);
  Value result =
      call_runtime_by_lane(job, RUNTIME_PAIR, form_named(job, name, ""), arguments, count);
  if (!is_fast(format) || !is_pair(LLVMTypeOf(result)))
    return result;
  Form pair = form_of_result(job, result);
  return call_runtime_by_lane(job, RUNTIME_PAIR, "fpn_unbox", pair.parts, COUNT(pair.parts));
}

// `format` says whether the pairs may be boxes that must survive.
static void negate_arguments(Job *job, const Step *step, fpn_format format, Value *arguments) {
  for (unsigned i = 0; step->variant >> i; i++)
    if (step->variant >> i & 1) {
      const Form pair = change_pair_sign(job, &(Domain){.format = format},
                                         (Form){{arguments[i], arguments[i + 1]}}, false);
      memcpy((void *)&arguments[i], (const void *)pair.parts, sizeof pair.parts);
    }
}

static Value build_body(Job *job, const Step *step, Value *parameters, unsigned count) {
  negate_arguments(job, step, step->format, parameters);
  return build_routine(job, step->format, routine_of(job, step), parameters, count);
}

Value call_routine(Job *job, fpn_format format, const char *name, unsigned negated,
                   Value *arguments, unsigned count) {
  const Step step = {.name = job_text(job, "%s.%u", name, negated),
                     .kind = STEP_ROUTINE,
                     .variant = negated,
                     .format = format,
                     .pure = true,
                     .build_body = build_body,
                     .build_hot_path = hot_form(job, format, name) ? build_pair_hot_path : NULL};
  Value routine = runtime_definition(job, RUNTIME_PAIR, form_named(job, name, ""));
  Type result = LLVMGetReturnType(LLVMGlobalGetValueType(routine));
  Type half = shaped_like(job->f32, arguments[0]);
  result = is_pair(result) ? LLVMStructTypeInContext(job->context, TYPES(half, half), false)
                           : shaped_like(result, arguments[0]);
  return build_step(job, &step, result, arguments, count);
}

// A processor leaves at the first test that fails, for less than it costs to join the outcomes.
// Vectors and GPUs have masks for that.
static bool branches_are_cheap(const Region *region) {
  return region->job->target.system != SYSTEM_DEVICE && !lanes_of(LLVMTypeOf(region->arguments[0]));
}

static Block add_next_block(Job *job) {
  Block block = LLVMCreateBasicBlockInContext(job->context, "");
  LLVMInsertExistingBasicBlockAfterInsertBlock(job->builder, block);
  return block;
}

static void leave_unless(Region *region, Value condition, Block next) {
  Builder builder = region->job->builder;
  build_likely_branch(builder, LLVMBuildFreeze(builder, condition, ""), next,
                      region_cold_path(region));
  LLVMPositionBuilderAtEnd(builder, next);
}

static void require(Region *region, Value condition) {
  if (branches_are_cheap(region) && !is_true(condition))
    leave_unless(region, condition, add_next_block(region->job));
  else
    region_require(region, condition);
}

// `values` are the operands and then the result.
static void check_routine(Region *region, const char *name, Value *values, unsigned count) {
  Job *job = region->job;
  const char *holds = form_named(job, name, "_holds"),
             *surely = form_named(job, name, "_surely_holds");
  if (!holds)
    return;
  if (!surely || !branches_are_cheap(region)) {
    require(region, instantiate(job, RUNTIME_PAIR, holds, values, count));
    return;
  }
  Value sure = instantiate(job, RUNTIME_PAIR, surely, values, count);
  if (is_true(sure))
    return;
  Block next = add_next_block(job);
  Block doubt = LLVMAppendBasicBlockInContext(job->context, region->function, "");
  build_likely_branch(job->builder, LLVMBuildFreeze(job->builder, sure, ""), next, doubt);
  LLVMPositionBuilderAtEnd(job->builder, doubt);
  leave_unless(region, instantiate(job, RUNTIME_PAIR, holds, values, count), next);
}

static Value build_hot_routine(Region *region) {
  Job *job = region->job;
  const Step *step = region->step;
  const char *name = routine_of(job, step);
  Value values[MOST_STEP_ARGUMENTS + 2];
  unsigned count = region->count;
  memcpy((void *)values, (const void *)region->arguments, count * sizeof(Value));
  negate_arguments(job, step, FPN_FLOAT_FLOAT_FAST_FORMAT, values);
  Value result = instantiate(job, RUNTIME_PAIR, hot_form(job, step->format, name), values, count);
  if (is_fast(step->format))
    return result;
  if (is_pair(LLVMTypeOf(result))) {
    values[count++] = build_member(job->builder, result, 0);
    values[count++] = build_member(job->builder, result, 1);
  } else {
    values[count++] = result;
  }
  check_routine(region, name, values, count);
  return result;
}

static Value build_hot_step(Region *region) {
  if (region->step->kind == STEP_ROUTINE)
    return build_hot_routine(region);
  Value holds, result = build_hot_comparison(region, &holds);
  require(region, holds);
  return result;
}

// Integers cannot give a pair that is not plain.
static bool may_leave_range(const Region *region, Value result) {
  return !is_fast(region->step->format) && is_pair(LLVMTypeOf(result)) &&
         scalar_of(LLVMTypeOf(region->arguments[0])) != region->job->i32;
}

// A hi that is not finite spreads to the next result or fails its check. So only the pairs that no
// later step of the region takes need a test of their own.
void build_pair_hot_path(Region *region) {
  Job *job = region->job;
  LOCAL_LIST results = {0};
  LOCAL_MAP taken = {0};
  while (region_next(region)) {
    for (unsigned i = 0; i < region->count; i++)
      set_add(&taken, region->arguments[i]);
    Value result = build_hot_step(region);
    region_define(region, result);
    if (!may_leave_range(region, result))
      continue;
    list_add(&results, result);
    // A float becomes its pair's hi, and the step that did that has not tested it.
    map_put(&taken, form_of_result(job, result).parts[0], NULL);
  }
  FOR_EACH (Value, result, &results) {
    Form pair = form_of_result(job, result);
    if (LLVMIsAConstant(pair.parts[0]) || !map_get(&taken, pair.parts[0]))
      require(region,
              instantiate(job, RUNTIME_PAIR, "fpn_is_plain", pair.parts, COUNT(pair.parts)));
  }
}
