// Every arithmetic routine against MPFR and native double, and the contract between its forms.
#include "harness.h"

#include <math.h>

typedef struct {
  fpn_pair total, hot;
  bool holds, surely_holds;
} Outcome;

typedef enum { ADD, MUL, FMA, DIV, RECIPROCAL, SQUARE, SQRT } Operation;

typedef struct {
  const char *name;
  Outcome (*run)(const fpn_pair *x);
  Operation operation;
  // A letter an operand: any Pair, a pair Like the first in sign, a Float, or a power of Two.
  const char *operands;
  double bound;
} Routine;

#define UNCHECKED(name, ...)                                                              \
  static Outcome run_##name(const fpn_pair *x) {                                          \
    return (Outcome){fpn_##name(__VA_ARGS__), fpn_##name##_hot(__VA_ARGS__), true, true}; \
  }
#define CHECKED_BY(name, quick_check, ...)                                               \
  static Outcome run_##name(const fpn_pair *x) {                                         \
    fpn_pair hot = fpn_##name##_hot(__VA_ARGS__);                                        \
    return (Outcome){fpn_##name(__VA_ARGS__), hot, fpn_##name##_holds(__VA_ARGS__, hot), \
                     fpn_##name##_##quick_check(__VA_ARGS__, hot)};                      \
  }

UNCHECKED(add, x[0], x[1])
UNCHECKED(add_like, x[0], x[1])
CHECKED_BY(add_float, holds, x[0], x[1].hi)
CHECKED_BY(add_floats, holds, x[0].hi, x[1].hi)
CHECKED_BY(mul, surely_holds, x[0], x[1])
CHECKED_BY(square, surely_holds, x[0])
CHECKED_BY(mul_float, surely_holds, x[0], x[1].hi)
CHECKED_BY(mul_floats, surely_holds, x[0].hi, x[1].hi)
CHECKED_BY(scale, surely_holds, x[0], x[1].hi)
CHECKED_BY(fma, surely_holds, x[0], x[1], x[2])
CHECKED_BY(div, surely_holds, x[0], x[1])
CHECKED_BY(div_float, surely_holds, x[0], x[1].hi)
CHECKED_BY(reciprocal, holds, x[0])
CHECKED_BY(div_by, surely_holds, x[0], x[1], fpn_reciprocal(x[1]))
CHECKED_BY(sqrt, surely_holds, x[0])

// "Exact" allows for the bits below 2^-126 of a result of at least 2^-71.
#define EXACT 0x1p-7

static const Routine routines[] = {
    {"add", run_add, ADD, "PP", 5},
    {"add_like", run_add_like, ADD, "PL", 6},
    {"add_float", run_add_float, ADD, "PF", 3},
    {"add_floats", run_add_floats, ADD, "FF", EXACT},
    {"mul", run_mul, MUL, "PP", 8},
    {"square", run_square, SQUARE, "P", 8},
    {"mul_float", run_mul_float, MUL, "PF", 4},
    {"mul_floats", run_mul_floats, MUL, "FF", EXACT},
    {"scale", run_scale, MUL, "PT", EXACT},
    {"fma", run_fma, FMA, "PPP", 14},
    {"div", run_div, DIV, "PP", 8},
    {"div_float", run_div_float, DIV, "PF", 4},
    {"reciprocal", run_reciprocal, RECIPROCAL, "P", 8},
    {"div_by", run_div_by, DIV, "PP", 8},
    {"sqrt", run_sqrt, SQRT, "P", FPN_SEEDS ? 12 : 4},
};

static double native(Operation operation, const double *x) {
  switch (operation) {
  case ADD: return x[0] + x[1];
  case MUL: return x[0] * x[1];
  case FMA: return fma(x[0], x[1], x[2]);
  case DIV: return x[0] / x[1];
  case RECIPROCAL: return 1 / x[0];
  case SQUARE: return x[0] * x[0];
  default: return sqrt(x[0]);
  }
}

