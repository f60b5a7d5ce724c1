// Quotients. A remainder is as small beside the dividend as lo is beside the quotient, so both
// must be large.
#include "pair/kernels.h"
#include "pair/wide.h"

static bool quotient_is_large(float a, float b, float quotient) {
  return is_large(a) & is_large(quotient) & can_split(b);
}

// x / y, and exact if that is a float, given `inverse` within a few ulps of 1 / y.
static float quotient_by_inverse(float x, float y, float inverse) {
  float guess = x * inverse;
  return mul_add(-product_minus(guess, y, x), inverse, guess);
}

// Newton's step. Adding +0 to the correction keeps the sign of a zero guess.
static float corrected(float guess, float excess, float inverse) {
  return guess - mul_add(excess, inverse, 0.0f);
}

// hi is the nearest float to the quotient, so its remainder is exact wherever the quotient can be.
fpn_pair fpn_div_hot(fpn_pair a, fpn_pair b) {
  float inverse = float_reciprocal(b.hi);
  float guess = a.hi * inverse;
  float hi = corrected(guess, quotient_excess(a, b, guess), inverse);
  float remainder = -quotient_excess(a, b, hi);
  return (fpn_pair){hi,
                    FPN_SEEDS ? quotient_by_inverse(remainder, b.hi, inverse) : remainder / b.hi};
}
bool fpn_div_surely_holds(fpn_pair a, fpn_pair b, fpn_pair result) {
  return quotient_is_large(a.hi, b.hi, result.hi) & (FPN_FMA || is_finite(result.lo));
}
bool fpn_div_holds(fpn_pair a, fpn_pair b, fpn_pair result) {
  return fpn_div_surely_holds(a, b, result) | (a.hi == 0);
}
OUT_OF_LINE fpn_pair fpn_div(fpn_pair a, fpn_pair b) {
  fpn_pair result = fpn_div_hot(a, b);
  return is_finite(result.hi) && fpn_div_holds(a, b, result) ? result : fpn_wide_div(a, b);
}
fpn_pair fpn_div_fast(fpn_pair a, fpn_pair b) {
  return loose_quotient(a, b);
}

fpn_pair fpn_div_float_hot(fpn_pair a, float b) {
#if FPN_SEEDS
  float inverse = fpn_seed_reciprocal(b);
  float guess = a.hi * inverse;
  float hi = corrected(guess, product_minus(guess, b, a.hi) - a.lo, inverse);
  return (fpn_pair){hi, quotient_by_inverse(a.lo - product_minus(hi, b, a.hi), b, inverse)};
#else
  float guess = a.hi / b;
  return without_excess(guess, (product_minus(guess, b, a.hi) - a.lo) / b + 0.0f);
#endif
}
bool fpn_div_float_surely_holds(fpn_pair a, float b, fpn_pair result) {
  return quotient_is_large(a.hi, b, result.hi);
}
bool fpn_div_float_holds(fpn_pair a, float b, fpn_pair result) {
  return fpn_div_float_surely_holds(a, b, result) | (a.hi == 0);
}
fpn_pair fpn_div_float(fpn_pair a, float b) {
  return fpn_div(a, fpn_from_float(b));
}

static float reciprocal_excess(fpn_pair b, float guess) {
  return mul_add(guess, b.lo, product_minus(guess, b.hi, 1.0f));
}

fpn_pair fpn_reciprocal_hot(fpn_pair b) {
  float guess = float_reciprocal(b.hi);
  float hi = mul_add(-reciprocal_excess(b, guess), guess, guess);
  return (fpn_pair){hi, -reciprocal_excess(b, hi) * hi};
}
bool fpn_reciprocal_holds(fpn_pair b, fpn_pair result) {
  return quotient_is_large(1.0f, b.hi, result.hi);
}
fpn_pair fpn_reciprocal(fpn_pair b) {
  return fpn_div(pair_of(1.0f), b);
}

// A plain product by the reciprocal would be cheaper still, but would make 49 / 49 less than 1.
fpn_pair fpn_div_by_hot(fpn_pair a, fpn_pair b, fpn_pair reciprocal) {
  float hi = pair_product(a, reciprocal).hi;
  return (fpn_pair){hi, quotient_by_inverse(-quotient_excess(a, b, hi), b.hi, reciprocal.hi)};
}
// A boxed divisor can have a plain reciprocal, and then spoils lo alone. So does the overflow of
// the remainder's product; with fma there is none, and the test does not vary in the loop.
static bool remainder_is_finite(fpn_pair b, fpn_pair result) {
  return is_finite(FPN_FMA ? b.hi : result.lo);
}
bool fpn_div_by_surely_holds(fpn_pair a, fpn_pair b, fpn_pair reciprocal, fpn_pair result) {
  (void)reciprocal;
  return fpn_div_surely_holds(a, b, result) & remainder_is_finite(b, result);
}
bool fpn_div_by_holds(fpn_pair a, fpn_pair b, fpn_pair reciprocal, fpn_pair result) {
  (void)reciprocal;
  return fpn_div_holds(a, b, result) & remainder_is_finite(b, result);
}
fpn_pair fpn_div_by(fpn_pair a, fpn_pair b, fpn_pair reciprocal) {
  (void)reciprocal;
  return fpn_div(a, b);
}
