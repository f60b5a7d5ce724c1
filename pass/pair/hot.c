// The hot forms of steps and their checks, in a region or in a function of their own.
#include "pair/routines.h"

#include "expand/template.h"
#include "support/build.h"

#include <string.h>

typedef struct {
  Job *job;
  const Step *step;
  Value *arguments;
  unsigned count;
  Region *region; // NULL in a function of its own
  Block cold;
  Value holds; // there, for the lanes of a vector
} HotPath;

// A processor leaves at the first test that fails, for less than it costs to join the outcomes.
// Vectors and GPUs have masks for that.
static bool branches_are_cheap(const HotPath *path) {
  return path->job->target.system != SYSTEM_DEVICE && !lanes_of(LLVMTypeOf(path->arguments[0]));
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
static void leave_unless(Job *job, Value condition, Block otherwise) {
  Block next = add_next_block(job);
  branch_on(job, condition, next, otherwise, true);
  LLVMPositionBuilderAtEnd(job->builder, next);
}

static Block add_last_block(Job *job) {
  return LLVMAppendBasicBlockInContext(
      job->context, LLVMGetBasicBlockParent(LLVMGetInsertBlock(job->builder)), "");
}

static Block cold_path(HotPath *path) {
  if (!path->cold)
    path->cold = path->region ? region_cold_path(path->region) : add_last_block(path->job);
  return path->cold;
}

static void require(HotPath *path, Value condition) {
  if (is_true(condition))
    return;
  if (branches_are_cheap(path))
    leave_unless(path->job, condition, cold_path(path));
  else if (path->region)
    region_require(path->region, condition);
  else
    path->holds =
        path->holds ? LLVMBuildAnd(path->job->builder, path->holds, condition, "") : condition;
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
static Doubt enter_doubt_unless(HotPath *path, Value sure) {
  Job *job = path->job;
  Block side = add_last_block(job);
  leave_unless(job, sure, side);
  const Doubt doubt = {{LLVMGetInsertBlock(job->builder)}};
  LLVMPositionBuilderAtEnd(job->builder, side);
  return doubt;
}

// Leaves the builder where the two paths meet.
static void leave_doubt(HotPath *path, Doubt *doubt, Value holds) {
  Builder builder = path->job->builder;
  require(path, holds);
  doubt->ends[1] = LLVMGetInsertBlock(builder);
  LLVMPositionBuilderAtEnd(builder, doubt->ends[0]);
  Block next = add_next_block(path->job);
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
static Value resolve_doubt(HotPath *path, Attempt *first, bool is_quick) {
  Job *job = path->job;
  const fpn_format format = path->step->format;
  Value sure = build_check(job, first, "_surely_holds");
  if (is_true(sure))
    return first->result;
  Doubt doubt = enter_doubt_unless(path, sure);
  Attempt second = *first;
  if (is_quick)
    attempt_form(job, &second, hot_form(job, format, second.name));
  leave_doubt(path, &doubt,
              is_fast(format) ? const_int(job->i1, 1) : build_check(job, &second, "_holds"));
  Value parts[2] = {0};
  for (unsigned i = first->operands; i < first->count; i++)
    parts[i - first->operands] = merged(job->builder, &doubt, first->values[i], second.values[i]);
  return parts[1] ? build_struct(job->builder, parts, COUNT(parts)) : parts[0];
}

static Value build_hot_routine(HotPath *path) {
  Job *job = path->job;
  const fpn_format format = path->step->format;
  Attempt attempt = {.name = routine_of(job, path->step), .operands = path->count};
  memcpy((void *)attempt.values, (const void *)path->arguments, path->count * sizeof(Value));
  negate_arguments(job, path->step, FPN_FLOAT_FLOAT_FAST_FORMAT, attempt.values);
  const bool branches = branches_are_cheap(path);
  const char *quick = branches ? form_named(job, attempt.name, "_quick") : NULL;
  attempt_form(job, &attempt, quick ? quick : hot_form(job, format, attempt.name));
  if (quick || (branches && !is_fast(format) && form_named(job, attempt.name, "_surely_holds")))
    return resolve_doubt(path, &attempt, quick);
  if (!is_fast(format))
    require(path, build_check(job, &attempt, "_holds"));
  return attempt.result;
}

static Value build_hot_step(HotPath *path) {
  Job *job = path->job;
  if (path->step->kind == STEP_ROUTINE)
    return build_hot_routine(path);
  Value holds, result = build_hot_comparison(job, path->step, path->arguments, &holds);
  if (!branches_are_cheap(path) || !may_compare_twins(job, path->step, path->arguments)) {
    require(path, holds);
    return result;
  }
  Doubt doubt = enter_doubt_unless(path, holds);
  Value for_twins = build_twin_comparison(job, path->step, path->arguments, &holds);
  leave_doubt(path, &doubt, holds);
  return merged(job->builder, &doubt, result, for_twins);
}

// Integers cannot give a pair that is not plain.
static bool may_leave_range(const HotPath *path, Value result) {
  return !is_fast(path->step->format) && is_pair(LLVMTypeOf(result)) &&
         scalar_of(LLVMTypeOf(path->arguments[0])) != path->job->i32;
}

static void require_plain(HotPath *path, Form pair) {
  const char *test = lanes_of(LLVMTypeOf(pair.parts[0])) ? "fpn_lane_is_plain" : "fpn_is_plain";
  require(path, instantiate(path->job, RUNTIME_PAIR, test, pair.parts, COUNT(pair.parts)));
}

// A hi that is not finite spreads to the next result or fails its check. So only the pairs that no
// later step of the region takes need a test of their own.
void build_pair_hot_path(Region *region) {
  Job *job = region->job;
  HotPath path = {.job = job, .arguments = region->arguments, .region = region};
  LOCAL_LIST results = {0};
  LOCAL_MAP taken = {0};
  while (region_next(region)) {
    path.step = region->step;
    path.count = region->count;
    for (unsigned i = 0; i < region->count; i++)
      set_add(&taken, region->arguments[i]);
    Value result = build_hot_step(&path);
    region_define(region, result);
    if (!may_leave_range(&path, result))
      continue;
    list_add(&results, result);
    // A float becomes its pair's hi, and the step that did that has not tested it.
    map_put(&taken, form_of_result(job, result).parts[0], NULL);
  }
  FOR_EACH (Value, result, &results) {
    const Form pair = form_of_result(job, result);
    if (LLVMIsAConstant(pair.parts[0]) || !map_get(&taken, pair.parts[0]))
      require_plain(&path, pair);
  }
}

Value build_hot_body(Job *job, const Step *step, Value *parameters, unsigned count) {
  Builder builder = job->builder;
  HotPath path = {.job = job, .step = step, .arguments = parameters, .count = count};
  Value result = build_hot_step(&path);
  if (may_leave_range(&path, result))
    require_plain(&path, form_of_result(job, result));
  // A lane that the program does not use may be poison, and must not spoil the others.
  if (path.holds) {
    Value faults = LLVMBuildFreeze(builder, LLVMBuildNot(builder, path.holds, ""), "");
    leave_unless(job, LLVMBuildNot(builder, build_any(builder, faults), ""), cold_path(&path));
  }
  if (!path.cold)
    return result;
  LLVMBuildRet(builder, result);
  LLVMPositionBuilderAtEnd(builder, path.cold);
  return step->build_body(job, step, parameters, count);
}
