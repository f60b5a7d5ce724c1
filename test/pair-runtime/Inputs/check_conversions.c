// Packing, unpacking, settling, the other conversions of pairs, and their comparisons.
#include "harness.h"

#include <float.h>
#include <math.h>

static bool is_hot(double x) {
  return x == 0 || (fabs(x) >= 0x1p-71 && fabs(x) < 0x1.ffffffp127);
}

static double packed(fpn_pair a) {
  return double_of(RUN(fpn_pack(a)));
}

static bool has_value(fpn_pair a, double x) {
  MPFR_DECL_INIT(value, PRECISION);
  exact_value(value, a);
  return isnan(x) ? mpfr_nan_p(value) : mpfr_cmp_d(value, x) == 0 && !signbit(a.hi) == !signbit(x);
}

static void check_unpack(double x) {
  MPFR_DECL_INIT(want, PRECISION);
  uint64_t bits = bits_of(x);
  set_operand_bits(bits, 0);
  mpfr_set_d(want, x, MPFR_RNDN);
  fpn_pair a = pair_from(x), hot = RUN(fpn_unpack_hot(bits));
  // The largest numbers must round down, by up to a whole unit of a box.
  expect_close("unpack", a, want, want, 0.5, fabs(x) > 0x1.fffffffffffp1023 ? 8.1 : 8);
  expect(isfinite(packed(a)) == isfinite(x), "unpack", "keeps a number finite");
  expect(has_value(a, packed(a)), "unpack", "gives a settled pair");
  expect_same(packed(pair_from(packed(a))), packed(a), "unpack");
  expect_same(packed(opposite(a)), -packed(a), "unpack");
  bool holds = RUN(fpn_unpack_holds(bits, hot)) && fpn_is_plain(hot);
  expect(holds == is_hot(x), "unpack", "is hot in the plain range alone");
  expect(!RUN(fpn_unpack_surely_holds(bits, hot)) || holds || !fpn_is_plain(hot), "unpack",
         "holds if it surely does");
  if (fabs(x) >= 0x1p-63 && fabs(x) < 0x1p65)
    expect(RUN(fpn_unpack_surely_holds(bits, hot)), "unpack", "surely holds in the middle range");
  if (!holds)
    return;
  float hi = (float)x, lo = (float)(x - hi);
  expect(has_value(hot, x == 0 ? x : (double)hi + lo), "unpack", "gives the nearest pair");
}

static void check_unpack_fast(double x) {
  set_operand_bits(bits_of(x), 0);
  fpn_pair results[] = {RUN(fpn_unpack_fast(bits_of(x))), RUN(fpn_unbox(fpn_unpack(bits_of(x))))};
  for (size_t i = 0; i < COUNT(results); i++) {
    fpn_pair a = results[i];
    if (!(fabs(x) < 0x1.ffffffp127)) {
      expect(!isfinite(a.hi) || fabs(x) < 0x1p128, "unpack_fast", "overflows");
      if (fabs(x) >= 0x1p128)
        expect((1 < a.hi) == (x > 0), "unpack_fast", "keeps a sentinel");
      continue;
    }
    double allowed = fabs(x) * (i == 0 ? 0x1p-49 : 0x1p-45) + 0x1p-126;
    expect(fabs(rounded_value(a) - x) <= allowed, "unpack_fast", "covers float's range");
  }
}

static void check_pack(fpn_pair a) {
  MPFR_DECL_INIT(value, PRECISION);
  set_operands(&a, 1);
  exact_value(value, a);
  double x = packed(a), below = mpfr_get_d(value, MPFR_RNDD), above = mpfr_get_d(value, MPFR_RNDU);
  if (fabsf(a.hi) < 0x1p-71f)
    expect(fabs(x - below) <= fabs(x) * 0x1.02p-45, "pack", "keeps 45 bits");
  else
    expect(x == below || x == above || isnan(below), "pack", "is faithful");

  fpn_pair settled = RUN(fpn_settle(a));
  expect(has_value(settled, x), "settle", "has the packed value");
  expect_same(packed(settled), x, "settle");

  bool in_range = a.hi == 0 || (isfinite(a.hi) && fabsf(a.hi) >= 0x1p-71f);
  uint64_t bits = RUN(fpn_pack_hot(a));
  expect(RUN(fpn_pack_holds(a, bits)) == in_range, "pack", "is hot in the plain range alone");
  expect(in_range || !RUN(fpn_pack_surely_holds(a, bits)), "pack", "holds if it surely does");
  fpn_pair hot = RUN(fpn_settle_hot(a));
  expect(RUN(fpn_settle_holds(a, hot)) == in_range, "settle", "is hot in the plain range alone");
  expect(in_range || !RUN(fpn_settle_surely_holds(a, hot)), "settle", "holds if it surely does");
  if (RUN(fpn_pack_surely_holds(a, bits))) {
    expect_same(double_of(RUN(fpn_pack_quick(a))), x, "pack_quick");
    expect_same(double_of(RUN(fpn_pack_fast(a))), x, "pack_quick");
    expect(has_value(RUN(fpn_settle_quick(a)), x), "settle_quick", "has the packed value");
  }
  if (in_range) {
    expect_same(double_of(bits), x, "pack");
    expect(has_value(hot, x), "settle", "has the packed value");
  }
}

