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

Value window_of_site(Job *job, Value site) {
  return LLVMBuildLShr(job->builder, site, const_int(job->i64, FPN_SITE_WINDOW_SHIFT), "");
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

static Value build_test(const Counts *counts, const Sample *sample, const char *test, Terms terms,
                        Value sum, size_t ratio) {
  Job *job = counts->job;
  return instantiate(
      job, RUNTIME_REDUCE, test,
      VALUES(terms.a, terms.b, sum,
             load_from_window(job, counts->counters, sample->site, job->f64, ratio)));
}

void count_lost_bits(Counts *counts, const Sample *sample, Terms terms) {
  count_lanes(counts, sample->site, offsetof(fpn_tally, absorbed),
              build_test(counts, sample, "fpn_probe_absorbs", terms, sample->result,
                         offsetof(fpn_window, absorbing_ratio)));
  count_lanes(counts, sample->site, offsetof(fpn_tally, cancelled),
              build_test(counts, sample, "fpn_probe_cancels", terms, terms.unrounded,
                         offsetof(fpn_window, cancelling_ratio)));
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
