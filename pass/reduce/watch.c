// Each value gives two keys from the top m of its magnitude, whose extremes are kept:
//   low:  SIGN + m - 1 as a signed number, which puts zero above all others
//   high: m, or m + 1, with zero at the bottom
// Values are packed together first: two scalars make a vector, two vectors give their top words, and
// in a dense watch two of those give their top halves. Vectors keep the extremes 16 bits at a time,
// which even SSE2 can; unless the watch is dense, the lower halves mean nothing.
#include "reduce/watch.h"

#include "support/keys.h"

static uint64_t sign_of(Type type) {
  return UINT64_C(1) << (LLVMGetIntTypeWidth(scalar_of(type)) - 1);
}

static void add_keys(Watch *watch, Value top, Scrutiny scrutiny) {
  Job *job = watch->region->job;
  Builder builder = job->builder;
  Type type = LLVMTypeOf(top);
  const uint64_t sign = sign_of(type);
  Value low, high;
  if (scrutiny == WATCH_ALL_BITS) {
    low = LLVMBuildOr(builder, top, const_int(type, sign), "");
    high = LLVMBuildAdd(builder, low, const_int(type, sign + 1), "");
  } else {
    high = LLVMBuildAnd(builder, top, const_int(type, sign - 1), "");
    low = LLVMBuildAdd(builder, high, const_int(type, sign - 1), "");
  }
  const bool by_halves = lanes_of(type) && scalar_of(type) == job->i32 && job->target.has_simd;
  watch->lowest = build_extreme(job, "llvm.smin", watch->lowest, low, by_halves);
  watch->highest = build_extreme(job, "llvm.smax", watch->highest, high, by_halves);
}

static Value pack_level(Job *job, WatchLevel level, Value a, Value b) {
  Builder builder = job->builder;
  if (level == WATCH_SCALARS) {
    Value both = LLVMGetPoison(LLVMVectorType(job->f64, 2));
    return build_with_lane(builder, build_with_lane(builder, both, 0, a), 1, b);
  }
  return level == WATCH_VECTORS ? build_top_words(job, a, b) : build_top_halves(job, a, b);
}

// For WATCH_ALL_BITS the 1 is subtracted here, so that only a true zero borrows from the top word.
static Value bits_to_watch(Job *job, Value value, Scrutiny scrutiny) {
  Type type = shaped_like(job->i64, value);
  Value bits = LLVMBuildBitCast(job->builder, value, type, "");
  return scrutiny == WATCH_ALL_BITS ? LLVMBuildSub(job->builder, bits, const_int(type, 1), "")
                                    : bits;
}

static void add_at_level(Watch *watch, WatchLevel level, Value value, Scrutiny scrutiny) {
  Job *job = watch->region->job;
  for (; level < (watch->dense ? WATCH_LEVELS : WATCH_WORDS); level++) {
    Value waiting = watch->waiting[scrutiny][level];
    watch->waiting[scrutiny][level] = waiting ? NULL : value;
    if (!waiting)
      return;
    if (level == WATCH_VECTORS) {
      waiting = bits_to_watch(job, waiting, scrutiny);
      value = bits_to_watch(job, value, scrutiny);
    }
    value = pack_level(job, level, waiting, value);
  }
  add_keys(watch, value, scrutiny);
}

static void watch_frozen(Watch *watch, Value value, Scrutiny scrutiny) {
  Job *job = watch->region->job;
  if (lanes_of(LLVMTypeOf(value)) || job->target.has_simd) {
    add_at_level(watch, lanes_of(LLVMTypeOf(value)) ? WATCH_VECTORS : WATCH_SCALARS, value,
                 scrutiny);
    return;
  }
  Value top =
      LLVMBuildLShr(job->builder, bits_to_watch(job, value, scrutiny), const_int(job->i64, 32), "");
  add_keys(watch, LLVMBuildTrunc(job->builder, top, job->i32, ""), scrutiny);
}

void watch_value(Watch *watch, Value value, Scrutiny scrutiny) {
  // Poison, from an unused lane or a wrong tentative value, must not hide another value's fault.
  value = LLVMBuildFreeze(watch->region->job->builder, value, "");
  watch_frozen(watch, value, scrutiny);
  if (watch->every_nan && scrutiny == WATCH_ALL_BITS)
    watch_frozen(watch, value, WATCH_TOP_WORD);
}

// A value that is left over shares a register with one of the stricter kind, or else with itself.
static void flush(Watch *watch) {
  for (WatchLevel level = 0; level < WATCH_LEVELS; level++) {
    Value *loose = &watch->waiting[WATCH_TOP_WORD][level];
    if (*loose && watch->waiting[WATCH_ALL_BITS][level] && level < WATCH_WORDS &&
        !watch->every_nan) {
      add_at_level(watch, level, *loose, WATCH_ALL_BITS);
      *loose = NULL;
    }
    for (Scrutiny scrutiny = WATCH_TOP_WORD; scrutiny <= WATCH_ALL_BITS; scrutiny++)
      if (watch->waiting[scrutiny][level])
        add_at_level(watch, level, watch->waiting[scrutiny][level], scrutiny);
  }
}

// The limit for keys like `key`.
static Value limit_for(Builder builder, Value limit, Value key) {
  Type unit = scalar_of(LLVMTypeOf(key));
  if (unit != LLVMTypeOf(limit))
    limit = LLVMBuildTrunc(
        builder, LLVMBuildLShr(builder, limit, const_int(LLVMTypeOf(limit), 16), ""), unit, "");
  return build_splat(builder, limit, lanes_of(LLVMTypeOf(key)));
}

void watch_finish(Watch *watch) {
  Builder builder = watch->region->job->builder;
  flush(watch);
  if (!watch->highest)
    return;
  Value outside = LLVMBuildICmp(builder, LLVMIntSGT, watch->highest,
                                limit_for(builder, watch->ceiling, watch->highest), "");
  if (!LLVMIsNull(watch->floor)) {
    Type type = LLVMTypeOf(watch->floor);
    Value floor = LLVMBuildXor(builder, watch->floor, const_int(type, sign_of(type)), "");
    Value below = LLVMBuildICmp(builder, LLVMIntSLT, watch->lowest,
                                limit_for(builder, floor, watch->lowest), "");
    outside = LLVMBuildOr(builder, outside, below, "");
  }
  region_reject(watch->region, outside);
}
