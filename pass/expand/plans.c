#include "expand/plans.h"

// A longer region decides less often, but keeps its inputs in registers for longer and redoes more.
enum { MOST_VECTOR_STEPS = 48, MOST_SCALAR_STEPS = 96 };
// The back end's time grows faster than a function's number of branches. Beyond this, steps stay calls.
enum { MOST_HOT_STEPS_IN_FUNCTION = 2000 };
enum { FEWEST_STEPS_BESIDE_LOOPS = 12, FEWEST_STEPS_AMONG_MANY = 4, MANY_STEPS = 48 };
enum { MOST_STEPS_IN_SMALL_FUNCTION = 16 };

// A region while it is being found.
typedef struct {
  Job *job;
  List *plans;
  List members; // steps, what depends on them, and loads
  Map is_member, is_tentative;
  size_t steps, certain; // the members up to the last step
} Gathering;

static bool belong_together(Job *job, Value first, Value call) {
  const Step *a = step_of(job, first), *b = step_of(job, call);
  return a->build_hot_path == b->build_hot_path && a->format == b->format &&
         operand_lanes(first) == operand_lanes(call) &&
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
  const Plan plan = {.members = *members,
                     .steps = gathering->steps,
                     .nesting = host_nesting(gathering->job->host, first)};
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
  const size_t most = operand_lanes(call) ? MOST_VECTOR_STEPS : MOST_SCALAR_STEPS;
  if (gathering->members.count &&
      (gathering->steps >= most ||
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

// A hot path costs code and compile time. Where the processor is fast anyway, a few steps are not
// worth that beside a loop, or among many others: those take the time.
static bool deserves_hot_path(Job *job, const Plan *plan, size_t steps_in_block) {
  if (has_attribute(function_of(plan->members.items[0]), "minsize"))
    return plan->nesting == IN_INNERMOST_LOOP;
  if (!job->target.has_simd || plan->steps >= FEWEST_STEPS_BESIDE_LOOPS)
    return true;
  return plan->nesting <= IN_LOOPLESS_FUNCTION &&
         (plan->steps >= FEWEST_STEPS_AMONG_MANY || steps_in_block <= MANY_STEPS);
}

static Block block_of(const Plan *plan) {
  return LLVMGetInstructionParent(plan->members.items[0]);
}

// Empties the plans that do not get one.
static void keep_affordable(Job *job, List *plans) {
  LOCAL_MAP totals = {0};
  FOR_EACH (Plan *, plan, plans) {
    if (!map_get(&totals, block_of(plan)))
      map_put(&totals, block_of(plan), job_copy(job, &(size_t){0}, sizeof(size_t)));
    *(size_t *)map_get(&totals, block_of(plan)) += plan->steps;
  }
  size_t spent = 0;
  for (Nesting nesting = IN_INNERMOST_LOOP; nesting <= BESIDE_LOOPS; nesting++)
    FOR_EACH (Plan *, plan, plans) {
      if (plan->nesting != nesting)
        continue;
      if (spent + plan->steps <= MOST_HOT_STEPS_IN_FUNCTION &&
          deserves_hot_path(job, plan, *(size_t *)map_get(&totals, block_of(plan))))
        spent += plan->steps;
      else
        list_free(&plan->members);
    }
}

static void note_preheader(Block preheader, Block *blocks, size_t count, void *preheaders) {
  for (size_t i = 0; i < count; i++)
    map_put(preheaders, blocks[i], preheader);
}

static void find_preheaders(Job *job, Value function, List *plans) {
  LOCAL_MAP preheaders = {0};
  host_visit_loops(job->host, function, note_preheader, &preheaders);
  FOR_EACH (Plan *, plan, plans)
    if (plan->members.count && plan->nesting == IN_INNERMOST_LOOP)
      plan->preheader = map_get(&preheaders, block_of(plan));
}

static void note_small_function(List *plans) {
  unsigned steps = 0;
  FOR_EACH (Plan *, plan, plans) {
    if (operand_lanes(plan->members.items[0]))
      return;
    steps += plan->steps;
  }
  FOR_EACH (Plan *, plan, plans)
    plan->is_in_small_function = steps <= MOST_STEPS_IN_SMALL_FUNCTION;
}

void plan_regions(Job *job, Value function, List *plans) {
  LOCAL_LIST instructions = {0};
  list_instructions(function, &instructions);
  Gathering gathering = {.job = job, .plans = plans};
  FOR_EACH (Value, instruction, &instructions)
    gather(&gathering, instruction);
  note_small_function(plans);
  keep_affordable(job, plans);
  find_preheaders(job, function, plans);
}
