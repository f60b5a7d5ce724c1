// The mathematical functions against MPFR and native double.
#include "harness.h"
#include "math/pair_math.h"

#include <math.h>

// Far more than any bound can tell from exact.
#define RESULT_PRECISION 100

typedef struct {
  const char *name;
  double bound;
  fpn_pair (*run)(fpn_pair);
  int (*reference)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
  double (*native)(double);
} Unary;

typedef struct {
  const char *name;
  double bound;
  fpn_pair (*run)(fpn_pair, fpn_pair);
  int (*reference)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
  double (*native)(double, double);
} Binary;

static double rsqrt(double x) {
  return 1 / sqrt(x);
}

// Unlike MPFR's, it keeps the sign of a zero.
static int mpfr_rsqrt(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
  return mpfr_zero_p(x) ? mpfr_ui_div(result, 1, x, rounding) : mpfr_rec_sqrt(result, x, rounding);
}

#define FUNCTION(name, bound) {#name, bound, fpn_##name, mpfr_##name, name}

static const Unary unaries[] = {
    FUNCTION(exp, 6),   FUNCTION(exp2, 6),   FUNCTION(expm1, 12), FUNCTION(log, 16),
    FUNCTION(log2, 18), FUNCTION(log10, 20), FUNCTION(log1p, 18), FUNCTION(asin, 18),
    FUNCTION(acos, 18), FUNCTION(atan, 14),  FUNCTION(sinh, 14),  FUNCTION(cosh, 10),
    FUNCTION(tanh, 14), FUNCTION(cbrt, 12),  FUNCTION(rsqrt, 8),  FUNCTION(erf, 12)};
static const Unary periodic[] = {FUNCTION(sin, 12), FUNCTION(cos, 12), FUNCTION(tan, 18)};
static const Binary power = FUNCTION(pow, 14);
static const Binary planar[] = {FUNCTION(atan2, 14), FUNCTION(hypot, 12)};

static const int ranges[][2] = {{-2, 0},     {-3, 3},        {3, 10},      {-56, -3},    {10, 130},
                                {-152, -50}, {-1074, -1000}, {1020, 1023}, {-1074, 1023}};

static void expect_result(const char *name, double bound, fpn_pair got, mpfr_t want) {
  expect(bound + BOXING_ERROR <= 32, name, "has a bound within 2^-43");
  expect_close(name, got, want, want, bound, bound + BOXING_ERROR);
}

static void check_unary(const Unary *function, fpn_pair x) {
  MPFR_DECL_INIT(operand, PRECISION);
  MPFR_DECL_INIT(want, RESULT_PRECISION);
  set_operands(&x, 1);
  exact_value(operand, x);
  function->reference(want, operand, MPFR_RNDN);
  expect_result(function->name, function->bound, RUN(function->run(x)), want);
}

static void check_binary(const Binary *function, fpn_pair x, fpn_pair y) {
  MPFR_DECL_INIT(first, PRECISION);
  MPFR_DECL_INIT(second, PRECISION);
  MPFR_DECL_INIT(want, RESULT_PRECISION);
  set_operands((fpn_pair[]){x, y}, 2);
  exact_value(first, x);
  exact_value(second, y);
  function->reference(want, first, second, MPFR_RNDN);
  expect_result(function->name, function->bound, RUN(function->run(x, y)), want);
}

static double uniform(double least, double most) {
  return least + (most - least) * ldexp((double)random_bits(), -64);
}

static fpn_pair either_sign(fpn_pair x) {
  return random_int(0, 1) ? x : opposite(x);
}

// 1, give or take anything from a half to the last bit of a float.
static fpn_pair near_one(void) {
  int exponent = random_int(0, 1) ? random_int(-50, -2) : random_int(-126, -26);
  if (exponent > -26)
    return pair_from(1 + random_double(exponent, exponent));
  return (fpn_pair){1, (float)ldexp(round(uniform(-1, 1) * ldexp(1, exponent + 126)), -126)};
}

