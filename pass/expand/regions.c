#include "expand/regions.h"

#include "expand/fp64.h"
#include "expand/strict.h"

#include <llvm-c/DebugInfo.h>

// A longer region decides less often, but keeps its inputs in registers for longer and redoes more.
enum { MOST_STEPS = 48 };
// The back end's time grows faster than a function's number of branches. Beyond this, steps stay calls.
enum { MOST_HOT_STEPS_IN_FUNCTION = 2000 };
enum { FEWEST_STEPS_BESIDE_LOOPS = 12, HUGE_FUNCTION = 10000 };

// A region that has been found.
typedef struct {
  List members; // in order, of which the first is a step
  unsigned steps;
  Nesting nesting;
} Plan;

// A region while it is being found.
typedef struct {
  Job *job;
  List *plans;
  List members;  // steps, what depends on them, and loads
  Map is_member, is_tentative;
  size_t steps, certain; // the members up to the last step
} Gathering;

static bool has_hot_path(Job *job, Value instruction) {
  return step_of(job, instruction) && step_of(job, instruction)->build_hot_path;
}

static bool belong_together(Job *job, Value first, Value call) {
  const Step *a = step_of(job, first), *b = step_of(job, call);
  return a->build_hot_path == b->build_hot_path && a->format == b->format &&
         lanes_of(LLVMTypeOf(LLVMGetOperand(first, 0))) ==
             lanes_of(LLVMTypeOf(LLVMGetOperand(call, 0))) &&
         (!fpn_is_dynamic(a->format) || word_of_step(first) == word_of_step(call));
}

// What lies between the members and needs none of them moves ahead of the region.
static void close_region(Gathering *gathering) {
  List *members = &gathering->members;
  if (!members->count)
    return;
  members->count = gathering->certain;
  Value first = members->items[0], last = members->items[members->count - 1];
  for (Value instruction = first, next; instruction != last; instruction = next) {
    next = LLVMGetNextInstruction(instruction);
    if (!map_get(&gathering->is_member, instruction))
      move_before(gathering->job->builder, instruction, first);
  }
  const Plan plan = {*members, gathering->steps, host_nesting(gathering->job->host, first)};
  list_add(gathering->plans, job_copy(gathering->job, &plan, sizeof plan));
  map_free(&gathering->is_member);
  map_free(&gathering->is_tentative);
  *gathering = (Gathering){.job = gathering->job, .plans = gathering->plans};
}

static void add_member(Gathering *gathering, Value instruction, bool tentative) {
  list_add(&gathering->members, instruction);
  set_add(&gathering->is_member, instruction);
  if (tentative)
    set_add(&gathering->is_tentative, instruction);
}

static void gather_step(Gathering *gathering, Value call) {
  if (gathering->members.count &&
      (gathering->steps == MOST_STEPS ||
       !belong_together(gathering->job, gathering->members.items[0], call)))
    close_region(gathering);
  add_member(gathering, call, true);
  gathering->steps++;
  gathering->certain = gathering->members.count;
}

// Loading a value again on the cold path frees its register on the hot one.
static bool is_worth_reloading(Value instruction) {
  return opcode_of(instruction) == LLVMLoad && has_double_type(instruction);
}

// One that a GPU's threads run together must not be copied into a path that only some of them take.
static bool is_plain_intrinsic(Value callee) {
  return callee && LLVMGetIntrinsicID(callee) && !has_attribute(callee, "convergent");
}

static void gather(Gathering *gathering, Value instruction) {
  if (has_hot_path(gathering->job, instruction)) {
    gather_step(gathering, instruction);
    return;
  }
  if (!gathering->members.count)
    return;
  // A tentative value may be wrong, so it must not reach an address or a divisor.
  const bool tentative = uses_any(instruction, &gathering->is_tentative);
  const bool harmless =
      !tentative || (host_is_speculatable(instruction) && !step_of(gathering->job, instruction));
  if (!harmless || host_has_side_effects(instruction) || LLVMIsATerminatorInst(instruction) ||
      opcode_of(instruction) == LLVMAlloca ||
      (is_call(instruction) && !is_plain_intrinsic(callee_of(instruction)))) {
    close_region(gathering);
  } else if (uses_any(instruction, &gathering->is_member) || is_worth_reloading(instruction)) {
    add_member(gathering, instruction, tentative);
    if (opcode_of(instruction) == LLVMExtractValue && tentative)
      gathering->certain = gathering->members.count;
  }
}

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

static void build_cold_path(Region *region, Path *path, Block after) {
  Builder builder = region->job->builder;
  LLVMPositionBuilderAtEnd(builder, path->block);
  FOR_EACH (Value, member, &region->members) {
    Value copy = copy_member(builder, member, &path->copies);
    // Or the optimiser would reuse the hot path's load.
    if (opcode_of(copy) == LLVMLoad && !uses_any(member, &path->copies))
      LLVMSetVolatile(copy, true);
    map_put(&path->copies, member, copy);
  }
  LLVMBuildBr(builder, after);
}

