// e^x within 6 u^2.
#include "math/exponential.h"

fpn_pair fpn_exp(fpn_pair x) {
  float rough = roughly(x);
  if (is_nan(rough))
    return x;
  Scaled parts = exp_parts(limited_exponent(x, rough));
  return composed(one_plus(parts.fraction), parts.exponent);
}