static void check_unary_everywhere(const Unary *function) {
  // Where a method changes, or a result leaves the range of a plain pair or of binary64.
  static const double edges[] = {0x1p-52,
                                 1 - M_SQRT1_2,
                                 M_LN2 / 2,
                                 M_SQRT2 - 1,
                                 M_SQRT1_2,
                                 M_PI_4,
                                 M_SQRT2,
                                 2,
                                 M_SQRT2 + 1,
                                 3.5,
                                 6,
                                 20,
                                 40,
                                 71 * M_LN2,
                                 71,
                                 128 * M_LN2,
                                 128,
                                 1024 * M_LN2,
                                 1025 * M_LN2,
                                 1075 * M_LN2,
                                 1024,
                                 1075,
                                 0x1p16,
                                 0x1p128};
  for (long i = 0; i < samples / 4; i++) {
    for (size_t k = 0; k < COUNT(ranges); k++)
      check_unary(function, random_pair(ranges[k][0], ranges[k][1]));
    check_unary(function, pair_from(uniform(-1.5, 1.5)));
    check_unary(function, either_sign(near_one()));
    check_unary(function, either_sign(pair_near(pair_from(edges[i % COUNT(edges)]))));
  }
  check_unary(function, largest_plain);
  check_unary(function, opposite(largest_plain));
  for (size_t i = 0; i < special_count; i++) {
    fpn_pair x = pair_from(special_values[i]);
    check_unary(function, x);
    expect_like_native(function->name, RUN(function->run(x)), function->native(rounded_value(x)));
  }
}

// The nearest pairs to multiples of pi / 2, where a reduction cancels most.
static void check_near_multiples(const Unary *function) {
  MPFR_DECL_INIT(multiple, 200);
  for (long i = 1; i <= samples / 2; i++) {
    mpfr_const_pi(multiple, MPFR_RNDN);
    double count = i < 200 ? (double)i : round(random_double(0, 46));
    mpfr_mul_d(multiple, multiple, count / 2, MPFR_RNDN);
    check_unary(function, pair_nearest(multiple));
    check_unary(function, pair_near(pair_nearest(multiple)));
  }
}

static void check_binary_everywhere(const Binary *function) {
  for (long i = 0; i < samples / 2; i++)
    for (size_t k = 0; k < COUNT(ranges); k++) {
      fpn_pair x = random_pair(ranges[k][0], ranges[k][1]);
      const int *other = ranges[i % 2 ? k : (size_t)i / 2 % COUNT(ranges)];
      check_binary(function, x, i % 8 == 1 ? pair_near(x) : random_pair(other[0], other[1]));
    }
  for (size_t i = 0; i < special_count * special_count; i++) {
    fpn_pair x = pair_from(special_values[i / special_count]);
    fpn_pair y = pair_from(special_values[i % special_count]);
    check_binary(function, x, y);
    expect_like_native(function->name, RUN(function->run(x, y)),
                       function->native(rounded_value(x), rounded_value(y)));
  }
}

// Random exponents nearly all overflow, so these aim at results all over binary64's range.
static void check_powers(void) {
  for (long i = 0; i < 4 * samples; i++) {
    const int *range = ranges[(size_t)i % COUNT(ranges)];
    fpn_pair x = i % 4 ? random_pair(range[0], range[1]) : either_sign(near_one());
    double binades = fabsf(x.hi) == 1 ? x.lo * M_LOG2E : log2(fabs(rounded_value(x)));
    double y = uniform(-1080, 1030) / binades;
    check_binary(&power, x, pair_from(signbit(x.hi) ? round(y) : y));
    check_binary(&power, pair_from(random_int(-300, 300) / 4.0), pair_from(random_int(-45, 45)));
  }
}

