// The exact routines on binary64 bits against native double and MPFR.
#include "harness.h"
#include "math/pair_math.h"

#include <math.h>

static void expect_bits(uint64_t got, double want, const char *routine) {
  expect_same(double_of(got), want, routine);
}

static void check_order(double x, double y) {
  uint64_t a = bits_of(x), b = bits_of(y);
  expect(fpn_bits_less(a, b) == (x < y), "bits_less", "is exact");
  expect(fpn_bits_less_equal(a, b) == (x <= y), "bits_less_equal", "is exact");
  expect(fpn_bits_equal(a, b) == (x == y), "bits_equal", "is exact");
  expect(fpn_bits_unordered(a, b) == isunordered(x, y), "bits_unordered", "is exact");
  // C leaves the order of the zeros open.
  bool zeros = x == 0 && y == 0;
  double least = zeros ? double_of(a | b) : fmin(x, y);
  double most = zeros ? double_of(a & b) : fmax(x, y);
  expect_bits(fpn_bits_min(a, b), least, "bits_min");
  expect_bits(fpn_bits_max(a, b), most, "bits_max");
  expect_bits(fpn_bits_minimum(a, b), isunordered(x, y) ? NAN : least, "bits_minimum");
  expect_bits(fpn_bits_maximum(a, b), isunordered(x, y) ? NAN : most, "bits_maximum");
}

static void check_rounding(double x) {
  uint64_t a = bits_of(x);
  expect_bits(fpn_bits_floor(a), floor(x), "bits_floor");
  expect_bits(fpn_bits_ceil(a), ceil(x), "bits_ceil");
  expect_bits(fpn_bits_trunc(a), trunc(x), "bits_trunc");
  expect_bits(fpn_bits_round(a), round(x), "bits_round");
  expect_bits(fpn_bits_roundeven(a), nearbyint(x), "bits_roundeven");
}

static float rounded_to_odd(double x) {
  float nearest = (float)x;
  if (nearest == x || isnan(x) || float_bits(nearest) & 1)
    return nearest;
  return nextafterf(nearest, x > nearest ? INFINITY : -INFINITY);
}

static void check_conversions_of(double x) {
  MPFR_DECL_INIT(value, 64);
  uint64_t a = bits_of(x);
  expect_same(RUN(fpn_bits_to_float(a)), (float)x, "bits_to_float");
  expect_same(RUN(fpn_bits_to_float_odd(a)), rounded_to_odd(x), "bits_to_float_odd");
  volatile float narrow = (float)x;
  expect_bits(RUN(fpn_bits_from_float(narrow)), narrow, "bits_from_float");
  // MPFR saturates too.
  mpfr_set_d(value, x, MPFR_RNDN);
  expect(fpn_bits_to_i64(a) == mpfr_get_si(value, MPFR_RNDZ), "bits_to_i64", "truncates");
  expect(fpn_bits_to_u64(a) == mpfr_get_ui(value, MPFR_RNDZ), "bits_to_u64", "truncates");
  if (fabs(x) < 0x1p32)
    expect(fpn_bits_to_word(a) == (uint32_t)(int64_t)x, "bits_to_word", "truncates");
  if (!isfinite(x))
    return;
  uint64_t significand = fpn_bits_significand(a);
  expect(x == 0 ? significand == 0 : significand >> 63, "bits_significand", "is normalised");
  expect_same(ldexp((double)significand, fpn_bits_exponent(a)), fabs(x), "bits_exponent");
}

static void check_integer(uint64_t n, int32_t exponent) {
  MPFR_DECL_INIT(value, 64);
  set_operand_bits(n, (uint64_t)exponent);
  expect_bits(fpn_bits_from_u64(n), (double)n, "bits_from_u64");
  expect_bits(fpn_bits_from_i64((int64_t)n), (double)(int64_t)n, "bits_from_i64");
  expect_bits(fpn_bits_from_i64((int64_t)-n), (double)(int64_t)-n, "bits_from_i64");
  mpfr_set_ui_2exp(value, n, exponent, MPFR_RNDN);
  expect_bits(fpn_bits_from_scaled(n, exponent), mpfr_get_d(value, MPFR_RNDN), "bits_from_scaled");
}

static void check_values(double x, double y, int32_t exponent) {
  set_operand_bits(bits_of(x), bits_of(y));
  check_order(x, y);
  check_rounding(x);
  check_conversions_of(x);
  expect_bits(fpn_bits_ldexp(bits_of(x), exponent), ldexp(x, exponent), "bits_ldexp");
  expect_bits(fpn_bits_fmod(bits_of(x), bits_of(y)), fmod(x, y), "bits_fmod");
  int binade = 0;
  expect_bits(fpn_bits_frexp_fraction(bits_of(x)), frexp(x, &binade), "bits_frexp");
  expect_same(fpn_bits_frexp_exponent(bits_of(x)), isfinite(x) ? binade : 0, "bits_frexp");
  check_integer(patterned_bits(random_int(0, 1) ? 64 : random_int(0, 64)), exponent);
}

void check_bits(void) {
  static const int ranges[][2] = {
      {-3, 65}, {-152, -124}, {126, 129}, {-1074, -1020}, {-1074, 1023}};
  static const int32_t exponents[] = {INT32_MIN, -2098, -1138, -1075, 0, 960, 2097, INT32_MAX};
  for (size_t k = 0; k < COUNT(ranges); k++)
    for (long i = 0; i < 4 * samples; i++) {
      double x = random_double(ranges[k][0], ranges[k][1]);
      double y = i % 2 ? random_double(ranges[k][0], ranges[k][1])
                       : double_of(bits_of(x) ^ patterned_bits(random_int(0, 52)));
      check_values(x, y, i % 4 ? random_int(-1200, 1100) : random_int(-1140, -1070));
    }
  for (size_t i = 0; i < special_count; i++)
    for (size_t k = 0; k < special_count; k++)
      check_values(special_values[i], special_values[k], exponents[k % COUNT(exponents)]);
}
