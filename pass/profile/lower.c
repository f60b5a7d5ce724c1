// Probes that follow one another become additions to their counts, and up to three looks at their
// values. Each is slower than the one before, and runs only if that could not settle the matter:
//   1. In fp64, whether all lie in a narrow window, where nothing can have happened.
//   2. Whether their lines have seen such values in this format, well inside its range. If so, only
//      the sums' lost bits are left to count.
//   3. A careful look at each operation, which is a call.
#include "profile/lower.h"

#include "support/build.h"
#include "support/markers.h"

// The back end's time grows faster than a function's number of branches.
enum { MOST_SCREENED_IN_FUNCTION = 1000 };

static bool is_operation_probe(Job *job, Value instruction) {
  return probe_of(job, instruction) && !probe_of(job, instruction)->is_tick;
}

// A probe may wait, but not past anything that could crash or never return.
static bool is_obstacle(Job *job, Value instruction) {
  return LLVMIsATerminatorInst(instruction) ||
         (!probe_of(job, instruction) && !marker_of(job, instruction) &&
          host_has_side_effects(instruction));
}

// A probe among the markers would end their region.
static void gather_in_block(Job *job, Block block) {
  LOCAL_LIST waiting = {0};
  size_t samples = 0;
  FOR_EACH_INSTRUCTION (next, block) {
    if (is_obstacle(job, next) || (samples == MOST_SAMPLES && marker_of(job, next))) {
      FOR_EACH (Value, probe, &waiting)
        move_before(job->builder, probe, next);
      waiting.count = samples = 0;
    }
    if (probe_of(job, next))
      list_add(&waiting, next);
    samples += samples < MOST_SAMPLES && is_operation_probe(job, next);
  }
}

void gather_probes(Job *job) {
  if (job->options->profile)
    FOR_EACH_FUNCTION (function, job->module)
      FOR_EACH_BLOCK (block, function)
        gather_in_block(job, block);
}

typedef struct {
  List probes;
  Sample samples[MOST_SAMPLES];
  size_t count;
  Nesting nesting;
  bool is_screened;
} Group;

// NULL if it has none, or one that leaves out no lane.
static Value mask_of(Value call, unsigned unmasked_count) {
  Value mask =
      LLVMGetNumArgOperands(call) > unmasked_count ? LLVMGetOperand(call, unmasked_count) : NULL;
  return mask && !is_true(mask) ? mask : NULL;
}

static Sample sample_of(Job *job, Value call) {
  const unsigned shape = probe_of(job, call)->shape;
  Sample sample = {.operation = shape & FPN_SHAPE_OPERATION,
                   .site = LLVMGetOperand(call, PROBE_SITE),
                   .format = LLVMGetOperand(call, PROBE_FORMAT),
                   .fresh = shape >> FPN_SHAPE_FRESH_SHIFT,
                   .call = call};
  const unsigned count = marker_operand_count(sample.operation);
  for (unsigned i = 0; i < count; i++) {
    Value operand = sample.operands[i] = LLVMGetOperand(call, PROBE_OPERANDS + i);
    if (LLVMIsAConstant(operand) || host_is_loop_invariant(job->host, operand, call))
      sample.steady |= 1 << i;
  }
  sample.result = LLVMGetOperand(call, PROBE_OPERANDS + count);
  sample.mask = mask_of(call, PROBE_OPERANDS + count + 1);
  return sample;
}

static bool has_room(const Group *group, Value probe) {
  return !group->count || (group->count < MOST_SAMPLES &&
                           group->samples[0].format == LLVMGetOperand(probe, PROBE_FORMAT));
}

static void find_groups(Job *job, Block block, List *groups) {
  Group *group = NULL;
  FOR_EACH_INSTRUCTION (instruction, block) {
    const Probe *probe = probe_of(job, instruction);
    if (probe ? group && !probe->is_tick && !has_room(group, instruction)
              : host_has_side_effects(instruction))
      group = NULL;
    if (!probe)
      continue;
    if (!group) {
      group =
          job_copy(job, &(Group){.nesting = host_nesting(job->host, instruction)}, sizeof *group);
      list_add(groups, group);
    }
    list_add(&group->probes, instruction);
    if (!probe->is_tick)
      group->samples[group->count++] = sample_of(job, instruction);
  }
}

// The first two looks cost code and compile time, which only code that runs often repays.
static void choose_screened(Job *job, Value function, List *groups) {
  if (!job->target.has_simd || !job->options->optimizing || has_attribute(function, "optnone"))
    return;
  const Nesting last = has_attribute(function, "minsize") ? IN_INNERMOST_LOOP : IN_OUTER_LOOP;
  size_t spent = 0;
  for (Nesting nesting = IN_INNERMOST_LOOP; nesting <= last; nesting++)
    FOR_EACH (Group *, group, groups)
      if (group->nesting == nesting && group->count && spent < MOST_SCREENED_IN_FUNCTION) {
        group->is_screened = true;
        spent += group->count;
      }
}

static Value masked(Job *job, const Sample *sample, Value value) {
  return sample->mask ? LLVMBuildSelect(job->builder, sample->mask, value,
                                        LLVMConstNull(LLVMTypeOf(value)), "")
                      : value;
}

