#include "expand/shortcuts.h"

#include "expand/forms.h"
#include "support/build.h"

// A longer region has enough other work to hide its recurrence.
enum { MOST_STEPS_IN_RECURRENCE = 16, MOST_INLINED_STEPS = 6 };
// The count is that of the failures in a row. Above the most, it runs down while the loop skips.
enum { MOST_FAILURES = 4, ITERATIONS_SKIPPED = 64 };

static bool is_scalar(const Region *region) {
  return !operand_lanes(region->members.items[0]);
}

static bool is_used_outside(Value member, const Map *members) {
  FOR_EACH_USE (use, member)
    if (!map_get(members, LLVMGetUser(use)))
      return true;
  return false;
}

// Fills region->spreads with what is a NaN if `phi` is. False if the region's results need any
// other step.
static bool spreads_everywhere(Region *region, Value phi, const Map *members) {
  LOCAL_MAP skipped = {0};
  map_free(&region->spreads);
  set_add(&region->spreads, phi);
  for (size_t i = 0; i < region->members.count; i++) {
    Value member = region->members.items[i];
    const bool is_step = step_of(region->job, member);
    if (uses_any(member, &region->spreads) &&
        (is_step || opcode_of(member) == LLVMExtractValue || changes_sign(member)))
      set_add(&region->spreads, member);
    else if (is_step || uses_any(member, &skipped))
      set_add(&skipped, member);
    if (map_get(&skipped, member) && is_used_outside(member, members))
      return false;
  }
  return true;
}

static bool is_carried(Value operand, const Map *members) {
  return opcode_of(operand) == LLVMPHI && has_double_type(operand) && uses_any(operand, members);
}

Value find_carried_operand(Region *region) {
  if (!is_scalar(region) || region->steps > MOST_STEPS_IN_RECURRENCE)
    return NULL;
  LOCAL_MAP members = {0};
  FOR_EACH (Value, member, &region->members) {
    if (step_of(region->job, member) && !step_of(region->job, member)->has_shortcuts)
      return NULL;
    set_add(&members, member);
  }
  FOR_EACH (Value, member, &region->members)
    for (int i = 0; step_of(region->job, member) && i < LLVMGetNumOperands(member); i++) {
      Value operand = LLVMGetOperand(member, i);
      if (is_carried(operand, &members) && spreads_everywhere(region, operand, &members))
        return operand;
    }
  map_free(&region->spreads);
  return NULL;
}

// Whether the loop does little but wait for the operand that find_carried_operand has found.
static bool is_tight_recurrence(Region *region) {
  FOR_EACH (Value, member, &region->members) {
    const Step *step = step_of(region->job, member);
    if (step && map_get(&region->spreads, member) &&
        (step->kind == FPN_MUL || step->kind == FPN_DIV))
      return true;
  }
  return false;
}

bool inlines_cold_path(Region *region, const Plan *plan) {
  const Step *step = step_of(region->job, region->members.items[0]);
  return step->has_shortcuts && fpn_arithmetic_of(step->format) != FPN_STOCHASTIC &&
         plan->preheader && plan->steps <= MOST_INLINED_STEPS && is_scalar(region) &&
         (plan->is_in_small_function || is_tight_recurrence(region));
}

Value build_from_nan(Region *region) {
  Builder builder = region->job->builder;
  Type type = LLVMTypeOf(region->call);
  for (unsigned i = 0; i < region->count; i++) {
    Value operand = LLVMGetOperand(region->call, i), nan = region->arguments[i];
    if (!map_get(&region->spreads, operand))
      continue;
    if (is_double(type))
      return nan;
    // The first operation makes it quiet.
    if (opcode_of(nan) == LLVMPHI || changes_sign(nan))
      nan = LLVMBuildFAdd(builder, nan, nan, "");
    return build_struct(builder, VALUES(nan, nan));
  }
  return LLVMGetPoison(type);
}

Patience start_with_patience(Region *region, Block preheader) {
  Job *job = region->job;
  Builder builder = job->builder;
  if (!preheader || !step_of(job, region->members.items[0])->has_shortcuts)
    return (Patience){0};
  Block start = LLVMGetInsertBlock(builder), hot = add_next_block(job);
  LLVMMetadataRef location = LLVMGetCurrentDebugLocation2(builder);
  Value variable = build_variable(builder, region->function, job->i32),
        one = const_int(job->i32, 1);
  LLVMPositionBuilderBefore(builder, LLVMGetBasicBlockTerminator(preheader));
  LLVMBuildStore(builder, const_int(job->i32, 0), variable);

  LLVMPositionBuilderAtEnd(builder, start);
  LLVMSetCurrentDebugLocation2(builder, location);
  Block skip = LLVMAppendBasicBlockInContext(job->context, region->function, "");
  const Patience patience = {variable, LLVMBuildLoad2(builder, job->i32, variable, ""),
                             LLVMAppendBasicBlockInContext(job->context, region->function, "")};
  build_likely_branch(
      builder,
      LLVMBuildICmp(builder, LLVMIntULE, patience.count, const_int(job->i32, MOST_FAILURES), ""),
      hot, skip);
  LLVMPositionBuilderAtEnd(builder, skip);
  LLVMBuildStore(builder, LLVMBuildSub(builder, patience.count, one, ""), variable);
  LLVMBuildBr(builder, patience.cold);
  LLVMPositionBuilderAtEnd(builder, hot);
  return patience;
}

void note_success(Region *region, Patience patience) {
  if (patience.variable)
    LLVMBuildStore(region->job->builder, const_int(region->job->i32, 0), patience.variable);
}

Block note_failure(Region *region, Patience patience) {
  if (!patience.variable)
    return region->cold;
  Job *job = region->job;
  Builder builder = job->builder;
  LLVMPositionBuilderAtEnd(builder, region_cold_path(region));
  Value gives_up =
      LLVMBuildICmp(builder, LLVMIntEQ, patience.count, const_int(job->i32, MOST_FAILURES), "");
  Value step = LLVMBuildSelect(builder, gives_up, const_int(job->i32, ITERATIONS_SKIPPED),
                               const_int(job->i32, 1), "");
  LLVMBuildStore(builder, LLVMBuildAdd(builder, patience.count, step, ""), patience.variable);
  LLVMBuildBr(builder, patience.cold);
  return patience.cold;
}
