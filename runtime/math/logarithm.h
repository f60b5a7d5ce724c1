// ln x is k ln 2 + log1p(f), where x = 2^k (1 + f) and 1 + f lies between sqrt(1/2) and sqrt(2).
#ifndef FPNARROW_MATH_LOGARITHM_H
#define FPNARROW_MATH_LOGARITHM_H

#include "math/common.h"

#define ROOT_OF_TWO 1.41421356f

fpn_pair fpn_log1p_reduced(fpn_pair f);

static inline bool has_logarithm(Scaled x) {
  return x.fraction.hi > 0 && is_finite(x.fraction.hi);
}

// The result for any other x.
static inline fpn_pair special_logarithm(Scaled x) {
  if (x.fraction.hi == 0)
    return special(-__builtin_inff());
  return special(x.fraction.hi < 0 ? __builtin_nanf("") : x.fraction.hi);
}

// f and k, exactly.
ALWAYS_INLINE Scaled log_parts(Scaled x) {
  bool halve = x.fraction.hi > ROOT_OF_TWO;
  fpn_pair m = scaled(x.fraction, halve ? 0.5f : 1);
  return (Scaled){quick_sum(m.hi - 1, m.lo), x.exponent + halve};
}

// k * log_of_two + log_of_m. The terms cancel by at most a half.
static inline fpn_pair joined_logarithm(int32_t k, fpn_pair log_of_two, fpn_pair log_of_m) {
  return loose_sum(product_with_float(log_of_two, (float)k), log_of_m);
}

// The logarithm to the base in which 2 and e have the given ones.
static inline fpn_pair logarithm_to_base(fpn_pair x, fpn_pair log_of_two, fpn_pair log_of_e) {
  Scaled parts = decomposed(x);
  if (!has_logarithm(parts))
    return special_logarithm(parts);
  parts = log_parts(parts);
  fpn_pair natural = fpn_log1p_reduced(parts.fraction);
  // Beside a hi of 1, lo can be small enough for the product to underflow.
  if (parts.exponent == 0)
    return fpn_mul(natural, log_of_e);
  return joined_logarithm(parts.exponent, log_of_two, pair_product(natural, log_of_e));
}

#endif
