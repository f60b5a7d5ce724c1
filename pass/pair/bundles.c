#include "pair/bundles.h"

unsigned lanes_of_step(Value call) {
  const unsigned lanes = operand_lanes(call);
  return lanes ? lanes : 1;
}

static unsigned negated_arguments(Job *job, Value call) {
  const Step *step = outlined_step_of(job, call);
  return step->kind == STEP_ROUTINE ? step->variant : 0;
}

// One lane of a vector, or a scalar.
typedef struct {
  Value source;
  unsigned lane;
} Lane;

static bool is_fixed_extraction(Value value) {
  return opcode_of(value) == LLVMExtractElement && !has_scalable_type(value) &&
         LLVMIsAConstantInt(LLVMGetOperand(value, 1)) &&
         LLVMConstIntGetZExtValue(LLVMGetOperand(value, 1)) < operand_lanes(value);
}

// Looks through the instructions that took earlier bundles apart.
static Lane find_lane(Value value, unsigned lane) {
  if (is_fixed_extraction(value)) {
    lane = LLVMConstIntGetZExtValue(LLVMGetOperand(value, 1));
    value = LLVMGetOperand(value, 0);
  }
  while (opcode_of(value) == LLVMShuffleVector &&
         LLVMGetMaskValue(value, lane) != LLVMGetUndefMaskElem()) {
    const unsigned lanes = operand_lanes(value);
    const unsigned taken = LLVMGetMaskValue(value, lane);
    value = LLVMGetOperand(value, taken / lanes);
    lane = taken % lanes;
  }
  return (Lane){value, lane};
}

static Value build_shuffle(Job *job, Value a, Value b, const unsigned *taken, unsigned count) {
  Value mask[MOST_LANES];
  bool changes = count != lanes_of(LLVMTypeOf(a));
  for (unsigned i = 0; i < count; i++) {
    mask[i] = const_int(job->i32, taken[i]);
    changes |= taken[i] != i;
  }
  return changes ? LLVMBuildShuffleVector(job->builder, a, b, LLVMConstVector(mask, count), "") : a;
}

static Value build_vector(Job *job, const Lane *lanes, unsigned count) {
  Value result = LLVMGetPoison(with_lanes(scalar_of(LLVMTypeOf(lanes[0].source)), count));
  bool done[MOST_LANES] = {false};
  for (unsigned first = 0; first < count; first++) {
    Value source = lanes[first].source;
    if (done[first])
      continue;
    if (!lanes_of(LLVMTypeOf(source))) {
      result = build_with_lane(job->builder, result, first, source);
      continue;
    }
    unsigned taken[MOST_LANES], blend[MOST_LANES];
    for (unsigned i = 0; i < count; i++) {
      const bool takes = lanes[i].source == source;
      taken[i] = takes ? lanes[i].lane : i % lanes_of(LLVMTypeOf(source));
      blend[i] = takes ? count + i : i;
      done[i] |= takes;
    }
    source = build_shuffle(job, source, source, taken, count);
    result = first ? build_shuffle(job, result, source, blend, count) : source;
  }
  return result;
}

// Spare lanes repeat the last, which cannot make the step take its slow path. Negating the operands
// here lets sums and differences share a step.
static Value build_argument(Job *job, const Bundle *bundle, unsigned index) {
  const unsigned width = bundle->lanes > FEWEST_LANES ? MOST_LANES : FEWEST_LANES;
  Lane lanes[MOST_LANES];
  Value flips[MOST_LANES];
  for (unsigned i = 0, member = 0, lane = 0; i < width; i++) {
    Value call = bundle->calls[member];
    const unsigned negated = negated_arguments(job, call);
    flips[i] = const_int(job->i32, (uint64_t)((negated | negated << 1) >> index & 1) << 31);
    lanes[i] = find_lane(LLVMGetOperand(call, index), lane);
    if (i + 1 < bundle->lanes && ++lane == lanes_of_step(call))
      member++, lane = 0;
  }
  Value vector = build_vector(job, lanes, width), flip = LLVMConstVector(flips, width);
  if (LLVMIsNull(flip))
    return vector;
  Value bits = LLVMBuildBitCast(job->builder, vector, LLVMTypeOf(flip), "");
  return LLVMBuildBitCast(job->builder, LLVMBuildXor(job->builder, bits, flip, ""),
                          LLVMTypeOf(vector), "");
}

// As many lanes from `first` on as `like` has.
static Value build_share(Job *job, Value vector, unsigned first, Value like) {
  unsigned taken[MOST_LANES];
  const unsigned count = lanes_of(LLVMTypeOf(like));
  for (unsigned i = 0; i < count; i++)
    taken[i] = first + i;
  return count ? build_shuffle(job, vector, vector, taken, count)
               : build_lane(job->builder, vector, first);
}

// Later bundles find their lanes only if no struct is in the way.
static void replace_pair(Job *job, Value call, Form pair) {
  FOR_EACH_USE (use, call)
    if (opcode_of(LLVMGetUser(use)) == LLVMExtractValue)
      LLVMReplaceAllUsesWith(LLVMGetUser(use), pair.parts[*LLVMGetIndices(LLVMGetUser(use))]);
  LLVMReplaceAllUsesWith(call, build_struct(job->builder, pair.parts, COUNT(pair.parts)));
}

static Value call_for_bundle(Job *job, const Bundle *bundle) {
  const Step *step = outlined_step_of(job, bundle->calls[0]);
  const unsigned count = LLVMGetNumArgOperands(bundle->calls[0]);
  Value arguments[MOST_STEP_ARGUMENTS] = {0};
  for (unsigned i = 0; i < count; i++)
    arguments[i] = build_argument(job, bundle, i);
  return step->kind == STEP_ROUTINE
             ? call_routine(job, step->format, routine_of(job, step), 0, arguments, count)
             : build_pair_step(job, step, shaped_like(job->i1, arguments[0]), arguments, count);
}

void build_bundle(Job *job, const Bundle *bundle) {
  LLVMPositionBuilderBefore(job->builder, bundle->calls[0]);
  Value result = call_for_bundle(job, bundle);
  const bool has_pair = is_pair(LLVMTypeOf(result));
  const Form all = has_pair ? form_of_result(job, result) : (Form){{result}};
  for (unsigned i = 0, lane = 0; i < bundle->count; lane += lanes_of_step(bundle->calls[i++])) {
    Value call = bundle->calls[i];
    Form share = {0};
    for (unsigned part = 0; part <= has_pair; part++)
      share.parts[part] = build_share(job, all.parts[part], lane, LLVMGetOperand(call, 0));
    if (has_pair)
      replace_pair(job, call, share);
    else
      LLVMReplaceAllUsesWith(call, share.parts[0]);
  }
}
