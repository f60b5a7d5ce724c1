#include "cases.h"

#include <float.h>
#include <math.h>

static uint64_t state;

void seed_cases(uint64_t seed) {
  state = seed;
}

// The high halves of two steps of Knuth's congruential generator.
uint64_t random_bits(void) {
  const uint64_t first = state * 6364136223846793005U + 1442695040888963407U;
  state = first * 6364136223846793005U + 1442695040888963407U;
  return (first & 0xffffffff00000000U) | state >> 32;
}

static int between(int low, int high) {
  return low + (int)(random_bits() % (unsigned)(high - low + 1));
}

static int edge_binade(const format *f) {
  switch (between(0, 15)) {
  case 0:
  case 1: return f->lowest + between(-2, 1);
  case 2:
  case 3: return f->highest + between(-1, 1);
  case 4: return f->lowest - f->mantissa + between(-2, 1); // half the smallest subnormal
  case 5: return f->lowest - between(0, f->mantissa);
  case 6: return between(0, 1) ? between(-1074, -1020) : between(-1044, -1040); // top word zero
  case 7: return between(0, 1) ? between(968, 973) : between(968, 1023); // scaling could overflow
  case 8: return between(-1074, 1023);
  case 9:
  case 10:
  case 11: return between(f->lowest, f->highest);
  default: return between(f->lowest > -3 ? f->lowest : -3, f->highest < 3 ? f->highest : 3);
  }
}

// A field of `width` bits at or beside its ends or its middle, or any at all.
static uint64_t edge_field(int width) {
  const uint64_t mask = (UINT64_C(1) << width) - 1, half = (mask + 1) / 2;
  const uint64_t one_bit = UINT64_C(1) << between(0, width);
  const uint64_t choices[] = {
      0,    0,        1,        mask,    mask,     mask - 1,       half,
      half, half - 1, half + 1, one_bit, -one_bit, half + one_bit, half - one_bit};
  const int choice = between(0, sizeof choices / sizeof *choices + 4);
  return (choice < (int)(sizeof choices / sizeof *choices) ? choices[choice] : random_bits()) &
         mask;
}

static double with_any_sign(double x) {
  return between(0, 1) ? x : -x;
}

static double nan_with_payload(uint64_t payload) {
  const union {
    uint64_t bits;
    double value;
  } number = {UINT64_C(0x7ff) << 52 | payload};
  return number.value;
}

double edge_value(const format *f) {
  const double specials[] = {0, 0, INFINITY, NAN, DBL_MAX, DBL_MIN, DBL_TRUE_MIN, 1, f->largest};
  if (between(0, 11) == 0)
    return with_any_sign(specials[between(0, sizeof specials / sizeof *specials - 1)]);
  if (between(0, 39) == 0)
    return with_any_sign(nan_with_payload(edge_field(52) | 1));
  const int binade = edge_binade(f);
  const bool gradual = f->mode != CUSTOM || f->exponent == 11;
  int kept = f->mantissa - (gradual && binade < f->lowest ? f->lowest - binade : 0);
  kept = kept < 0 ? 0 : kept;
  const uint64_t significand =
      UINT64_C(1) << 52 | edge_field(kept) << (52 - kept) | edge_field(52 - kept);
  return with_any_sign(ldexp((double)significand, binade - 52));
}

// Half a unit of x's last place, or something far smaller, or a neighbour of either.
static double nudge(const format *f, double x) {
  if (!isnormal(x))
    return edge_value(f);
  const int binade = ilogb(x) - f->mantissa - 1 - (between(0, 1) ? 0 : between(-1, 120));
  return with_any_sign(ldexp(1 + between(-1, 1) * ldexp(1, -f->mantissa), binade));
}

static operands aimed_sum(const format *f, double target) {
  const double near = model_round(f, target);
  switch (between(0, 3)) {
  case 0: return (operands){near, target - near, 0};
  case 1: return (operands){near, nudge(f, near), 0};
  case 2: return (operands){target, -near + between(0, 4) * nudge(f, near), 0};
  default: return (operands){with_any_sign(0), target, 0};
  }
}

// Factors with few bits make products that are ties.
static double factor(const format *f) {
  const double choices[] = {1, 1.5, 1 + ldexp(1, -between(0, f->mantissa)),
                            ldexp(1, between(f->lowest, f->highest)), edge_value(f)};
  return model_round(f, with_any_sign(choices[between(0, 4)]));
}

operands edge_case(const format *f, shape which) {
  operands x = {edge_value(f), edge_value(f), edge_value(f)};
  if (between(0, 3) == 0)
    return x;
  const double target = x.a;
  switch (which) {
  case ADD: return aimed_sum(f, target);
  case SUB:
  case SIGNS:
  case CHOICE:
  case NEGATED:
  case LESS: {
    const operands sum = aimed_sum(f, target);
    return (operands){sum.a, -sum.b, x.c};
  }
  case DIV: x.b = factor(f); return (operands){target * x.b, x.b, 0};
  case SQRT: return (operands){between(0, 1) ? target * target : fabs(target), 0, 0};
  default: x.b = factor(f); x.a = target / x.b;
  }
  const double product = model_round(f, x.a) * x.b;
  const double addends[] = {x.c, with_any_sign(0), with_any_sign(product), nudge(f, product),
                            target - product};
  x.c = addends[between(0, 4)];
  return x;
}