static void reference(mpfr_t want, Operation operation, mpfr_t a, mpfr_t b, mpfr_t c) {
  switch (operation) {
  case ADD: mpfr_add(want, a, b, MPFR_RNDN); break;
  case MUL: mpfr_mul(want, a, b, MPFR_RNDN); break;
  case FMA: mpfr_fma(want, a, b, c, MPFR_RNDN); break;
  case DIV: mpfr_div(want, a, b, MPFR_RNDN); break;
  case RECIPROCAL: mpfr_ui_div(want, 1, a, MPFR_RNDN); break;
  case SQUARE: mpfr_sqr(want, a, MPFR_RNDN); break;
  case SQRT: mpfr_sqrt(want, a, MPFR_RNDN); break;
  }
}

static void sum_of_magnitudes(mpfr_t sum, mpfr_t a, mpfr_t b) {
  (mpfr_signbit(a) == mpfr_signbit(b) ? mpfr_add : mpfr_sub)(sum, a, b, MPFR_RNDN);
}

static bool is_ordinary(double x) {
  return x == 0 || (fabs(x) > 0x1p-70 && fabs(x) < 0x1p70);
}

static void operand_value(mpfr_t value, const Routine *routine, const fpn_pair *x, int index) {
  if (routine->operands[index] == 'F')
    mpfr_set_d(value, x[index].hi, MPFR_RNDN);
  else
    exact_value(value, x[index]);
}

// It must reach hi, but for the divisor of div_by, which may fail the checks instead.
static bool shows_non_finite(const Routine *routine, Outcome got, const fpn_pair *x) {
  bool checks_suffice = routine->run == run_div_by && fpn_is_plain(x[0]);
  return !fpn_is_plain(got.hot) || (checks_suffice && !got.holds && !got.surely_holds);
}

static void check_case(const Routine *routine, const fpn_pair *x) {
  MPFR_DECL_INIT(a, PRECISION);
  MPFR_DECL_INIT(b, PRECISION);
  MPFR_DECL_INIT(c, PRECISION);
  MPFR_DECL_INIT(want, PRECISION);
  mpfr_ptr values[] = {a, b, c};
  bool ordinary = true, boxed = false;
  int count = 0;
  for (; count < 3 && routine->operands[count]; count++) {
    operand_value(values[count], routine, x, count);
    ordinary &= is_ordinary(x[count].hi);
    boxed |= !isfinite(x[count].hi);
  }
  set_operands(x, count);
  reference(want, routine->operation, a, b, c);
  mpfr_ptr scale = want;
  if (routine->operation == FMA && mpfr_number_p(want)) {
    mpfr_mul(a, a, b, MPFR_RNDN);
    ordinary &= is_ordinary(mpfr_get_d(a, MPFR_RNDN));
    sum_of_magnitudes(a, a, c);
    scale = mpfr_zero_p(a) ? want : a;
  }

  Outcome got = RUN(routine->run(x));
  double wide_bound = routine->bound + BOXING_ERROR;
  expect_close(routine->name, got.total, want, scale, routine->bound, wide_bound);
  bool plain = fpn_is_plain(got.hot);
  if (boxed)
    expect(shows_non_finite(routine, got, x), routine->name, "shows a boxed operand");
  if (plain && (got.holds || got.surely_holds))
    expect_close(routine->name, got.hot, want, scale, routine->bound, wide_bound);
  if (ordinary && is_ordinary(mpfr_get_d(want, MPFR_RNDN)))
    expect(plain && got.holds, routine->name, "stays on the hot path");
}

// Makes `a` an operand of the given kind.
static fpn_pair conformed(char kind, fpn_pair a, fpn_pair first) {
  float nearest = (float)rounded_value(a);
  switch (kind) {
  case 'L': return !signbit(a.hi) == !signbit(first.hi) ? a : opposite(a);
  case 'F': return (fpn_pair){run_flushes() && fabsf(nearest) < 0x1p-126f ? 0 : nearest, 0};
  case 'T': return (fpn_pair){copysignf(ldexpf(1, random_int(-126, 127)), a.hi), 0};
  default: return a;
  }
}

