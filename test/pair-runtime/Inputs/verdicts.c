// Compares results with exact values, and keeps the score.
#include "harness.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define MOST_ROUTINES 128
#define FAILURES_SHOWN_EACH 3

typedef struct {
  const char *routine;
  long checks, failures;
  double worst, worst_wide;
} Score;

static Score scores[MOST_ROUTINES];
static fpn_pair current_pairs[3];
static int current_count;
static uint64_t current_bits[2];

static Score *score_of(const char *routine) {
  Score *score = scores;
  while (score->routine && score->routine != routine && strcmp(score->routine, routine) != 0)
    score++;
  score->routine = routine;
  return score;
}

// A box is read by the runtime; check_conversions ties that to the bits that went in.
void exact_value(mpfr_t value, fpn_pair a) {
  if (!isfinite(a.hi)) {
    mpfr_set_d(value, double_of(fpn_pack(a)), MPFR_RNDN);
    return;
  }
  mpfr_set_d(value, a.hi, MPFR_RNDN);
  if (a.lo != 0)
    mpfr_add_d(value, value, a.lo, MPFR_RNDN);
}

double rounded_value(fpn_pair a) {
  if (!isfinite(a.hi))
    return double_of(fpn_pack(a));
  return a.lo == 0 ? a.hi : (double)a.hi + a.lo;
}

void set_operands(const fpn_pair *operands, int count) {
  memcpy(current_pairs, operands, (size_t)count * sizeof *operands);
  current_count = count;
}

void set_operand_bits(uint64_t a, uint64_t b) {
  current_bits[0] = a;
  current_bits[1] = b;
  current_count = 0;
}

// Returns whether it printed the failure.
static bool record(bool passed, const char *routine, const char *what) {
  Score *score = score_of(routine);
  score->checks++;
  if (passed || ++score->failures > FAILURES_SHOWN_EACH)
    return false;
  printf("FAIL %s %s:", routine, what);
  for (int i = 0; i < current_count; i++)
    printf(" %a {%a, %a}", rounded_value(current_pairs[i]), current_pairs[i].hi,
           current_pairs[i].lo);
  for (int i = 0; current_count == 0 && i < 2; i++)
    printf(" %a [%llx]", double_of(current_bits[i]), (unsigned long long)current_bits[i]);
  puts("");
  return true;
}

void expect(bool condition, const char *routine, const char *what) {
  record(condition, routine, what);
}

static bool is_same(double a, double b) {
  return bits_of(a) == bits_of(b) || (isnan(a) && isnan(b));
}

void expect_same(double got, double want, const char *routine) {
  if (record(is_same(got, want), routine, "is exact"))
    printf("  got %a, want %a\n", got, want);
}

void expect_like_native(const char *routine, fpn_pair got, double want) {
  double value = rounded_value(got);
  bool close =
      isfinite(want) && want != 0 && fabs(value - want) <= 0x1p-42 * fabs(want) + 0x1p-1066;
  if (record(close || is_same(value, want), routine, "agrees with double"))
    printf("  got %a, want %a\n", value, want);
}

static bool is_well_formed(fpn_pair a) {
  if (!isfinite(a.hi))
    return !signbit(a.hi) == !signbit(rounded_value(a));
  return a.hi == 0 ? a.lo == 0 : fabsf(a.lo) <= ldexp(1 + 0x1p-16, ilogbf(a.hi) - 24);
}

// What a subnormal may lose: half its last place, or the 8 bits that a box drops.
static double subnormal_allowance(double want) {
  if (fabs(want) >= DBL_MIN)
    return 0;
  return fabs(want) < 0x1p-1031 ? DBL_TRUE_MIN : 129 * DBL_TRUE_MIN;
}

// In u^2 of `scale`. An infinity stands for any number too large for binary64.
static double error_of(fpn_pair got, mpfr_t want, mpfr_t scale) {
  MPFR_DECL_INIT(error, PRECISION);
  exact_value(error, got);
  double nearest = mpfr_get_d(want, MPFR_RNDN);
  if (mpfr_inf_p(error)) {
    if (mpfr_get_d(error, MPFR_RNDN) == nearest)
      return 0;
    mpfr_set_si_2exp(error, mpfr_sgn(error), 1024, MPFR_RNDN);
  }
  mpfr_sub(error, error, want, MPFR_RNDN);
  mpfr_abs(error, error, MPFR_RNDN);
  mpfr_sub_d(error, error, subnormal_allowance(nearest), MPFR_RNDN);
  if (mpfr_sgn(error) < 0)
    return 0;
  mpfr_div(error, error, scale, MPFR_RNDN);
  return fabs(mpfr_get_d(error, MPFR_RNDN)) * 0x1p48;
}

void expect_close(const char *routine, fpn_pair got, mpfr_t want, mpfr_t scale, double bound,
                  double wide_bound) {
  double nearest = mpfr_get_d(want, MPFR_RNDN);
  expect(is_well_formed(got), routine, "is well formed");
  if (!mpfr_regular_p(scale)) {
    expect_same(rounded_value(got), nearest, routine);
    return;
  }
  double error = error_of(got, want, scale);
  bool wide = !isfinite(got.hi) || fabsf(got.hi) <= 0x1p-71f;
  double *worst = wide ? &score_of(routine)->worst_wide : &score_of(routine)->worst;
  *worst = fmax(*worst, error);
  bool same_sign = scale != want || !signbit(got.hi) == !signbit(nearest);
  if (record(same_sign && error <= (wide ? wide_bound : bound), routine, "is within its bound"))
    printf("  got %a, want %a: %.1f u^2\n", rounded_value(got), nearest, error);
}

long report(void) {
  long failures = 0;
  printf("%-20s %9s %9s %9s %9s\n", "routine", "checks", "failures", "worst u^2", "wide");
  for (const Score *score = scores; score->routine; score++) {
    printf("%-20s %9ld %9ld %9.2f %9.2f\n", score->routine, score->checks, score->failures,
           score->worst, score->worst_wide);
    failures += score->failures;
  }
  return failures;
}
