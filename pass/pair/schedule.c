// Puts a block's steps in the order of their depth, so that those of one depth can form bundles.
//
// Loads, stores and calls stay in their order, and those that need a step's result cut the block
// into *phases*. A step has no effects, and goes to the end of the first phase that has its operands.
#include "pair/bundles.h"

#include <stdlib.h>

// Steps move only among this many, or all the values of a huge block would be alive at once.
enum { WINDOW = 256, LATE_RANK = 2 * WINDOW + 2 };

typedef struct {
  Value instruction;
  bool stays;
  size_t phase;
  // Even for a step, and above those of its operands. The rest take the next odd one, or their own.
  unsigned rank;
  const void *family; // the same for steps that may share a bundle; NULL once it is in one
  Bundle *bundle;     // in its first member
} Slot;

typedef struct {
  Job *job;
  Map slot_of;
  List order;      // the slots that move
  List phase_ends; // the instruction after each phase
  size_t phase, first_open_phase, steps;
  unsigned fewest;
} Schedule;

static Slot *operand_slot(const Schedule *schedule, Value instruction, unsigned index) {
  return map_get(&schedule->slot_of, LLVMGetOperand(instruction, index));
}

static bool is_pair_step(Job *job, Value instruction) {
  return step_of(job, instruction) && fpn_is_float_float(step_of(job, instruction)->format);
}

// Beside the steps, what leads to them or comes from them and could run anywhere.
static bool may_move(const Schedule *schedule, Value instruction) {
  if (is_pair_step(schedule->job, instruction))
    return true;
  if (opcode_of(instruction) == LLVMLoad || !host_is_speculatable(instruction))
    return false;
  bool moves =
      scalar_of(LLVMTypeOf(instruction)) == schedule->job->f32 || touches_double(instruction);
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
    moves |=
        operand_slot(schedule, instruction, i) && !operand_slot(schedule, instruction, i)->stays;
  return moves;
}

// Scalars would cost too many shuffles to fill a wider register.
static unsigned widest_bundle(const Job *job, Value call) {
  return lanes_of_step(call) >= FEWEST_LANES && job->target.arch == ARCH_X86 &&
                 has_feature(function_of(call), "avx2")
             ? MOST_LANES
             : FEWEST_LANES;
}

// A scalar comparison feeds a branch, which should not wait for other work.
static const void *family_of(Job *job, Value call) {
  const Step *step = outlined_step_of(job, call);
  if (!step || lanes_of_step(call) >= widest_bundle(job, call) ||
      (step->kind == STEP_COMPARISON && lanes_of_step(call) == 1))
    return NULL;
  return job_key(job, job_text(job, "%s %x %u",
                               step->kind == STEP_ROUTINE ? routine_of(job, step) : step->name,
                               step->format, widest_bundle(job, call)));
}

static void place_moving(Schedule *schedule, Slot *slot) {
  Job *job = schedule->job;
  slot->phase = schedule->first_open_phase;
  for (int i = 0; i < LLVMGetNumOperands(slot->instruction); i++) {
    const Slot *operand = operand_slot(schedule, slot->instruction, i);
    if (operand && (operand->phase > slot->phase ||
                    (operand->phase == slot->phase && operand->rank > slot->rank))) {
      slot->phase = operand->phase;
      slot->rank = operand->rank;
    }
  }
  slot->rank |= 1;
  list_add(&schedule->order, slot);
  if (!is_pair_step(job, slot->instruction))
    return;
  slot->rank++;
  // Bits are mostly for a store, so packing can wait until all the phase's results are there.
  if (scalar_of(LLVMTypeOf(slot->instruction)) == job->i64 && slot->rank < LATE_RANK &&
      outlined_step_of(job, slot->instruction))
    slot->rank = LATE_RANK;
  slot->family = family_of(job, slot->instruction);
  if (++schedule->steps % WINDOW == 0)
    schedule->first_open_phase = ++schedule->phase;
}

static void place_staying(Schedule *schedule, Slot *slot) {
  bool ends_phase = LLVMIsATerminatorInst(slot->instruction);
  for (int i = 0; i < LLVMGetNumOperands(slot->instruction); i++) {
    const Slot *operand = operand_slot(schedule, slot->instruction, i);
    ends_phase |= operand && !operand->stays && operand->phase == schedule->phase;
  }
  slot->phase = schedule->phase += ends_phase;
  while (schedule->phase_ends.count < schedule->phase)
    list_add(&schedule->phase_ends, slot->instruction);
}

// The slots lie in one array, in the block's order.
static int compare_slots(const void *first, const void *second) {
  const Slot *a = *(Slot *const *)first, *b = *(Slot *const *)second;
  if (a->phase != b->phase)
    return a->phase < b->phase ? -1 : 1;
  if (a->rank != b->rank)
    return a->rank < b->rank ? -1 : 1;
  return (a > b) - (a < b);
}

// Two floats alone in a register would leave the other lanes to chance, and those can be slow.
static bool is_worthwhile(const Schedule *schedule, const Bundle *bundle) {
  if (bundle->lanes == bundle->count)
    return bundle->count >= schedule->fewest;
  return bundle->count > 1 || bundle->lanes < FEWEST_LANES;
}

// Takes the first slot's partners from those that follow it.
static bool find_bundle(const Schedule *schedule, Slot **slots, size_t count) {
  const Slot first = *slots[0];
  const unsigned widest = widest_bundle(schedule->job, first.instruction);
  Bundle bundle = {0};
  for (size_t i = 0; i < count && slots[i]->phase == first.phase && slots[i]->rank == first.rank;
       i++)
    if (slots[i]->family == first.family &&
        bundle.lanes + lanes_of_step(slots[i]->instruction) <= widest) {
      bundle.calls[bundle.count++] = slots[i]->instruction;
      bundle.lanes += lanes_of_step(slots[i]->instruction);
      slots[i]->family = NULL;
    }
  if (is_worthwhile(schedule, &bundle))
    slots[0]->bundle = job_copy(schedule->job, &bundle, sizeof bundle);
  return slots[0]->bundle;
}

static bool rearrange(Schedule *schedule) {
  Job *job = schedule->job;
  Slot **order = (Slot **)schedule->order.items;
  const size_t count = schedule->order.count;
  if (count)
    qsort((void *)order, count, sizeof *order, compare_slots);
  bool any = false;
  for (size_t i = 0; i < count; i++)
    any |= order[i]->family && find_bundle(schedule, order + i, count - i);
  if (!any)
    return false;
  FOR_EACH (const Slot *, slot, &schedule->order)
    move_before(job->builder, slot->instruction, schedule->phase_ends.items[slot->phase]);
  FOR_EACH (const Slot *, slot, &schedule->order)
    if (slot->bundle)
      build_bundle(job, slot->bundle);
  return true;
}

bool bundle_steps(Job *job, Block block, unsigned fewest) {
  size_t count = 1;
  FOR_EACH_INSTRUCTION (instruction, block)
    count += !LLVMIsATerminatorInst(instruction);
  Schedule schedule = {.job = job, .fewest = fewest};
  Slot *slots = checked(calloc(count, sizeof *slots)), *slot = slots;
  FOR_EACH_INSTRUCTION (instruction, block) {
    *slot = (Slot){.instruction = instruction, .stays = !may_move(&schedule, instruction)};
    (slot->stays ? place_staying : place_moving)(&schedule, slot);
    map_put(&schedule.slot_of, instruction, slot++);
  }
  const bool changed = rearrange(&schedule);
  map_free(&schedule.slot_of);
  list_free(&schedule.order);
  list_free(&schedule.phase_ends);
  free(slots);
  return changed;
}
