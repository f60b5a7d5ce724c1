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
  if (opcode_of(result) == LLVMCall)
    LLVMSetTailCall(result, true);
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

// A branch for each test in `condition`: a small processor pays more to turn one into a number.
// NOLINTNEXTLINE(misc-no-recursion): as deep as a check of the runtime
static void branch_on(Job *job, Value condition, Block yes, Block no, bool is_likely) {
  Builder builder = job->builder;
  const LLVMOpcode opcode = opcode_of(condition);
  if (opcode != LLVMAnd && opcode != LLVMOr) {
    condition = LLVMBuildFreeze(builder, condition, "");
    if (is_likely)
      build_likely_branch(builder, condition, yes, no);
    else
      LLVMBuildCondBr(builder, condition, yes, no);
    return;
  }
  Block second = add_next_block(job);
  if (opcode == LLVMAnd)
    branch_on(job, LLVMGetOperand(condition, 1), second, no, is_likely);
  else
    branch_on(job, LLVMGetOperand(condition, 1), yes, second, false);
  LLVMPositionBuilderAtEnd(builder, second);
  branch_on(job, LLVMGetOperand(condition, 0), yes, no, is_likely);
}

// Goes on in a new block if the condition holds.
static void leave_unless(Region *region, Value condition, Block otherwise) {
  Block next = add_next_block(region->job);
  branch_on(region->job, condition, next, otherwise, true);
  LLVMPositionBuilderAtEnd(region->job->builder, next);
}

static void require(Region *region, Value condition) {
  if (branches_are_cheap(region) && !is_true(condition))
    leave_unless(region, condition, region_cold_path(region));
  else
    region_require(region, condition);
}

// One form of a routine at work: its operands, and then the parts of its result.
typedef struct {
  const char *name;
  Value values[MOST_STEP_ARGUMENTS + 2], result;
  unsigned operands, count;
} Attempt;

static void attempt_form(Job *job, Attempt *attempt, const char *form) {
  attempt->result = instantiate(job, RUNTIME_PAIR, form, attempt->values, attempt->operands);
  attempt->count = attempt->operands;
  if (!is_pair(LLVMTypeOf(attempt->result)))
    attempt->values[attempt->count++] = attempt->result;
  else
    for (unsigned part = 0; part < 2; part++)
      attempt->values[attempt->count++] = build_member(job->builder, attempt->result, part);
}

// True where the routine has no such check.
static Value build_check(Job *job, Attempt *attempt, const char *suffix) {
  const char *check = form_named(job, attempt->name, suffix);
  return check ? instantiate(job, RUNTIME_PAIR, check, attempt->values, attempt->count)
               : const_int(job->i1, 1);
}

// A side path, for what a short check leaves in doubt.
typedef struct {
  Block ends[2]; // of the main path and of this one
} Doubt;

// Leaves the builder on the side path.
static Doubt enter_doubt_unless(Region *region, Value sure) {
  Job *job = region->job;
  Block side = LLVMAppendBasicBlockInContext(job->context, region->function, "");
  leave_unless(region, sure, side);
  const Doubt doubt = {{LLVMGetInsertBlock(job->builder)}};
  LLVMPositionBuilderAtEnd(job->builder, side);
  return doubt;
}

// Leaves the builder where the two paths meet.
static void leave_doubt(Region *region, Doubt *doubt, Value holds) {
  Builder builder = region->job->builder;
  require(region, holds);
  doubt->ends[1] = LLVMGetInsertBlock(builder);
  LLVMPositionBuilderAtEnd(builder, doubt->ends[0]);
  Block next = add_next_block(region->job);
  for (size_t i = 0; i < COUNT(doubt->ends); i++) {
    LLVMPositionBuilderAtEnd(builder, doubt->ends[i]);
    LLVMBuildBr(builder, next);
  }
  LLVMPositionBuilderAtEnd(builder, next);
}

static Value merged(Builder builder, Doubt *doubt, Value if_sure, Value otherwise) {
  if (if_sure == otherwise)
    return if_sure;
  Value phi = LLVMBuildPhi(builder, LLVMTypeOf(if_sure), "");
  add_incoming(phi, if_sure, doubt->ends[0]);
  add_incoming(phi, otherwise, doubt->ends[1]);
  return phi;
}

// `first` is right if its short check passes. Otherwise the hot form and its check decide.
static Value resolve_doubt(Region *region, Attempt *first, bool is_quick) {
  Job *job = region->job;
  const fpn_format format = region->step->format;
  Value sure = build_check(job, first, "_surely_holds");
  if (is_true(sure))
    return first->result;
  Doubt doubt = enter_doubt_unless(region, sure);
  Attempt second = *first;
  if (is_quick)
    attempt_form(job, &second, hot_form(job, format, second.name));
  leave_doubt(region, &doubt,
              is_fast(format) ? const_int(job->i1, 1) : build_check(job, &second, "_holds"));
  Value parts[2] = {0};
  for (unsigned i = first->operands; i < first->count; i++)
    parts[i - first->operands] = merged(job->builder, &doubt, first->values[i], second.values[i]);
  return parts[1] ? build_struct(job->builder, parts, COUNT(parts)) : parts[0];
}

static Value build_hot_routine(Region *region) {
  Job *job = region->job;
  const fpn_format format = region->step->format;
  Attempt attempt = {.name = routine_of(job, region->step), .operands = region->count};
  memcpy((void *)attempt.values, (const void *)region->arguments, region->count * sizeof(Value));
  negate_arguments(job, region->step, FPN_FLOAT_FLOAT_FAST_FORMAT, attempt.values);
  const bool branches = branches_are_cheap(region);
  const char *quick = branches ? form_named(job, attempt.name, "_quick") : NULL;
  attempt_form(job, &attempt, quick ? quick : hot_form(job, format, attempt.name));
  if (quick || (branches && !is_fast(format) && form_named(job, attempt.name, "_surely_holds")))
    return resolve_doubt(region, &attempt, quick);
  if (!is_fast(format))
    require(region, build_check(job, &attempt, "_holds"));
  return attempt.result;
}

static Value build_hot_step(Region *region) {
  Job *job = region->job;
  if (region->step->kind == STEP_ROUTINE)
    return build_hot_routine(region);
  Value holds, result = build_hot_comparison(region, &holds);
  if (!branches_are_cheap(region) || !may_compare_twins(region)) {
    require(region, holds);
    return result;
  }
  Doubt doubt = enter_doubt_unless(region, holds);
  Value for_twins = build_twin_comparison(region, &holds);
  leave_doubt(region, &doubt, holds);
  return merged(job->builder, &doubt, result, for_twins);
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
