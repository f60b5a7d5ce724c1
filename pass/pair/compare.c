// Comparisons, which are exact. Pairs that are apart compare as their highs do; the rest are packed
// and compared as integers.
#include "pair/lower.h"

#include "expand/template.h"
#include "support/build.h"
#include "support/callees.h"

#include <float.h>
#include <math.h>
#include <string.h>

// A step takes two arguments for each side: its hi, then its lo or, if it is untouched, its bits.
// The variant is the predicate, with this flag if the second side is zero.
enum { PREDICATE_FIELD = 0xf, AGAINST_ZERO = 0x10 };

static LLVMRealPredicate predicate_of(Job *job, Value comparison) {
  static const char *const names[] = {"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                      "uno",   "ueq", "ugt", "uge", "ult", "ule", "une"};
  if (!identify_call(job, comparison)->is_constrained)
    return LLVMGetFCmpPredicate(comparison);
  unsigned length, predicate = 0;
  const char *name = LLVMGetMDString(LLVMGetOperand(comparison, 2), &length);
  while (predicate < COUNT(names) && strncmp(name, names[predicate], length) != 0)
    predicate++;
  return predicate;
}

static bool is_zero(Value value) {
  double x;
  return read_real(value, &x) && x == 0;
}

static unsigned classes_of(Value test) {
  return LLVMConstIntGetZExtValue(LLVMGetOperand(test, 1));
}

static bool tests_for_nan(LLVMRealPredicate predicate) {
  return predicate == LLVMRealUNO || predicate == LLVMRealORD;
}

bool ignores_low_bits(Job *job, Value instruction) {
  const char *name = operation_name(job, instruction);
  if (starts_with(name, "fcmp"))
    return is_zero(LLVMGetOperand(instruction, 1)) || tests_for_nan(predicate_of(job, instruction));
  return strcmp(name, "is.fpclass") == 0 && classes_of(instruction) == NAN_CLASSES;
}

// A predicate's bits say for which of equal, greater, less and unordered it is true.
// NOLINTNEXTLINE(misc-no-recursion): two deep
static Value compare_bits(Job *job, unsigned predicate, Value a, Value b) {
  Builder builder = job->builder;
  if (predicate > LLVMRealUNO || predicate == LLVMRealORD)
    return LLVMBuildNot(builder, compare_bits(job, predicate ^ PREDICATE_FIELD, a, b), "");
  switch (predicate) {
  case LLVMRealOEQ: return instantiate(job, RUNTIME_PAIR, "fpn_bits_equal", VALUES(a, b));
  case LLVMRealOGT: return instantiate(job, RUNTIME_PAIR, "fpn_bits_less", VALUES(b, a));
  case LLVMRealOGE: return instantiate(job, RUNTIME_PAIR, "fpn_bits_less_equal", VALUES(b, a));
  case LLVMRealOLT: return instantiate(job, RUNTIME_PAIR, "fpn_bits_less", VALUES(a, b));
  case LLVMRealOLE: return instantiate(job, RUNTIME_PAIR, "fpn_bits_less_equal", VALUES(a, b));
  case LLVMRealUNO: return instantiate(job, RUNTIME_PAIR, "fpn_bits_unordered", VALUES(a, b));
  case LLVMRealONE: {
    Value less = compare_bits(job, LLVMRealOLT, a, b);
    return LLVMBuildOr(builder, less, compare_bits(job, LLVMRealOGT, a, b), "");
  }
  default: return const_int(shaped_like(job->i1, a), 0);
  }
}

static bool has_bits(const Job *job, const Value *side) {
  return scalar_of(LLVMTypeOf(side[1])) == job->i64;
}

static Value build_body(Job *job, const Step *step, Value *parameters, unsigned count) {
  Value bits[2] = {0};
  for (size_t i = 0; i < count; i += 2)
    bits[i / 2] = has_bits(job, &parameters[i])
                      ? parameters[i + 1]
                      : build_routine(job, step->format, "pack", &parameters[i], 2);
  return compare_bits(job, step->variant & PREDICATE_FIELD, bits[0], bits[1]);
}

Value build_hot_comparison(Job *job, const Step *step, Value *arguments, Value *holds) {
  const LLVMRealPredicate predicate = step->variant & PREDICATE_FIELD;
  Value *a = arguments, *b = a + 2, no_lo = LLVMConstNull(LLVMTypeOf(a[0]));
  *holds = const_int(job->i1, 1);
  if (has_bits(job, a) && has_bits(job, b))
    return compare_bits(job, predicate, a[1], b[1]);
  if (!(step->variant & AGAINST_ZERO))
    *holds = instantiate(job, RUNTIME_PAIR, "fpn_are_apart", VALUES(a[0], no_lo, b[0], no_lo));
  else if (!is_fast(step->format))
    *holds = instantiate(job, RUNTIME_PAIR, "fpn_is_plain", VALUES(a[0], no_lo));
  return LLVMBuildFCmp(job->builder, predicate, a[0], b[0], "");
}

bool may_compare_twins(const Job *job, const Step *step, const Value *arguments) {
  const Value *a = arguments, *b = a + 2;
  return !(step->variant & AGAINST_ZERO) && !has_bits(job, a) && !has_bits(job, b);
}

Value build_twin_comparison(Job *job, const Step *step, Value *arguments, Value *holds) {
  *holds = instantiate(job, RUNTIME_PAIR, "fpn_are_twins", arguments, 4);
  return const_int(job->i1, step->variant & LLVMRealOEQ);
}

// A constant beyond float's range needs no box: a pair apart from the nearest float is on the same
// side of both.
static Value hi_of_untouched(Pairs *pairs, Value value, Value comparison) {
  double x;
  if (!read_real(value, &x))
    return pair_for(pairs, value, comparison).parts[0];
  const double nearest = isnan(x) ? x : (float)fmax(-FLT_MAX, fmin(x, FLT_MAX));
  return const_real(shaped_like(pairs->job->f32, value), nearest);
}

static bool counts_as_computed(Pairs *pairs, Value value, Value other) {
  double x;
  return map_get(&pairs->computed, value) ||
         (map_get(&pairs->computed, other) && is_exact_pair(value, pairs->format) &&
          read_real(value, &x) && fpn_is_plain(pair_of_constant(x, pairs->format)));
}

static Value call_comparison(Pairs *pairs, unsigned predicate, Value a, Value b, Value comparison) {
  Job *job = pairs->job;
  Value sides[] = {a, b}, arguments[4];
  const bool computed[] = {counts_as_computed(pairs, a, b), counts_as_computed(pairs, b, a)};
  for (size_t i = 0; i < COUNT(sides); i++) {
    Form form = {{LLVMConstNull(shaped_like(job->f32, a))}};
    if (computed[i]) {
      form = pair_for(pairs, sides[i], comparison);
    } else {
      form.parts[0] = computed[!i] ? hi_of_untouched(pairs, sides[i], comparison) : form.parts[0];
      form.parts[1] = bits_for(pairs, sides[i], comparison);
    }
    arguments[2 * i] = form.parts[0];
    arguments[2 * i + 1] = form.parts[1];
  }
  const unsigned variant = predicate | (is_zero(b) ? AGAINST_ZERO : 0);
  const Step step = {.name = job_text(job, "compare.%x.%d%d", variant, computed[0], computed[1]),
                     .kind = STEP_COMPARISON,
                     .variant = variant,
                     .format = pairs->format,
                     .pure = true,
                     .build_body = build_body,
                     .build_hot_path = build_pair_hot_path};
  return build_pair_step(job, &step, shaped_like(job->i1, a), arguments, COUNT(arguments));
}

// Where each predicate costs the compiler a function with a hot path, a few serve for all.
static Value compare(Pairs *pairs, unsigned predicate, Value a, Value b, Value comparison) {
  if (!outlines_hot_paths(pairs->job))
    return call_comparison(pairs, predicate, a, b, comparison);
  const bool inverts = predicate > LLVMRealUNO;
  predicate ^= inverts ? PREDICATE_FIELD : 0;
  const bool swaps = !is_zero(b) && (predicate == LLVMRealOGT || predicate == LLVMRealOGE);
  Value result = swaps ? call_comparison(pairs, predicate ^ LLVMRealONE, b, a, comparison)
                       : call_comparison(pairs, predicate, a, b, comparison);
  return inverts ? LLVMBuildNot(pairs->job->builder, result, "") : result;
}

static Value is_nan(Pairs *pairs, Value value, Value user) {
  return compare(pairs, LLVMRealUNO, value, LLVMConstNull(LLVMTypeOf(value)), user);
}

Value lower_comparison(Pairs *pairs, Value instruction) {
  Builder builder = pairs->job->builder;
  const LLVMRealPredicate predicate = predicate_of(pairs->job, instruction);
  Value a = LLVMGetOperand(instruction, 0), b = LLVMGetOperand(instruction, 1);
  if (!tests_for_nan(predicate))
    return compare(pairs, predicate, a, b, instruction);
  Value unordered = is_nan(pairs, a, instruction);
  if (a != b && !is_zero(b))
    unordered = LLVMBuildOr(builder, unordered, is_nan(pairs, b, instruction), "");
  return predicate == LLVMRealUNO ? unordered : LLVMBuildNot(builder, unordered, "");
}

// Each class is a range of magnitudes, and all but the NaNs have one sign.
Value lower_class_test(Pairs *pairs, Value instruction) {
  static const uint64_t infinity = UINT64_C(0x7ff) << 52, normal = UINT64_C(1) << 52;
  static const struct {
    uint64_t first, last;
  } ranges[] = {{infinity + 1, infinity + normal / 2 - 1},
                {infinity + normal / 2, INT64_MAX},
                {infinity, infinity},
                {normal, infinity - 1},
                {1, normal - 1},
                {0, 0}};
  enum { FIRST_NEGATIVE = 2, FIRST_POSITIVE = 6, LAST_CLASS = 9 };
  Builder builder = pairs->job->builder;
  const unsigned classes = classes_of(instruction) & ALL_CLASSES;
  if (classes == NAN_CLASSES)
    return is_nan(pairs, LLVMGetOperand(instruction, 0), instruction);
  Value bits = bits_for(pairs, LLVMGetOperand(instruction, 0), instruction);
  Type type = LLVMTypeOf(bits);
  Value result = LLVMConstNull(LLVMTypeOf(instruction));
  for (unsigned class = 0; class <= LAST_CLASS; class++) {
    if (!(classes >> class & 1))
      continue;
    const unsigned range = class < FIRST_POSITIVE ? class : FIRST_NEGATIVE + LAST_CLASS - class;
    const uint64_t sign = (uint64_t)(class >= FIRST_NEGATIVE && class < FIRST_POSITIVE) << 63;
    Value tested =
        class < FIRST_NEGATIVE ? LLVMBuildAnd(builder, bits, const_int(type, INT64_MAX), "") : bits;
    Value offset = LLVMBuildSub(builder, tested, const_int(type, sign | ranges[range].first), "");
    Value width = const_int(type, ranges[range].last - ranges[range].first);
    result =
        LLVMBuildOr(builder, result, LLVMBuildICmp(builder, LLVMIntULE, offset, width, ""), "");
  }
  return result;
}
