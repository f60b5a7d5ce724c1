// sinh x within 14 u^2, as (e + e / (e + 1)) / 2 with e = expm1 |x|, which never cancels.
#include "math/exponential.h"

fpn_pair fpn_sinh(fpn_pair x) {
  float rough = roughly(x);
  if (is_negligible(rough))
    return x;
  x = absolute(limited_exponent(x, rough));
  if (x.hi > DOMINANT_EXPONENT)
    return half_exp(x, sign_of(rough));
  fpn_pair e = fpn_expm1(x);
  return scaled(loose_sum(e, fpn_div_hot(e, sum_with_float(e, 1))), 0.5f * sign_of(rough));
}