static void check_conformed(const Routine *routine, fpn_pair a, fpn_pair b, fpn_pair c) {
  fpn_pair x[] = {a, b, c};
  for (int i = 0; i < 3 && routine->operands[i]; i++)
    x[i] = conformed(routine->operands[i], x[i], x[0]);
  check_case(routine, x);
}

static void check_range(const Routine *routine, int least, int most) {
  for (long i = 0; i < samples; i++) {
    fpn_pair a = random_pair(least, most), b = random_pair(least, most);
    fpn_pair c = random_pair(least, most);
    switch (i % 4) {
    case 0: // Cancellation, or a quotient near 1.
      if (routine->operation == FMA)
        c = opposite(pair_near(RUN(fpn_mul(a, b))));
      else
        b = opposite(pair_near(a));
      break;
    case 1: // The runtime's own results, which are not quite normalised.
      a = RUN(fpn_mul(a, random_pair(0, 0)));
      b = RUN(fpn_div(b, random_pair(0, 0)));
      break;
    default: break;
    }
    check_conformed(routine, a, b, c);
  }
}

static void check_special_values(const Routine *routine) {
  size_t n = special_count, thirds = routine->operation == FMA ? n : 1;
  for (size_t i = 0; i < n * n * thirds; i++) {
    double x[] = {special_values[i % n], special_values[i / n % n], special_values[i / n / n]};
    fpn_pair pairs[] = {pair_from(x[0]), pair_from(x[1]), pair_from(x[2])};
    check_conformed(routine, pairs[0], pairs[1], pairs[2]);
    // A zero's lo may have either sign.
    for (int k = 0; k < 3; k++)
      pairs[k].lo = x[k] == 0 && random_int(0, 1) ? -pairs[k].lo : pairs[k].lo;
    check_conformed(routine, pairs[0], pairs[1], pairs[2]);
    bool all_pairs =
        routine->operands[0] == 'P' && (routine->operands[1] == 'P' || !routine->operands[1]);
    for (int k = 0; k < 3; k++)
      x[k] = rounded_value(pairs[k]);
    if (all_pairs && routine->operation != FMA)
      expect_like_native(routine->name, RUN(routine->run(pairs)).total,
                         native(routine->operation, x));
  }
}

// An earlier hot routine that overflowed leaves an infinity in hi, and anything in lo.
static void check_overflowed_operands(const Routine *routine) {
  for (int i = 0; routine->operands[i]; i++)
    for (size_t k = 0; k < special_count * special_count && routine->operands[i] != 'T'; k++) {
      fpn_pair other = {(float)special_values[k % special_count], 0};
      fpn_pair x[] = {other, other, other};
      x[i] = (fpn_pair){k % 2 ? INFINITY : -INFINITY, (float)special_values[k / special_count]};
      set_operands(x, 3);
      expect(shows_non_finite(routine, RUN(routine->run(x)), x), routine->name,
             "shows an overflow");
    }
}

static double random_integer(int width) {
  double x = (double)patterned_bits(width);
  return random_int(0, 1) ? x : -x;
}

static void expect_exact(const char *name, fpn_pair got, double want) {
  expect((double)got.hi + got.lo == want && want - got.hi == got.lo, name, "is exact on integers");
}

static void check_integer_sums(void) {
  double x = random_integer(random_int(46, 48)), y = random_integer(random_int(20, 48));
  fpn_pair a = pair_from(x), b = pair_from(y);
  set_operands((fpn_pair[]){a, b}, 2);
  if (fabs(x + y) < 0x1p48) {
    expect_exact("add", RUN(fpn_add(a, b)), x + y);
    if ((x < 0) == (y < 0))
      expect_exact("add_like", RUN(fpn_add_like_hot(a, b)), x + y);
  }
  if (fabs(x + b.hi) < 0x1p48)
    expect_exact("add_float", RUN(fpn_add_float_hot(a, b.hi)), x + b.hi);
}

