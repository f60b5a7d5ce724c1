// 1 / sqrt(x) within 8 u^2 by two of Newton's steps, and exact for powers of four.
#include "math/common.h"

static float float_rsqrt(float x) {
#if FPN_SEEDS
  return fpn_seed_rsqrt(x);
#else
  return 1 / __builtin_sqrtf(x);
#endif
}

// What Newton's step adds to `guess`.
static float correction(fpn_pair x, float guess) {
  return -0.5f * guess * quotient_excess(pair_of(1), product_with_float(x, guess), guess);
}

static fpn_pair plain_rsqrt(fpn_pair x) {
  float guess = float_rsqrt(x.hi);
  guess += correction(x, guess);
  return quick_sum(guess, correction(x, guess));
}

fpn_pair fpn_rsqrt(fpn_pair x) {
  if (x.hi >= LEAST_PLAIN && x.hi <= 1 / LEAST_PLAIN)
    return plain_rsqrt(x);
  fpn_pair fraction = fpn_fraction(x);
  if (is_special(fraction.hi) || fraction.hi < 0)
    return special(float_rsqrt(fraction.hi));
  int32_t exponent = fpn_exponent(x);
  return composed(plain_rsqrt(scaled(fraction, exponent & 1 ? 2 : 1)), -(exponent >> 1));
}
