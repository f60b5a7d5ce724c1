#include "expand/regions.h"

#include "expand/fp64.h"
#include "expand/plans.h"
#include "expand/shortcuts.h"
#include "expand/strict.h"
#include "support/build.h"

#include <llvm-c/DebugInfo.h>

static Value mapped(const Map *copies, Value value) {
  return map_get(copies, value) ? map_get(copies, value) : value;
}

static Value copy_member(Builder builder, Value member, const Map *copies) {
  LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(member));
  if (opcode_of(member) == LLVMExtractValue && LLVMGetNumIndices(member) == 1)
    return build_member(builder, mapped(copies, LLVMGetOperand(member, 0)),
                        *LLVMGetIndices(member));
  Value copy = build_copy(builder, member);
  for (int i = 0; i < LLVMGetNumOperands(copy); i++)
    LLVMSetOperand(copy, i, mapped(copies, LLVMGetOperand(copy, i)));
  return copy;
}

bool region_next(Region *region) {
  Builder builder = region->job->builder;
  while (region->next < region->members.count) {
    Value member = region->members.items[region->next++];
    if (!has_hot_path(region->job, member)) {
      map_put(&region->hot, member, copy_member(builder, member, &region->hot));
      continue;
    }
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(member));
    region->call = member;
    region->step = step_of(region->job, member);
    region->count = LLVMGetNumArgOperands(member);
    for (unsigned i = 0; i < region->count; i++)
      region->arguments[i] = kept_from_folding(region->job, region->function,
                                               mapped(&region->hot, LLVMGetOperand(member, i)));
    return true;
  }
  return false;
}

void region_define(Region *region, Value result) {
  map_put(&region->hot, region->call, result);
}

void region_reject(Region *region, Value fault) {
  Builder builder = region->job->builder;
  if (LLVMIsNull(fault))
    return;
  if (region->fault && LLVMTypeOf(region->fault) != LLVMTypeOf(fault)) {
    region->fault = build_any(builder, region->fault);
    fault = build_any(builder, fault);
  }
  region->fault = region->fault ? LLVMBuildOr(builder, region->fault, fault, "") : fault;
}

// A lane that the program does not use may be poison, and must not spoil the others.
void region_require(Region *region, Value condition) {
  Builder builder = region->job->builder;
  if (!is_true(condition))
    region_reject(region, LLVMBuildFreeze(builder, LLVMBuildNot(builder, condition, ""), ""));
}

Block region_cold_path(Region *region) {
  if (!region->cold)
    region->cold = LLVMAppendBasicBlockInContext(region->job->context, region->function, "");
  return region->cold;
}

// A way through a region other than the hot one.
typedef struct {
  Block block;
  Map copies;
} Path;

static Value inline_step(Job *job, Value call, const Map *copies) {
  Value arguments[MOST_STEP_ARGUMENTS];
  const unsigned count = LLVMGetNumArgOperands(call);
  for (unsigned i = 0; i < count; i++)
    arguments[i] = mapped(copies, LLVMGetOperand(call, i));
  LLVMSetCurrentDebugLocation2(job->builder, LLVMInstructionGetDebugLoc(call));
  return step_of(job, call)->build_body(job, step_of(job, call), arguments, count);
}

static void build_cold_path(Region *region, Path *path, bool inlines, Block after) {
  Builder builder = region->job->builder;
  LLVMPositionBuilderAtEnd(builder, path->block);
  FOR_EACH (Value, member, &region->members) {
    Value copy = inlines && step_of(region->job, member)
                     ? inline_step(region->job, member, &path->copies)
                     : copy_member(builder, member, &path->copies);
    // Or the optimiser would reuse the hot path's load.
    if (opcode_of(copy) == LLVMLoad && !uses_any(member, &path->copies))
      LLVMSetVolatile(copy, true);
    map_put(&path->copies, member, copy);
  }
  path->block = LLVMGetInsertBlock(builder);
  LLVMBuildBr(builder, after);
}

// A path that is taken instead of the hot one if `condition` holds. Leaves the builder where the hot
// one goes.
static Path build_shortcut(Region *region, Value condition, bool is_rare, Block after,
                           Value (*build_result)(Region *region)) {
  Job *job = region->job;
  Block hot = add_next_block(job);
  Path path = {.block = LLVMAppendBasicBlockInContext(job->context, region->function, "")};
  if (is_rare)
    build_likely_branch(job->builder, LLVMBuildNot(job->builder, condition, ""), hot, path.block);
  else
    LLVMBuildCondBr(job->builder, condition, path.block, hot);
  LLVMPositionBuilderAtEnd(job->builder, path.block);
  while (region_next(region))
    region_define(region, build_result(region));
  LLVMBuildBr(job->builder, after);
  path.copies = region->hot;
  region->hot = (Map){0};
  region->next = 0;
  LLVMPositionBuilderAtEnd(job->builder, hot);
  return path;
}

