// bounds safe|fast: checks lowered operations against MPFR, from memory to memory.
#include "operations.h"
#include "random.h"

#include <float.h>
#include <mpfr.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { PRECISION = 120, BATCHES = 12 };

typedef enum { ARITHMETIC_KIND, FUSED_KIND, FUNCTION_KIND } Kind;

static bool fast;
static long checked, wrong;
static mpfr_t a, b, c, want, scale;

// Pairs hold 48 bits of any number in this range, and boxes 45 bits of the others.
static bool is_plain(double x) {
  return x == 0 || (fabs(x) >= 0x1p-71 && fabs(x) < 0x1.fp127);
}

static double random_operand(int least, int most) {
  const double x = random_number(random_int(0, 3) ? 48 : random_int(1, 48), least, most);
  return is_plain(x) ? x : random_number(45, ilogb(x), ilogb(x));
}

static double near(double x) {
  if (!isnormal(x) || !is_plain(x))
    return x;
  const double unit = ldexp(1, ilogb(x) - 47);
  const double moved = x + unit * random_int(-8, 8) * ldexp(1, random_int(0, 30));
  return is_plain(moved) && ilogb(moved) <= ilogb(x) ? moved : x;
}

static void fill(Operands *operands, int least, int most) {
  static const double specials[] = {
      0,        -0.0,      1,       -1,           2,       0.5,      HUGE_VAL, -HUGE_VAL, NAN,
      0x1p1023, -0x1p1023, DBL_MIN, DBL_TRUE_MIN, FLT_MAX, -FLT_MAX, 0x1p-149};
  for (int k = 0; k < BATCH; k++) {
    double drawn[3];
    for (int i = 0; i < 3; i++)
      drawn[i] = least > most ? specials[random_int(0, sizeof specials / sizeof *specials - 1)]
                              : random_operand(least, most);
    if (k % 3 == 0) { // Cancellation.
      drawn[1] = k % 2 ? near(drawn[0]) : -near(drawn[0]);
      drawn[2] = k % 4 == 0 && is_plain(drawn[0] * drawn[1]) ? (float)(-drawn[0] * drawn[1]) : 0;
    }
    operands->x[k] = drawn[0], operands->y[k] = drawn[1], operands->z[k] = drawn[2];
    operands->f[k] = (float)drawn[0], operands->g[k] = (float)drawn[1];
    operands->i[k] = (int)random_bits() >> random_int(0, 31);
  }
  operands->fixed = operands->y[1];
}

static bool is_within(double got, double bound) {
  const double nearest = mpfr_get_d(want, MPFR_RNDN);
  if (isnan(nearest) || isnan(got))
    return isnan(nearest) && isnan(got);
  if (got == nearest && (fast || !signbit(got) == !signbit(nearest)))
    return true;
  if (!mpfr_regular_p(scale))
    return false;
  mpfr_sub_d(a, want, isinf(got) ? copysign(DBL_MAX, got) : got, MPFR_RNDN);
  // A subnormal may lose its last 8 bits.
  if (fabs(nearest) < DBL_MIN && fabs(mpfr_get_d(a, MPFR_RNDN)) <= 256 * DBL_TRUE_MIN)
    return true;
  mpfr_div(a, a, scale, MPFR_RNDN);
  return fabs(mpfr_get_d(a, MPFR_RNDN)) <= bound;
}

// What the error is relative to.
static void find_scale(const char *name, Kind kind, double x, double y) {
  mpfr_set(scale, want, MPFR_RNDN);
  if (kind == FUSED_KIND && mpfr_number_p(want)) {
    mpfr_mul(a, a, b, MPFR_RNDN);
    mpfr_abs(a, a, MPFR_RNDN);
    mpfr_add_d(scale, a, fabs(mpfr_get_d(c, MPFR_RNDN)), MPFR_RNDN);
  }
  if (fast && (strncmp(name, "add", 3) == 0 || strncmp(name, "sub", 3) == 0))
    mpfr_set_d(scale, fabs(x) + fabs(y), MPFR_RNDN);
}

static void judge(const char *name, Kind kind, double got) {
  const double x = mpfr_get_d(a, MPFR_RNDN), y = mpfr_get_d(b, MPFR_RNDN);
  const double z = kind == FUSED_KIND ? mpfr_get_d(c, MPFR_RNDN) : 0;
  const double nearest = mpfr_get_d(want, MPFR_RNDN);
  const bool plain = is_plain(x) && is_plain(y) && is_plain(z) && is_plain(nearest) &&
                     (nearest != 0 || mpfr_zero_p(want));
  if (fast && (!plain || fmax(fabs(x), fabs(y)) > 0x1p126 || fabs(nearest) > 0x1p126 ||
               (kind == FUSED_KIND && !is_plain(x * y))))
    return;
  find_scale(name, kind, x, y);
  const double bound = plain ? 0x1p-44 : 0x1p-42;
  checked++;
  if (!is_within(got, kind == FUNCTION_KIND ? 0x1p-43 : bound) && ++wrong <= 20)
    printf("%s(%a, %a, %a) is %a, not %a\n", name, x, y, z, got, nearest);
}

static int call_1(int (*f)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)) {
  return f(want, a, MPFR_RNDN);
}
static int call_2(int (*f)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t)) {
  return f(want, a, b, MPFR_RNDN);
}
static int call_3(int (*f)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t)) {
  return f(want, a, b, c, MPFR_RNDN);
}
#define CALL(f) \
  _Generic(f, __typeof__(&mpfr_sqrt): call_1, __typeof__(&mpfr_add): call_2, default: call_3)(f)

#define DEFINE_CHECK(name, reference, first, second, value)                                \
  static void check_##name(const Operands *operands, Kind kind) {                          \
    double results[BATCH];                                                                 \
    lowered_##name(operands, results);                                                     \
    for (int k = 0; k < BATCH; k++) {                                                      \
      NAME_OPERANDS(operands, k);                                                          \
      if (fast && !is_plain(x))                                                            \
        continue;                                                                          \
      mpfr_set_d(a, first, MPFR_RNDN), mpfr_set_d(b, second, MPFR_RNDN);                   \
      mpfr_set_d(c, z, MPFR_RNDN), CALL(mpfr_##reference), judge(#name, kind, results[k]); \
    }                                                                                      \
  }
OPERATIONS(DEFINE_CHECK)

int main(int argc, char **argv) {
  // Exponents: ordinary, the edges of the plain range and of float's, all, and special values.
  static const int ranges[][2] = {{-1, 1},   {-8, 8},       {-40, 40},    {-76, -32}, {-152, -100},
                                  {60, 130}, {-1022, 1023}, {1021, 1023}, {1, 0}};
  fast = argc > 1 && strcmp(argv[1], "fast") == 0;
  mpfr_inits2(PRECISION, a, b, c, want, scale, NULL);
  Operands operands;
  for (size_t range = 0; range < sizeof ranges / sizeof *ranges; range++)
    for (int batch = 0; batch < BATCHES; batch++) {
      fill(&operands, ranges[range][0], ranges[range][1]);
#define X(name, ...) check_##name(&operands, kind);
      Kind kind = ARITHMETIC_KIND;
      ARITHMETIC(X)
      kind = FUSED_KIND;
      FUSED(X)
      kind = FUNCTION_KIND;
      if (batch % 4 == 0) {
        FUNCTIONS(X)
      }
    }
  printf("%ld results, %ld wrong\n", checked, wrong);
  return wrong > 0 || checked < 10000;
}