#define EXPECT_EXACT(name, want, ...)                                                        \
  do {                                                                                       \
    set_operands((fpn_pair[]){__VA_ARGS__}, 1);                                              \
    expect_same(rounded_value(RUN(fpn_##name(__VA_ARGS__))), rounded_value(pair_from(want)), \
                #name);                                                                      \
  } while (0)

static void check_exact_scales(void) {
  for (int n = -1074; n <= 1023; n++) {
    EXPECT_EXACT(exp2, ldexp(1, n), pair_from(n));
    EXPECT_EXACT(pow, ldexp(1, n), pair_from(2), pair_from(n));
    EXPECT_EXACT(log2, n, pair_from(ldexp(1, n)));
    EXPECT_EXACT(rsqrt, ldexp(1, -(n / 2)), pair_from(ldexp(1, n / 2 * 2)));
  }
  for (int n = -307; n <= 308; n++)
    EXPECT_EXACT(log10, n, pair_from(pow(10, n)));
  for (int n = 0; n <= 22; n++)
    EXPECT_EXACT(pow, pow(10, n), pair_from(10), pair_from(n));
}

static void check_exact_roots(void) {
  for (int i = 1; i <= 2000; i++) {
    double n = i, cube = n * n * n;
    EXPECT_EXACT(cbrt, -n, pair_from(-cube));
    EXPECT_EXACT(pow, -cube, pair_from(-n), pair_from(3));
    EXPECT_EXACT(pow, n, pair_from(n * n), pair_from(0.5));
    EXPECT_EXACT(pow, n, pair_from(cube * n), pair_from(0.25));
    EXPECT_EXACT(hypot, n * n + 1, pair_from(n * n - 1), pair_from(2 * n));
  }
}

static void check_landmarks(void) {
  fpn_pair zero = pair_from(0), one = pair_from(1);
  EXPECT_EXACT(exp, 1, zero);
  EXPECT_EXACT(cos, 1, zero);
  EXPECT_EXACT(cosh, 1, zero);
  EXPECT_EXACT(atan, M_PI_4, one);
  EXPECT_EXACT(asin, M_PI_2, one);
  EXPECT_EXACT(acos, M_PI, opposite(one));
  EXPECT_EXACT(sin, 1, pair_from(M_PI_2));
  EXPECT_EXACT(cos, -1, pair_from(M_PI));
}

static int compare_with_one(fpn_pair a) {
  MPFR_DECL_INIT(value, PRECISION);
  exact_value(value, a);
  expect(!mpfr_nan_p(value), "limits", "are numbers");
  return mpfr_cmp_ui(value, 1);
}

// Programs go on to take sqrt(1 - y * y) and the like.
static void check_limits(void) {
  for (long i = 0; i < samples; i++) {
    fpn_pair x = pair_from(uniform(0, 25)), small = random_pair(-60, -10);
    fpn_pair at_most_one[] = {RUN(fpn_tanh(x)), RUN(fpn_erf(x)), RUN(fpn_cos(small)),
                              RUN(fpn_sin(fpn_add(pair_from(M_PI_2), small)))};
    set_operands((fpn_pair[]){x, small}, 2);
    for (size_t k = 0; k < COUNT(at_most_one); k++)
      expect(compare_with_one(at_most_one[k]) <= 0, "limits", "stay at most 1");
    expect(compare_with_one(RUN(fpn_cosh(small))) >= 0, "cosh", "is at least 1");
  }
}

void check_math(void) {
  for (size_t i = 0; i < COUNT(unaries); i++)
    check_unary_everywhere(&unaries[i]);
  for (size_t i = 0; i < COUNT(periodic); i++) {
    check_unary_everywhere(&periodic[i]);
    check_near_multiples(&periodic[i]);
  }
  for (size_t i = 0; i < COUNT(planar); i++)
    check_binary_everywhere(&planar[i]);
  check_binary_everywhere(&power);
  check_powers();
  check_exact_scales();
  check_exact_roots();
  check_landmarks();
  check_limits();
}
