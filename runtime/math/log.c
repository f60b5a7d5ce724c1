// ln x within 16 u^2.
#include "math/logarithm.h"

fpn_pair fpn_log(fpn_pair x) {
  Scaled parts = decomposed(x);
  if (!has_logarithm(parts))
    return special_logarithm(parts);
  parts = log_parts(parts);
  return joined_logarithm(parts.exponent, ln_2, fpn_log1p_reduced(parts.fraction));
}
