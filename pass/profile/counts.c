// The code that reaches a thread's counters and windows.
#include "profile/lower.h"

#include "expand/template.h"
#include "reduce/lower.h"
#include "support/build.h"

bool is_sum(fpn_operation operation) {
  return operation == FPN_ADD || operation == FPN_SUB || operation == FPN_FMA;
}

Terms build_terms(Job *job, const Sample *sample) {
  const bool is_fma = sample->operation == FPN_FMA;
  Value a = sample->operands[0], b = sample->operands[marker_operand_count(sample->operation) - 1];
  if (is_fma)
    a = build_binary64(job, FPN_MUL, (Value[]){a, sample->operands[1]});
  return (Terms){a, b, build_binary64(job, is_fma ? FPN_ADD : sample->operation, (Value[]){a, b})};
}

static Value window_of_site(Job *job, Value site) {
  return LLVMBuildLShr(job->builder, site, const_int(job->i64, FPN_SITE_WINDOW_SHIFT), "");
}

bool share_line(Job *job, const Sample *a, const Sample *b) {
  return a == b || window_of_site(job, a->site) == window_of_site(job, b->site);
}

static Value address_at(Job *job, Value counters, Value offset) {
  return LLVMBuildInBoundsGEP2(job->builder, LLVMInt8TypeInContext(job->context), counters,
                               VALUES(offset), "");
}

Value load_from_window(Job *job, Value counters, Value site, Type type, size_t member) {
  Builder builder = job->builder;
  Value distance =
      LLVMBuildMul(builder, window_of_site(job, site), const_int(job->i64, sizeof(fpn_window)), "");
  Value offset = LLVMBuildSub(builder, const_int(job->i64, member), distance, "");
  return LLVMBuildLoad2(builder, type, address_at(job, counters, offset), "");
}

static Value number_of_true(Job *job, Value conditions) {
  Builder builder = job->builder;
  const unsigned lanes = lanes_of(LLVMTypeOf(conditions));
  if (is_true(conditions))
    return const_int(job->i64, lanes ? lanes : 1);
  Value bits = LLVMBuildBitCast(builder, LLVMBuildFreeze(builder, conditions, ""),
                                LLVMIntTypeInContext(job->context, lanes ? lanes : 1), "");
  bits = LLVMBuildZExt(builder, bits, job->i64, "");
  return lanes ? build_simple_intrinsic(builder, "llvm.ctpop", VALUES(bits)) : bits;
}

void count_lanes(Counts *counts, Value site, size_t member, Value conditions) {
  Job *job = counts->job;
  Builder builder = job->builder;
  Value offset =
      LLVMBuildAdd(builder, LLVMBuildAnd(builder, site, const_int(job->i64, UINT32_MAX), ""),
                   const_int(job->i64, member), "");
  Value amount = number_of_true(job, conditions), earlier = map_get(&counts->amounts, offset);
  if (!earlier)
    list_add(&counts->offsets, offset);
  map_put(&counts->amounts, offset, earlier ? LLVMBuildAdd(builder, earlier, amount, "") : amount);
}

// A vector whose lanes are two samples' scalars, or else the one sample's value.
static Value side_by_side(Builder builder, Value first, Value second, bool is_pair) {
  return is_pair ? build_with_lane(builder, build_splat(builder, first, 2), 1, second) : first;
}

// The two may be the same sample. Their windows have the same format, and so the same ratios.
static void count_in_pair(Counts *counts, const Sample *samples, const Terms *terms, size_t first,
                          size_t second) {
  static const struct {
    const char *test;
    size_t ratio, counter;
  } losses[] = {
      {"fpn_probe_absorbs", offsetof(fpn_window, absorbing_ratio), offsetof(fpn_tally, absorbed)},
      {"fpn_probe_cancels", offsetof(fpn_window, cancelling_ratio),
       offsetof(fpn_tally, cancelled)}};
  Job *job = counts->job;
  Builder builder = job->builder;
  const bool is_pair = first != second;
  Value a = side_by_side(builder, terms[first].a, terms[second].a, is_pair);
  Value b = side_by_side(builder, terms[first].b, terms[second].b, is_pair);
  Value sums[] = {side_by_side(builder, samples[first].result, samples[second].result, is_pair),
                  side_by_side(builder, terms[first].unrounded, terms[second].unrounded, is_pair)};
  for (size_t i = 0; i < COUNT(losses); i++) {
    Value site = samples[first].site;
    Value ratio = load_from_window(job, counts->counters, site, job->f64, losses[i].ratio);
    Value lost = instantiate(job, RUNTIME_REDUCE, losses[i].test, VALUES(a, b, sums[i], ratio));
    // The report adds up a line's counters anyway.
    if (share_line(job, &samples[first], &samples[second])) {
      count_lanes(counts, site, losses[i].counter, lost);
    } else {
      count_lanes(counts, site, losses[i].counter, build_lane(builder, lost, 0));
      count_lanes(counts, samples[second].site, losses[i].counter, build_lane(builder, lost, 1));
    }
  }
}

void count_lost_bits(Job *job, Value counters, const Sample *samples, const Terms *terms,
                     size_t count) {
  Counts counts = {.job = job, .counters = counters};
  size_t waiting = count; // a scalar sum, which the next one joins
  for (size_t i = 0; i < count; i++) {
    if (!is_sum(samples[i].operation))
      continue;
    if (lanes_of(LLVMTypeOf(samples[i].result))) {
      count_in_pair(&counts, samples, terms, i, i);
    } else if (waiting < count) {
      count_in_pair(&counts, samples, terms, waiting, i);
      waiting = count;
    } else {
      waiting = i;
    }
  }
  if (waiting < count)
    count_in_pair(&counts, samples, terms, waiting, waiting);
  store_counts(&counts);
}

void store_counts(Counts *counts) {
  Job *job = counts->job;
  Builder builder = job->builder;
  FOR_EACH (Value, offset, &counts->offsets) {
    Value address = address_at(job, counts->counters, offset);
    Value earlier = LLVMBuildLoad2(builder, job->i64, address, "");
    LLVMBuildStore(builder, LLVMBuildAdd(builder, earlier, map_get(&counts->amounts, offset), ""),
                   address);
  }
  list_free(&counts->offsets);
  map_free(&counts->amounts);
}