static void check_pack_fast(fpn_pair a) {
  double x = double_of(RUN(fpn_pack_fast(a))), want = rounded_value(a);
  if (!isfinite(a.hi)) {
    expect(!isfinite(x), "pack_fast", "shows a non-finite hi");
    return;
  }
  double allowed = fabsf(a.hi) >= 0x1p-100f ? 0x1p-52 : 0x1p-23;
  expect(fabs(x - want) <= fabs(want) * allowed, "pack_fast", "covers float's range");
  expect(has_value(RUN(fpn_settle_fast(a)), x), "settle_fast", "has the packed value");
}

static void check_narrowing(fpn_pair a) {
  double x = packed(a);
  set_operands(&a, 1);
  expect_same(RUN(fpn_to_float(a)), (float)x, "to_float");
  float hot = RUN(fpn_to_float_hot(a));
  expect(RUN(fpn_to_float_holds(a, hot)) == fpn_is_plain(a), "to_float", "is hot if plain");
  if (fpn_is_plain(a))
    expect_same(hot, (float)x, "to_float");
}

static void check_widening(float x, uint32_t n) {
  set_operand_bits(bits_of(x), n);
  expect(has_value(RUN(fpn_from_i32((int32_t)n)), (int32_t)n), "from_i32", "is exact");
  expect(has_value(RUN(fpn_from_i32_hot((int32_t)n)), (int32_t)n), "from_i32", "is exact");
  expect(has_value(RUN(fpn_from_u32(n)), n), "from_u32", "is exact");
  expect(has_value(RUN(fpn_from_u32_hot(n)), n), "from_u32", "is exact");
  if (run_flushes() && fpclassify(x) == FP_SUBNORMAL)
    return;
  expect_same(packed(RUN(fpn_from_float(x))), x, "from_float");
  uint64_t bits = RUN(fpn_pack_float(x));
  expect_same(double_of(bits), x, "pack_float");
  if (RUN(fpn_pack_float_holds(x, bits)))
    expect(fpn_pack_float_hot(x) == bits && fpn_pack_float_fast(x) == bits, "pack_float",
           "is exact");
  if (RUN(fpn_pack_float_surely_holds(x, bits)))
    expect(fpn_pack_float_quick(x) == bits, "pack_float", "is exact when quick");
  fpn_pair hot = RUN(fpn_from_float_hot(x));
  if (RUN(fpn_from_float_holds(x, hot)) && fpn_is_plain(hot))
    expect_same(packed(hot), x, "from_float");
  else
    expect(!is_hot(x), "from_float", "stays on the hot path");
}

static void check_order(fpn_pair a, fpn_pair b) {
  MPFR_DECL_INIT(first, PRECISION);
  MPFR_DECL_INIT(second, PRECISION);
  set_operands((fpn_pair[]){a, b}, 2);
  exact_value(first, a);
  exact_value(second, b);
  double x = packed(a), y = packed(b);
  expect(!mpfr_lessequal_p(first, second) || x <= y, "pack", "is monotonic");
  expect(!RUN(fpn_are_twins(a, b)) || x == y, "are_twins", "is true only for equal values");
  expect(RUN(fpn_lane_is_plain(a)) == fpn_is_plain(a), "lane_is_plain", "agrees with is_plain");
  expect(RUN(fpn_are_twins(a, a)) == fpn_is_plain(a), "are_twins", "knows a plain pair again");
  if (RUN(fpn_are_apart(a, b)))
    expect(a.hi < b.hi ? x < y : x > y, "are_apart", "leaves the order to the highs");
  else if (is_hot(x) && is_hot(y) && fabsf(a.hi) < 0x1p126f && fabsf(b.hi) < 0x1p126f)
    expect(fabs(x - y) <= 0x1p-21 * fabs(x), "are_apart", "is false only for close values");
}

static void check_value(double x, fpn_pair a, fpn_pair b) {
  check_unpack(x);
  check_unpack_fast(x);
  check_widening((float)x, (uint32_t)patterned_bits(32));
  check_pack(a);
  check_pack_fast(a);
  check_narrowing(RUN(fpn_settle(a)));
  check_order(a, b);
}

void check_conversions(void) {
  static const int ranges[][2] = {{-2, 32}, {-75, -69},   {-152, -60},    {126, 128},
                                  {30, 31}, {1023, 1023}, {-1074, -1020}, {-1074, 1023}};
  for (size_t k = 0; k < COUNT(ranges); k++)
    for (long i = 0; i < 2 * samples; i++) {
      int least = ranges[k][0], most = ranges[k][1];
      fpn_pair a = random_pair(least, most);
      check_value(random_double(least, most), a, i % 4 ? pair_near(a) : random_pair(least, most));
    }
  for (size_t i = 0; i < special_count; i++)
    for (size_t k = 0; k < special_count; k++)
      check_value(special_values[i], pair_from(special_values[i]), pair_from(special_values[k]));
  // A NaN whose payload lies wholly in the bits that a box drops.
  check_unpack(double_of(bits_of(INFINITY) + 1));
}
