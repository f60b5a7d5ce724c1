// Each value gives two keys from the top word m of its magnitude, whose extremes are kept:
//   low:  2^31 + m - 1 as a signed number, which puts zero above all others
//   high: m, or m + 1, with zero at the bottom
// Vectors keep the extremes 16 bits at a time, which even SSE2 can. The lower halves mean nothing.
#include "reduce/watch.h"

#define SIGN UINT32_C(0x80000000)

static Value extreme(Job *job, const char *intrinsic, Value earlier, Value key) {
  if (!earlier)
    return key;
  Type type = LLVMTypeOf(key), halves = type;
  if (lanes_of(type) && job->target.has_simd)
    halves = LLVMVectorType(LLVMInt16TypeInContext(job->context), 2 * lanes_of(type));
  Value result = build_simple_intrinsic(job->builder, intrinsic,
                                        VALUES(LLVMBuildBitCast(job->builder, earlier, halves, ""),
                                               LLVMBuildBitCast(job->builder, key, halves, "")));
  return LLVMBuildBitCast(job->builder, result, type, "");
}

static void add_keys(Watch *watch, Value top, Scrutiny scrutiny) {
  Job *job = watch->region->job;
  Builder builder = job->builder;
  Type type = LLVMTypeOf(top);
  Value low, high;
  if (scrutiny == WATCH_ALL_BITS) {
    low = LLVMBuildOr(builder, top, const_int(type, SIGN), "");
    high = LLVMBuildAdd(builder, low, const_int(type, SIGN + 1), "");
  } else {
    high = LLVMBuildAnd(builder, top, const_int(type, SIGN - 1), "");
    low = LLVMBuildAdd(builder, high, const_int(type, SIGN - 1), "");
  }
  watch->lowest = extreme(job, "llvm.smin", watch->lowest, low);
  watch->highest = extreme(job, "llvm.smax", watch->highest, high);
}

// For WATCH_ALL_BITS the 1 is subtracted here, so that only a true zero borrows from the top word.
static Value bits_to_watch(Job *job, Value value, Scrutiny scrutiny) {
  Type type = shaped_like(job->i64, value);
  Value bits = LLVMBuildBitCast(job->builder, value, type, "");
  return scrutiny == WATCH_ALL_BITS ? LLVMBuildSub(job->builder, bits, const_int(type, 1), "")
                                    : bits;
}

// The order is that of x86's shufps, which works within groups of 128 bits.
static Value top_words(Job *job, Value a, Value b) {
  const unsigned words = 2 * lanes_of(LLVMTypeOf(a));
  LOCAL_LIST mask = {0};
  for (unsigned i = 0; i < words; i++)
    list_add(&mask, const_int(job->i32, words % 4 ? 2 * i + 1
                                                  : i / 4 * 4 + i % 2 * 2 + 1 + i % 4 / 2 * words));
  Type type = LLVMVectorType(job->i32, words);
  return LLVMBuildShuffleVector(job->builder, LLVMBuildBitCast(job->builder, a, type, ""),
                                LLVMBuildBitCast(job->builder, b, type, ""),
                                LLVMConstVector((Value *)mask.items, words), "");
}

static void watch_vector(Watch *watch, Value vector, Scrutiny scrutiny) {
  Job *job = watch->region->job;
  Value bits = bits_to_watch(job, vector, scrutiny), waiting = watch->vector[scrutiny];
  watch->vector[scrutiny] = waiting ? NULL : bits;
  if (waiting)
    add_keys(watch, top_words(job, waiting, bits), scrutiny);
}

static void watch_scalar(Watch *watch, Value scalar, Scrutiny scrutiny) {
  Job *job = watch->region->job;
  Value waiting = watch->scalar[scrutiny];
  watch->scalar[scrutiny] = waiting ? NULL : scalar;
  if (!waiting)
    return;
  Value both = LLVMGetPoison(LLVMVectorType(job->f64, 2));
  both = build_with_lane(job->builder, build_with_lane(job->builder, both, 0, waiting), 1, scalar);
  watch_vector(watch, both, scrutiny);
}

static void watch_frozen(Watch *watch, Value value, Scrutiny scrutiny) {
  Job *job = watch->region->job;
  if (lanes_of(LLVMTypeOf(value))) {
    watch_vector(watch, value, scrutiny);
  } else if (job->target.has_simd) {
    watch_scalar(watch, value, scrutiny);
  } else {
    Value top = LLVMBuildLShr(job->builder, bits_to_watch(job, value, scrutiny),
                              const_int(job->i64, 32), "");
    add_keys(watch, LLVMBuildTrunc(job->builder, top, job->i32, ""), scrutiny);
  }
}

void watch_value(Watch *watch, Value value, Scrutiny scrutiny) {
  // Poison, from an unused lane or a wrong tentative value, must not hide another value's fault.
  value = LLVMBuildFreeze(watch->region->job->builder, value, "");
  watch_frozen(watch, value, scrutiny);
  if (watch->every_nan && scrutiny == WATCH_ALL_BITS)
    watch_frozen(watch, value, WATCH_TOP_WORD);
}

// What is left over joins the stricter kind, so that at most one register is half empty.
static void flush(Watch *watch) {
  Job *job = watch->region->job;
  if (watch->every_nan && watch->scalar[WATCH_TOP_WORD])
    watch_scalar(watch, watch->scalar[WATCH_TOP_WORD], WATCH_TOP_WORD);
  if (watch->every_nan && watch->vector[WATCH_TOP_WORD])
    watch_vector(watch, watch->vector[WATCH_TOP_WORD], WATCH_TOP_WORD);
  if (watch->scalar[WATCH_TOP_WORD])
    watch_scalar(watch, watch->scalar[WATCH_TOP_WORD],
                 watch->scalar[WATCH_ALL_BITS] ? WATCH_ALL_BITS : WATCH_TOP_WORD);
  else if (watch->scalar[WATCH_ALL_BITS])
    watch_scalar(watch, watch->scalar[WATCH_ALL_BITS], WATCH_ALL_BITS);
  Value loose = watch->vector[WATCH_TOP_WORD], strict = watch->vector[WATCH_ALL_BITS];
  if (strict)
    add_keys(watch,
             top_words(job, strict, loose ? bits_to_watch(job, loose, WATCH_ALL_BITS) : strict),
             WATCH_ALL_BITS);
  else if (loose)
    add_keys(watch, top_words(job, loose, loose), WATCH_TOP_WORD);
}

void watch_finish(Watch *watch) {
  Builder builder = watch->region->job->builder;
  flush(watch);
  if (!watch->highest)
    return;
  const unsigned lanes = lanes_of(LLVMTypeOf(watch->highest));
  Value outside = LLVMBuildICmp(builder, LLVMIntSGT, watch->highest,
                                build_splat(builder, watch->ceiling, lanes), "");
  if (!LLVMIsNull(watch->floor)) {
    Value floor =
        LLVMBuildXor(builder, watch->floor, const_int(LLVMTypeOf(watch->floor), SIGN), "");
    Value below =
        LLVMBuildICmp(builder, LLVMIntSLT, watch->lowest, build_splat(builder, floor, lanes), "");
    outside = LLVMBuildOr(builder, outside, below, "");
  }
  region_reject(watch->region, outside);
}
