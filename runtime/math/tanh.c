// tanh x within 14 u^2, from e = expm1(2 |x|).
#include "math/exponential.h"

fpn_pair fpn_tanh(fpn_pair x) {
  float rough = roughly(x);
  if (is_negligible(rough))
    return x;
  float sign = sign_of(rough);
  if (magnitude(rough) > DOMINANT_EXPONENT / 2)
    return pair_of(sign);
  fpn_pair e = fpn_expm1(scaled(x, 2 * sign));
  fpn_pair divisor = sum_with_float(e, 2);
  if (e.hi < 2)
    return scaled(fpn_div_hot(e, divisor), sign);
  // e / (e + 2) could round to more than 1.
  return scaled(one_plus(fpn_div_hot(pair_of(-2), divisor)), sign);
}
