// Seeded operands that favour the cases where rounding goes wrong.
#include "harness.h"

#include "settings/settings.h"

#include <float.h>
#include <math.h>

const double special_values[] = {
    0.0,       -0.0,         INFINITY,      -INFINITY, NAN,      1,
    -1,        0.5,          -0.5,          2,         -2,       3,
    -3,        2.5,          -2.5,          DBL_MAX,   -DBL_MAX, DBL_MIN,
    -DBL_MIN,  FLT_MAX,      -FLT_MAX,      FLT_MIN,   0x1p128,  0x1p-149,
    0x1p-1040, DBL_TRUE_MIN, -DBL_TRUE_MIN, 0x3p900,   -0x3p900, 0x5p-900,
    0x1p-71,   -0x1p-72};
const size_t special_count = COUNT(special_values);
const fpn_pair largest_plain = {FLT_MAX, 0x1p103f};

uint64_t random_bits(void) {
  static uint64_t state;
  return fpn_scramble(state += 0x9e3779b97f4a7c15);
}

int random_int(int least, int most) {
  return least + (int)(random_bits() % (uint64_t)(most - least + 1));
}

static uint64_t low_ones(int count) {
  return count == 0 ? 0 : UINT64_MAX >> (64 - count);
}

uint64_t patterned_bits(int width) {
  uint64_t bits = random_bits();
  for (int runs = random_int(-1, 2); runs > 0; runs--) {
    int from = random_int(0, 2) ? random_int(0, width) : 0;
    int to = random_int(0, 2) ? random_int(0, width) : width;
    uint64_t run = low_ones(from) ^ low_ones(to);
    bits = random_int(0, 1) ? bits | run : bits & ~run;
  }
  return bits & low_ones(width);
}

static double random_number(int mantissa_bits, int least, int most) {
  double fraction = 1 + ldexp((double)patterned_bits(mantissa_bits), -mantissa_bits);
  return ldexp(random_int(0, 1) ? fraction : -fraction, random_int(least, most));
}

double random_double(int least, int most) {
  return random_number(52, least, most);
}
float random_float(int least, int most) {
  return (float)random_number(23, least, most);
}

fpn_pair pair_from(double x) {
  return RUN(fpn_unpack(bits_of(x)));
}

static float flipped(float x) {
  return bits_float(float_bits(x) ^ B32_SIGN);
}

fpn_pair opposite(fpn_pair a) {
  return (fpn_pair){flipped(a.hi), flipped(a.lo)};
}

// Bits below 2^-126 are not promised to count.
static float on_grid(double x) {
  return (float)ldexp(trunc(ldexp(x, 126)), -126);
}

// Keeps either spelling of a tie.
static fpn_pair normalised(float lead, float rest) {
  int exponent = ilogbf(lead);
  if (fabsf(rest) == ldexp(1, exponent - 24) && fabsf(lead) != ldexpf(1, exponent))
    return (fpn_pair){lead, rest};
  float hi = lead + rest;
  return isfinite(hi) ? (fpn_pair){hi, (lead - hi) + rest} : (fpn_pair){lead, 0};
}

fpn_pair random_pair(int least, int most) {
  int exponent = random_int(least, most);
  if (exponent > 127 || exponent < -126 || (exponent < -71 && random_int(0, 1)))
    return pair_from(random_double(exponent, exponent));
  if (exponent == 127 && random_int(0, 15) == 0)
    return random_int(0, 1) ? largest_plain : opposite(largest_plain);
  float hi = on_grid(random_float(exponent, exponent));
  switch (random_int(0, 9)) {
  case 0: return (fpn_pair){hi, random_int(0, 1) ? 0.0f : -0.0f};
  case 1: return normalised(hi, on_grid(ldexp(random_int(0, 1) ? 1 : -1, exponent - 24)));
  case 2: return normalised(hi, on_grid(random_number(23, exponent - 60, exponent - 25)));
  default: return normalised(hi, on_grid(random_number(23, exponent - 26, exponent - 25)));
  }
}

fpn_pair pair_nearest(mpfr_t x) {
  MPFR_DECL_INIT(rest, 64);
  fpn_pair a = pair_from(mpfr_get_d(x, MPFR_RNDN));
  if (!isfinite(a.hi))
    return a;
  mpfr_sub_d(rest, x, a.hi, MPFR_RNDN);
  return normalised(a.hi, on_grid(mpfr_get_flt(rest, MPFR_RNDN)));
}

fpn_pair pair_near(fpn_pair a) {
  if (!isfinite(a.hi) || a.hi == 0)
    return a;
  int exponent = ilogbf(a.hi);
  double rest = a.lo + random_double(exponent - 55, exponent - 20);
  float hi = (float)(a.hi + rest);
  if (!isfinite(hi) || hi != on_grid(hi))
    return a;
  return normalised(hi, on_grid((float)(((double)a.hi - hi) + rest)));
}
