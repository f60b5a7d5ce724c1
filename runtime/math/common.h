// What the mathematical functions share: polynomials, signs, and numbers of any size.
//
// The bound that a routine states is the worst error found against MPFR, with a margin. A result
// below 2^-71 or boxed has up to 8 u^2 more, as in pair.h.
#ifndef FPNARROW_MATH_COMMON_H
#define FPNARROW_MATH_COMMON_H

#include "math/constants.h"
#include "math/pair_math.h"
#include "pair/kernels.h"
#include "pair/wide.h"

// For helpers whose pointers and large structs must not reach a real call.
#define ALWAYS_INLINE static inline __attribute__((always_inline))

#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))

// Below this, a series is its first term.
#define NEGLIGIBLE 0x1p-52f

// A float near x, to choose a method by. A box gives a NaN, an infinity, the largest float or
// something negligible.
static inline float roughly(fpn_pair x) {
  return is_finite(x.hi) ? x.hi : fpn_to_float(x);
}

// Also true for a NaN, which such functions return as it is too.
static inline bool is_negligible(float x) {
  return !(magnitude(x) >= NEGLIGIBLE);
}

static inline bool is_nan(float x) {
  return __builtin_isnan(x);
}
static inline float sign_of(float x) {
  return __builtin_copysignf(1, x);
}
static inline fpn_pair absolute(fpn_pair plain) {
  return scaled(plain, sign_of(plain.hi));
}

// For |x| < 2^22.
static inline float nearest_integer(float x) {
  return (x + 0x1.8p23f) - 0x1.8p23f;
}

// A zero, an infinity or a NaN, as a result.
static inline fpn_pair special(float x) {
  return fpn_compose(pair_of(x), 0);
}

// Drops a lo that is no more than the error of a method, so that a result which should be a float
// is one. It can add 8 u^2.
static inline fpn_pair snapped(fpn_pair a) {
  return magnitude(a.lo) * 0x1p45f <= magnitude(a.hi) ? pair_of(a.hi) : a;
}

// fraction * 2^exponent.
typedef struct {
  fpn_pair fraction;
  int32_t exponent;
} Scaled;

// fpn_fraction and fpn_exponent, with the common case inline.
ALWAYS_INLINE Scaled decomposed(fpn_pair x) {
  int32_t exponent = b32_exponent(x.hi);
  if (exponent >= -126 && exponent <= 126)
    return (Scaled){scaled(x, power_of_two(-exponent)), exponent};
  return (Scaled){fpn_fraction(x), fpn_exponent(x)};
}

// The same for fpn_compose, given 1/4 <= |fraction| <= 4.
static inline fpn_pair composed(fpn_pair fraction, int32_t exponent) {
  if (exponent >= LEAST_PLAIN_EXPONENT + 2 && exponent <= 125)
    return scaled(fraction, power_of_two(exponent));
  return fpn_compose(fraction, exponent);
}

// Cody and Waite's x - count * (period + rest), for the whole `count` that is nearest. The first
// difference is exact, and the error is about 2^-70 |x| + u^2 of the result. lo is not normalised.
static inline fpn_pair minus_multiple(fpn_pair x, float count, fpn_pair period, float rest) {
  fpn_pair middle = float_product(-count, period.lo);
  fpn_pair small = float_sum(x.lo, middle.hi);
  fpn_pair sum = float_sum(-product_minus(count, period.hi, x.hi), small.hi);
  return (fpn_pair){sum.hi, sum.lo + (small.lo + mul_add(-count, rest, middle.lo))};
}

// x * p + c, where the sum is within a factor of two of c, so that hi - c.hi is exact.
static inline fpn_pair horner_step(fpn_pair x, fpn_pair p, fpn_pair c) {
  float hi = mul_add(x.hi, p.hi, c.hi);
  float lows = mul_add(x.hi, p.lo, mul_add(x.lo, p.hi, c.lo));
  return (fpn_pair){hi, product_minus(x.hi, p.hi, hi - c.hi) + lows};
}

// The terms of the tail are small enough for float arithmetic. lo may reach an ulp of hi.
ALWAYS_INLINE fpn_pair polynomial(fpn_pair x, const fpn_pair *head, int head_length,
                                  const float *tail, int tail_length) {
  fpn_pair sum = pair_of(tail[tail_length - 1]);
#pragma GCC unroll 16
  for (int i = tail_length - 2; i >= 0; i--)
    sum.hi = mul_add(sum.hi, x.hi, tail[i]);
#pragma GCC unroll 16
  for (int i = head_length - 1; i >= 0; i--)
    sum = horner_step(x, sum, head[i]);
  return sum;
}

#define POLYNOMIAL(name, x) \
  polynomial(x, name##_head, LENGTH(name##_head), name##_tail, LENGTH(name##_tail))

#endif
