// e^x is 2^k (1 + expm1(r)), where x = k ln 2 + r.
#ifndef FPNARROW_MATH_EXPONENTIAL_H
#define FPNARROW_MATH_EXPONENTIAL_H

#include "math/common.h"

// Past this, e^x and 2^x are zero or infinite.
#define EXPONENT_LIMIT 1100.0f
// Past this, 1 is lost beside e^x.
#define DOMINANT_EXPONENT 40.0f

// For |r| <= 0.348.
fpn_pair fpn_expm1_reduced(fpn_pair r);

// x as a plain pair within the limit, given roughly(x), which is no NaN.
static inline fpn_pair limited_exponent(fpn_pair x, float rough) {
  if (magnitude(rough) > EXPONENT_LIMIT)
    return pair_of(sign_of(rough) * EXPONENT_LIMIT);
  return is_finite(x.hi) ? x : pair_of(0);
}

// expm1(r) and k, for x within the limit.
ALWAYS_INLINE Scaled exp_parts(fpn_pair x) {
  float k = nearest_integer(x.hi * log2_e.hi);
  return (Scaled){fpn_expm1_reduced(minus_multiple(x, k, ln_2, ln_2_rest)), (int32_t)k};
}

// For |a| <= 1.
static inline fpn_pair one_plus(fpn_pair a) {
  fpn_pair sum = quick_sum(1, a.hi);
  return quick_sum(sum.hi, sum.lo + a.lo);
}

// sign * e^x / 2, which is finite a little further than e^x.
static inline fpn_pair half_exp(fpn_pair x, float sign) {
  Scaled parts = exp_parts(x);
  return composed(scaled(one_plus(parts.fraction), sign), parts.exponent - 1);
}

// For |f| <= 0.502.
static inline fpn_pair exp2_reduced(fpn_pair f) {
  return one_plus(fpn_expm1_reduced(pair_product(f, ln_2)));
}

#endif
