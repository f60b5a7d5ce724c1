// cosh x within 10 u^2, as 1 + e^2 / (2 (e + 1)) with e = expm1 |x|, which is never below 1.
#include "math/exponential.h"

fpn_pair fpn_cosh(fpn_pair x) {
  float rough = roughly(x);
  if (is_nan(rough))
    return x;
  x = absolute(limited_exponent(x, rough));
  if (x.hi > DOMINANT_EXPONENT)
    return half_exp(x, 1);
  fpn_pair e = fpn_expm1(x);
  return sum_with_float(scaled(pair_product(e, fpn_div_hot(e, sum_with_float(e, 1))), 0.5f), 1);
}