static void count_group(Job *job, Value counters, Group *group) {
  Counts counts = {.job = job, .counters = counters};
  FOR_EACH (Value, call, &group->probes) {
    if (!probe_of(job, call)->is_tick)
      continue;
    Value condition = LLVMGetOperand(call, TICK_CONDITION),
          mask = mask_of(call, TICK_CONDITION + 1);
    if (mask)
      condition =
          LLVMBuildSelect(job->builder, mask, condition, LLVMConstNull(LLVMTypeOf(mask)), "");
    count_lanes(&counts, LLVMGetOperand(call, PROBE_SITE), 0, condition);
  }
  for (Sample *sample = group->samples; sample < group->samples + group->count; sample++)
    count_lanes(&counts, sample->site, offsetof(fpn_tally, count),
                sample->mask ? sample->mask
                             : LLVMConstAllOnes(shaped_like(job->i1, sample->result)));
  store_counts(&counts);
}

static void apply_masks(Job *job, Group *group) {
  for (Sample *sample = group->samples; sample < group->samples + group->count; sample++) {
    if (!sample->mask)
      continue;
    for (unsigned i = 0; i < marker_operand_count(sample->operation); i++)
      sample->operands[i] = masked(job, sample, sample->operands[i]);
    sample->result = masked(job, sample, sample->result);
    sample->steady = 0;
  }
}

static void build_first_look(Job *job, Value counters, const Group *group, Block after) {
  Builder builder = job->builder;
  Value is_fp64 = LLVMBuildICmp(builder, LLVMIntEQ, group->samples[0].format,
                                const_int(job->i32, FPN_FP64), "");
  if (LLVMIsNull(is_fp64))
    return;
  Block first = LLVMInsertBasicBlockInContext(job->context, after, "");
  Block second = LLVMInsertBasicBlockInContext(job->context, after, "");
  LLVMBuildCondBr(builder, is_fp64, first, second);
  LLVMPositionBuilderAtEnd(builder, first);
  Value is_eventful = build_is_eventful(job, counters, group->samples, group->count);
  build_likely_branch(builder, LLVMBuildNot(builder, is_eventful, ""), after, second);
  LLVMPositionBuilderAtEnd(builder, second);
}

static void build_second_look(Job *job, Value counters, const Group *group, Block after) {
  Builder builder = job->builder;
  Terms terms[MOST_SAMPLES];
  for (size_t i = 0; i < group->count; i++) {
    terms[i] = build_terms(job, &group->samples[i]);
    if (group->samples[i].operation == FPN_DIV)
      terms[i].unrounded = masked(job, &group->samples[i], terms[i].unrounded);
  }
  Block known = LLVMInsertBasicBlockInContext(job->context, after, "");
  Block third = LLVMInsertBasicBlockInContext(job->context, after, "");
  Value is_unknown = build_is_unknown(job, counters, group->samples, terms, group->count);
  build_likely_branch(builder, LLVMBuildNot(builder, is_unknown, ""), known, third);
  LLVMPositionBuilderAtEnd(builder, known);
  count_lost_bits(job, counters, group->samples, terms, group->count);
  LLVMBuildBr(builder, after);
  LLVMPositionBuilderAtEnd(builder, third);
}

static void lower_group(Job *job, Value counters, Group *group) {
  Builder builder = job->builder;
  Value last = group->probes.items[group->probes.count - 1];
  LLVMPositionBuilderBefore(builder, last);
  count_group(job, counters, group);
  apply_masks(job, group);
  Block after = NULL;
  if (group->is_screened) {
    Block before = LLVMGetInstructionParent(last);
    after = host_split_before(last);
    LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(before));
    LLVMPositionBuilderAtEnd(builder, before);
    if (group->nesting <= IN_LOOPLESS_FUNCTION)
      build_first_look(job, counters, group, after);
    build_second_look(job, counters, group, after);
  }
  for (size_t i = 0; i < group->count; i++)
    build_careful_look(job, counters, &group->samples[i]);
  if (after)
    LLVMBuildBr(builder, after);
  FOR_EACH (Value, probe, &group->probes)
    LLVMInstructionEraseFromParent(probe);
  list_free(&group->probes);
}

static void lower_function(Job *job, Value function, Value file, Value cache) {
  LOCAL_LIST groups = {0};
  host_forget_analyses(job->host, function);
  FOR_EACH_BLOCK (block, function)
    find_groups(job, block, &groups);
  if (!groups.count)
    return;
  choose_screened(job, function, &groups);
  Value counters = build_cached_pointer(job, cache, "fpn_lease_counters", VALUES(file),
                                        first_after_variables(function));
  // From the back, so that splitting a block does not move the same instructions again and again.
  for (Group *group; (group = list_pop(&groups));)
    lower_group(job, counters, group);
}

void lower_probes(Job *job) {
  Value file = LLVMGetNamedGlobal(job->module, PROFILED_FILE_NAME);
  if (!file)
    return;
  Value cache = add_variable(job, "__fpn_counters", LLVMConstNull(pointer_type(job)));
  LLVMSetThreadLocal(cache, true);
  LOCAL_LIST declared = {0};
  FOR_EACH_FUNCTION (function, job->module)
    if (declared_probe(job, function))
      list_add(&declared, function);
    else
      lower_function(job, function, file, cache);
  FOR_EACH (Value, function, &declared)
    LLVMDeleteFunction(function);
}