static Value build_in_fp64(Region *region) {
  return region->step->build_in_fp64(region->job, region->step, region->arguments);
}

// From the back, so that a member's remaining uses are those outside the region.
static void replace_members(Region *region, const Path *paths, size_t count, Block after) {
  Builder builder = region->job->builder;
  for (Value member; (member = list_pop(&region->members));) {
    Value merged = NULL;
    if (LLVMGetFirstUse(member)) {
      LLVMPositionBuilder(builder, after, LLVMGetFirstInstruction(after));
      merged = LLVMBuildPhi(builder, LLVMTypeOf(member), "");
    }
    for (size_t i = 0; merged && i < count; i++)
      if (paths[i].block)
        add_incoming(merged, map_get(&paths[i].copies, member), paths[i].block);
    replace_instruction(member, merged);
  }
}

static void build_region(Job *job, Value function, const Plan *plan, const Map *rounding) {
  enum { HOT, COLD, FP64, ALL_NAN, PATH_COUNT };
  Builder builder = job->builder;
  Region region = {.job = job,
                   .function = function,
                   .steps = plan->steps,
                   .nesting = plan->nesting,
                   .members = plan->members};
  Value first = region.members.items[0], last = region.members.items[region.members.count - 1];
  Block after = host_split_before(LLVMGetNextInstruction(last));
  LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(LLVMGetInstructionParent(first)));
  LLVMPositionBuilderAtEnd(builder, LLVMGetInstructionParent(first));
  LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(first));

  Path paths[PATH_COUNT] = {0};
  const Step *step = step_of(job, first);
  if (step->build_in_fp64 && !map_get(rounding, LLVMGetInstructionParent(first)))
    paths[FP64] = build_shortcut(&region, build_is_fp64(job, first), false, after, build_in_fp64);
  Value carried = find_carried_operand(&region);
  if (carried)
    paths[ALL_NAN] =
        build_shortcut(&region, LLVMBuildFCmp(builder, LLVMRealUNO, carried, carried, ""), true,
                       after, build_from_nan);
  const bool inlines = inlines_cold_path(&region, plan);
  const bool is_patient = inlines || operand_lanes(first);
  const Patience patience = start_with_patience(&region, is_patient ? plan->preheader : NULL);
  step->build_hot_path(&region);
  note_success(&region, patience);
  paths[HOT] = (Path){LLVMGetInsertBlock(builder), region.hot};
  if (region.fault)
    build_likely_branch(builder, LLVMBuildNot(builder, build_any(builder, region.fault), ""), after,
                        region_cold_path(&region));
  else
    LLVMBuildBr(builder, after);
  paths[COLD].block = note_failure(&region, patience);
  if (paths[COLD].block)
    build_cold_path(&region, &paths[COLD], inlines, after);

  replace_members(&region, paths, COUNT(paths), after);
  list_free(&region.members);
  map_free(&region.spreads);
  for (size_t i = 0; i < COUNT(paths); i++)
    map_free(&paths[i].copies);
}

// Steps that stay calls may fill one huge block, over which the back end takes quadratic time. It
// joins blocks again unless their address has been taken.
static void break_up_long_blocks(Value function) {
  enum { HUGE_FUNCTION = 10000, LONGEST_BLOCK = 1000 };
  LOCAL_LIST cuts = {0};
  size_t size = 0;
  FOR_EACH_BLOCK (block, function) {
    size_t length = 0;
    FOR_EACH_INSTRUCTION (instruction, block) {
      size++;
      if (++length >= LONGEST_BLOCK && opcode_of(instruction) == LLVMCall) {
        list_add(&cuts, instruction);
        length = 0;
      }
    }
  }
  for (Value cut; size > HUGE_FUNCTION && (cut = list_pop(&cuts));)
    LLVMBlockAddress(function, host_split_before(cut));
}

void build_regions(Job *job, Value function) {
  LOCAL_LIST plans = {0};
  LOCAL_MAP rounding = {0};
  copy_loops_for_fp64(job, function, &rounding);
  plan_regions(job, function, &plans);
  // From the back, so that splitting a block does not move the same instructions again and again.
  for (const Plan *plan; (plan = list_pop(&plans));)
    if (plan->members.count)
      build_region(job, function, plan, &rounding);
  if (job->target.has_simd)
    break_up_long_blocks(function);
}