static void check_integer_products(void) {
  int width = random_int(1, 45);
  double x = random_integer(width), y = random_integer(46 - width), z = random_integer(45);
  double twice = random_integer(47 - width);
  fpn_pair a = pair_from(x), b = pair_from(y), product = pair_from(x * y);
  set_operands((fpn_pair[]){a, b, pair_from(z)}, 3);
  expect_exact("mul", RUN(fpn_mul(a, pair_from(twice))), x * twice);
  if (fabs(x * y) + fabs(z) < 0x1p46)
    expect_exact("fma", RUN(fpn_fma(a, b, pair_from(z))), x * y + z);
  expect_exact("sqrt", RUN(fpn_sqrt(fpn_mul_floats(a.hi, a.hi))), fabsf(a.hi));
  if (y == 0)
    return;
  expect_exact("div", RUN(fpn_div(product, b)), x);
  expect_exact("div_by", RUN(fpn_div_by_hot(product, b, fpn_reciprocal(b))), x);
  if (b.lo == 0)
    expect_exact("div_float", RUN(fpn_div_float_hot(product, b.hi)), x);
  if (a.lo == 0 && b.lo == 0)
    expect_exact("div_fast", RUN(fpn_div_fast(product, b)), x);
}

static void check_fast_forms(void) {
  MPFR_DECL_INIT(x, PRECISION);
  MPFR_DECL_INIT(y, PRECISION);
  MPFR_DECL_INIT(want, PRECISION);
  fpn_pair a = random_pair(-30, 30);
  fpn_pair b = random_int(0, 1) ? random_pair(-30, 30) : opposite(pair_near(a));
  set_operands((fpn_pair[]){a, b}, 2);
  exact_value(x, a);
  exact_value(y, b);
  mpfr_div(want, x, y, MPFR_RNDN);
  expect_close("div_fast", RUN(fpn_div_fast(a, b)), want, want, 16, 16);
  expect(RUN(fpn_div_fast((fpn_pair){0, 0}, b)).hi == 0, "div_fast", "divides zero");
  mpfr_add(want, x, y, MPFR_RNDN);
  sum_of_magnitudes(x, x, y);
  expect_close("add_fast", RUN(fpn_add_fast(a, b)), want, x, 5, 5);
  expect_close("add_like_fast", RUN(fpn_add_like_fast(a, b)), want, x, 5, 5);
}

// A value that decays out of the plain range and grows back must come back right, and plain.
static void check_round_trip(void) {
  fpn_pair x = pair_from(1), step = pair_from(0.375);
  for (int i = 0; i < 600; i++)
    x = RUN(fpn_mul(x, step));
  expect(fabs(rounded_value(x) / pow(0.375, 600) - 1) < 600 * 0x1p-44, "mul", "decays");
  for (int i = 0; i < 600; i++)
    x = RUN(fpn_div(x, step));
  expect(fpn_is_plain(x) && fabs(rounded_value(x) - 1) < 1200 * 0x1p-44, "div", "grows back");
}

void check_arithmetic(void) {
  static const int ranges[][2] = {{0, 0},     {-2, 2},     {-30, 30},    {-80, -30},   {-152, -60},
                                  {110, 130}, {-150, 130}, {1020, 1023}, {-1074, 1023}};
  for (size_t i = 0; i < COUNT(routines); i++) {
    for (size_t k = 0; k < COUNT(ranges); k++)
      check_range(&routines[i], ranges[k][0], ranges[k][1]);
    check_special_values(&routines[i]);
    check_overflowed_operands(&routines[i]);
  }
  for (long i = 0; i < 10 * samples; i++) {
    check_integer_sums();
    check_integer_products();
    check_fast_forms();
  }
  check_round_trip();
}
