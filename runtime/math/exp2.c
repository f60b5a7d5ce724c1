// 2^x within 6 u^2, and exact for integers.
#include "math/exponential.h"

fpn_pair fpn_exp2(fpn_pair x) {
  float rough = roughly(x);
  if (is_nan(rough))
    return x;
  x = limited_exponent(x, rough);
  float k = nearest_integer(x.hi);
  return composed(exp2_reduced(quick_sum(x.hi - k, x.lo)), (int32_t)k);
}
