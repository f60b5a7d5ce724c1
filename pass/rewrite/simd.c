// Applies the tables of processors' intrinsics.
#include "rewrite/simd.h"

#include "support/patterns.h"

#include <string.h>

Value take_lanes(Job *job, Value a, Value b, unsigned first, unsigned step, unsigned count) {
  if (count == 1)
    return build_lane(job->builder, a, first);
  LOCAL_LIST mask = {0};
  while (mask.count < count)
    list_add(&mask, const_int(job->i32, first + step * mask.count));
  return LLVMBuildShuffleVector(job->builder, a, b, LLVMConstVector((Value *)mask.items, count),
                                "");
}

Value even_lanes(Job *job, Value vector) {
  return take_lanes(job, vector, vector, 0, 2, lanes_of(LLVMTypeOf(vector)) / 2);
}

Value odd_lanes(Job *job, Value vector) {
  return take_lanes(job, vector, vector, 1, 2, lanes_of(LLVMTypeOf(vector)) / 2);
}

// Lane `first` of a and of b, then every `step`-th lane of each.
static Value zip(Job *job, Value a, Value b, unsigned first, unsigned step) {
  const unsigned lanes = lanes_of(LLVMTypeOf(a));
  LOCAL_LIST mask = {0};
  for (unsigned lane = first; lane < lanes; lane += step) {
    list_add(&mask, const_int(job->i32, lane));
    list_add(&mask, const_int(job->i32, lanes + lane));
  }
  return LLVMBuildShuffleVector(job->builder, a, b,
                                LLVMConstVector((Value *)mask.items, mask.count), "");
}

Value interleave(Job *job, Value even, Value odd) {
  if (lanes_of(LLVMTypeOf(even)))
    return zip(job, even, odd, 0, 1);
  return build_with_lane(job->builder, build_splat(job->builder, even, 2), 1, odd);
}

Value spell_out_pairwise(Rewrite *rewrite, int operation) {
  Value a = simd_operand(rewrite, 0), b = simd_operand(rewrite, 1);
  Value left = zip(rewrite->job, a, b, 0, 2), right = zip(rewrite->job, a, b, 1, 2);
  return operate(rewrite, operation, left, right, NULL);
}

Value alternate(Rewrite *rewrite, Value a, Value b, bool subtracts_first) {
  Job *job = rewrite->job;
  Value even = operate(rewrite, subtracts_first ? FPN_SUB : FPN_ADD, even_lanes(job, a),
                       even_lanes(job, b), NULL);
  Value odd = operate(rewrite, subtracts_first ? FPN_ADD : FPN_SUB, odd_lanes(job, a),
                      odd_lanes(job, b), NULL);
  return interleave(job, even, odd);
}

Value generic_compare(Rewrite *rewrite, LLVMRealPredicate predicate, Value a, Value b) {
  return walk_later(rewrite, LLVMBuildFCmp(rewrite->job->builder, predicate, a, b, ""));
}

Value generic_intrinsic(Rewrite *rewrite, const char *name, Value *arguments, unsigned count) {
  return walk_later(rewrite, build_simple_intrinsic(rewrite->job->builder, name, arguments, count));
}

Value generic_cast(Rewrite *rewrite, LLVMOpcode opcode, Value value, Type scalar) {
  return walk_later(
      rewrite, LLVMBuildCast(rewrite->job->builder, opcode, value, shaped_like(scalar, value), ""));
}

static const SimdIntrinsic *look_up(Job *job, Value function) {
  static const struct {
    const char *prefix;
    const SimdIntrinsic *table;
  } processors[] = {{"llvm.x86.", x86_intrinsics}, {"llvm.aarch64.", aarch64_intrinsics}};
  const char *name = name_of(function);
  for (size_t i = 0; i < COUNT(processors); i++) {
    if (!starts_with(name, processors[i].prefix))
      continue;
    const SimdIntrinsic *entry = map_get2(&job->callees, function, processors);
    if (!entry)
      entry = processors[i].table;
    while (entry->pattern && !matches(name + strlen(processors[i].prefix), entry->pattern))
      entry++;
    map_put2(&job->callees, function, processors, (void *)entry);
    return entry->pattern ? entry : NULL;
  }
  return NULL;
}

// The other lanes of a scalar form pass through, and must stay as they are.
static void round_compared_operands(Rewrite *rewrite, unsigned compared) {
  Builder builder = rewrite->job->builder;
  for (unsigned i = 0; i < 2; i++) {
    if (!(compared >> i & 1))
      continue;
    Value operand = simd_operand(rewrite, i);
    Value rounded = compared & LOW_LANE_ONLY
                        ? build_with_lane(builder, operand, 0,
                                          mark_compared(rewrite, build_lane(builder, operand, 0)))
                        : mark_compared(rewrite, operand);
    LLVMSetOperand(rewrite->instruction, i, rounded);
  }
}

bool rewrite_simd(Rewrite *rewrite, Value *replacement) {
  const SimdIntrinsic *entry = look_up(rewrite->job, callee_of(rewrite->instruction));
  if (!entry)
    return false;
  if (entry->role == SIMD_EXACT && !fpn_is_float_float(rewrite->format)) {
    if (rounds_comparisons(rewrite))
      round_compared_operands(rewrite, entry->compared);
    return true;
  }
  *replacement = entry->spell_out ? entry->spell_out(rewrite, entry->variant) : NULL;
  return *replacement;
}
