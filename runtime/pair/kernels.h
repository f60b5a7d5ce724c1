// Arithmetic on plain pairs with no test of range, shared by the hot routines and the math library.
// pair.h gives the bounds.
#ifndef FPNARROW_KERNELS_H
#define FPNARROW_KERNELS_H

#include "pair/exact.h"

// Not for boxes: a target may rewrite the payload of a NaN that it negates.
static inline fpn_pair negated(fpn_pair a) {
  return (fpn_pair){-a.hi, -a.lo};
}

static inline fpn_pair scaled(fpn_pair a, float power) {
  return (fpn_pair){a.hi * power, a.lo * power};
}

static inline fpn_pair float_sum(float a, float b) {
  float sum = a + b;
  return (fpn_pair){sum, -sum_excess(a, b, sum)};
}

static inline fpn_pair sum_with_float(fpn_pair a, float b) {
  float sum = a.hi + b;
  return without_excess(sum, sum_excess(a.hi, b, sum) - a.lo);
}

// If the highs cancel, their sum is exact and so is `first`; if not, its rounding is of order u^2.
// The low of b may cancel what is left, so it goes through a second TwoSum.
static inline fpn_pair pair_sum(fpn_pair a, fpn_pair b) {
  float sum = a.hi + b.hi;
  float first = sum_excess(a.hi, b.hi, sum) - a.lo;
  float second = first - b.lo;
  float lead = sum - second;
  return without_excess(lead, ((lead - sum) + second) - sum_excess(first, -b.lo, second));
}

// Its error is relative to |a| + |b|.
static inline fpn_pair loose_sum(fpn_pair a, fpn_pair b) {
  float sum = a.hi + b.hi;
  return without_excess(sum, sum_excess(a.hi, b.hi, sum) - (a.lo + b.lo));
}

static inline fpn_pair float_product(float a, float b) {
  float product = a * b;
#if FPN_FMA
  return (fpn_pair){product, product_minus(a, b, product)};
#else
  return (fpn_pair){product, -product_excess(a, b, product)};
#endif
}

// a * b - excess, where the excess is within a few ulps of the product.
static inline fpn_pair product_without(float a, float b, float excess) {
#if FPN_FMA
  float hi = __builtin_fmaf(a, b, -excess);
  return (fpn_pair){hi, product_minus(a, b, hi) - excess};
#else
  float product = a * b;
  return without_excess(product, product_excess(a, b, product) + excess);
#endif
}

// -(a * b), but +0 for either zero.
static inline float minus_product(float a, float b) {
  return mul_add(-a, b, 0.0f);
}

static inline fpn_pair product_with_float(fpn_pair a, float b) {
  return product_without(a.hi, b, minus_product(a.lo, b));
}

static inline fpn_pair pair_product(fpn_pair a, fpn_pair b) {
  return product_without(a.hi, b.hi, mul_add(-a.lo, b.hi, minus_product(a.hi, b.lo)));
}

static inline fpn_pair pair_square(fpn_pair a) {
  return product_without(a.hi, a.hi, -(a.hi * a.lo) * 2.0f);
}

// TwoSum of the rounded product and c.hi. Measuring the product's part of that sum against the
// true product takes in the product's own error for free.
static inline fpn_pair product_sum(fpn_pair a, fpn_pair b, fpn_pair c) {
  float product = a.hi * b.hi;
  float sum = product + c.hi;
  float product_part = sum - c.hi;
  float c_part = sum - product_part;
#if FPN_FMA
  float excess = __builtin_fmaf(-a.hi, b.hi, product_part);
#else
  float excess = (product_part - product) + product_excess(a.hi, b.hi, product);
#endif
  float lows = mul_add(a.hi, b.lo, mul_add(a.lo, b.hi, c.lo));
  return without_excess(sum, (excess + (c_part - c.hi)) - lows);
}

static inline float float_reciprocal(float x) {
#if FPN_SEEDS
  return fpn_seed_reciprocal(x);
#else
  return 1.0f / x;
#endif
}

// quotient * b - a.
static inline float quotient_excess(fpn_pair a, fpn_pair b, float quotient) {
  return mul_add(quotient, b.lo, product_minus(quotient, b.hi, a.hi) - a.lo);
}

// a / b in few operations: 16 u^2, and not exact even where the quotient is a float.
static inline fpn_pair loose_quotient(fpn_pair a, fpn_pair b) {
#if FPN_SEEDS
  float inverse = fpn_seed_reciprocal(b.hi);
  float guess = a.hi * inverse;
  float hi = mul_add(-quotient_excess(a, b, guess), inverse, guess);
  return (fpn_pair){hi, -quotient_excess(a, b, hi) * inverse};
#else
  float guess = a.hi / b.hi;
  return without_excess(guess, quotient_excess(a, b, guess) / b.hi);
#endif
}

// The least normal float keeps a zero operand from dividing zero by zero, and is lost in any other.
static inline fpn_pair pair_root(fpn_pair a) {
#if FPN_SEEDS
  float inverse = fpn_seed_rsqrt(a.hi + 0x1p-126f);
  float half_inverse = 0.5f * inverse;
  float guess = a.hi * inverse;
  float hi = mul_add(-(product_minus(guess, guess, a.hi) - a.lo), half_inverse, guess);
  return (fpn_pair){hi, (a.lo - product_minus(hi, hi, a.hi)) * half_inverse};
#else
  float guess = __builtin_sqrtf(a.hi);
  float excess = product_minus(guess, guess, a.hi) - a.lo;
  return without_excess(guess, excess / (guess + guess + 0x1p-126f));
#endif
}

#endif