// Leaves the builder where the hot path goes.
static void build_fp64_path(Region *region, Path *path, Block after) {
  Job *job = region->job;
  Block hot = LLVMInsertBasicBlockInContext(job->context, after, "");
  path->block = LLVMAppendBasicBlockInContext(job->context, region->function, "");
  LLVMBuildCondBr(job->builder, build_is_fp64(job, region->members.items[0]), path->block, hot);
  LLVMPositionBuilderAtEnd(job->builder, path->block);
  while (region_next(region))
    region_define(region, region->step->build_in_fp64(job, region->step, region->arguments));
  LLVMBuildBr(job->builder, after);
  path->copies = region->hot;
  region->hot = (Map){0};
  region->next = 0;
  LLVMPositionBuilderAtEnd(job->builder, hot);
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
  enum { HOT, COLD, FP64 };
  Builder builder = job->builder;
  Region region = {.job = job, .function = function, .steps = plan->steps, .nesting = plan->nesting,
    .members = plan->members};
  Value first = region.members.items[0], last = region.members.items[region.members.count - 1];
  Block after = host_split_before(LLVMGetNextInstruction(last));
  LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(LLVMGetInstructionParent(first)));
  LLVMPositionBuilderAtEnd(builder, LLVMGetInstructionParent(first));
  LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(first));

  Path paths[FP64 + 1] = {0};
  if (step_of(job, first)->build_in_fp64 && !map_get(rounding, LLVMGetInstructionParent(first)))
    build_fp64_path(&region, &paths[FP64], after);
  step_of(job, first)->build_hot_path(&region);
  paths[HOT] = (Path){LLVMGetInsertBlock(builder), region.hot};
  if (region.fault)
    build_likely_branch(builder, LLVMBuildNot(builder, build_any(builder, region.fault), ""), after,
                        region_cold_path(&region));
  else
    LLVMBuildBr(builder, after);
  paths[COLD].block = region.cold;
  if (region.cold)
    build_cold_path(&region, &paths[COLD], after);

  replace_members(&region, paths, COUNT(paths), after);
  list_free(&region.members);
  for (size_t i = 0; i < COUNT(paths); i++)
    map_free(&paths[i].copies);
}

// A hot path costs code and compile time. Where the processor is fast anyway, a few steps beside a
// loop are not worth that: the loop takes the time.
static bool deserves_hot_path(Job *job, const Plan *plan) {
  if (has_attribute(function_of(plan->members.items[0]), "minsize"))
    return plan->nesting == IN_INNERMOST_LOOP;
  return plan->nesting <= IN_LOOPLESS_FUNCTION || plan->steps >= FEWEST_STEPS_BESIDE_LOOPS ||
         !job->target.has_simd;
}

// Empties the plans that do not get one.
static void keep_affordable(Job *job, List *plans) {
  size_t spent = 0;
  for (Nesting nesting = IN_INNERMOST_LOOP; nesting <= BESIDE_LOOPS; nesting++)
    FOR_EACH (Plan *, plan, plans) {
      if (plan->nesting != nesting)
        continue;
      if (spent + plan->steps <= MOST_HOT_STEPS_IN_FUNCTION && deserves_hot_path(job, plan))
        spent += plan->steps;
      else
        list_free(&plan->members);
    }
}

// Steps that stay calls may fill one huge block, over which the back end takes quadratic time. It
// joins blocks again unless their address has been taken.
static void break_up_long_blocks(Value function) {
  enum { LONGEST_BLOCK = 1000 };
  LOCAL_LIST cuts = {0};
  FOR_EACH_BLOCK (block, function) {
    size_t length = 0;
    FOR_EACH_INSTRUCTION (instruction, block)
      if (++length >= LONGEST_BLOCK && opcode_of(instruction) == LLVMCall) {
        list_add(&cuts, instruction);
        length = 0;
      }
  }
  for (Value cut; (cut = list_pop(&cuts));)
    LLVMBlockAddress(function, host_split_before(cut));
}

void build_regions(Job *job, Value function) {
  LOCAL_LIST instructions = {0};
  LOCAL_LIST plans = {0};
  LOCAL_MAP rounding = {0};
  copy_loops_for_fp64(job, function, &rounding);
  list_instructions(function, &instructions);
  Gathering gathering = {.job = job, .plans = &plans};
  FOR_EACH (Value, instruction, &instructions)
    gather(&gathering, instruction);
  keep_affordable(job, &plans);
  // From the back, so that splitting a block does not move the same instructions again and again.
  for (const Plan *plan; (plan = list_pop(&plans));)
    if (plan->members.count)
      build_region(job, function, plan, &rounding);
  if (job->target.has_simd && instructions.count > HUGE_FUNCTION)
    break_up_long_blocks(function);
}
