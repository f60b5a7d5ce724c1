// e^x - 1 within 12 u^2, as 2^k expm1(r) + (2^k - 1).
#include "math/exponential.h"

fpn_pair fpn_expm1(fpn_pair x) {
  float rough = roughly(x);
  if (is_negligible(rough))
    return x;
  if (magnitude(rough) > DOMINANT_EXPONENT)
    return rough < 0 ? pair_of(-1) : fpn_exp(x);
  Scaled parts = exp_parts(x);
  float power = power_of_two(parts.exponent);
  return pair_sum(scaled(parts.fraction, power), float_sum(power, -1));
}
