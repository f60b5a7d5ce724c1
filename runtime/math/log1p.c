// ln(1 + x) within 18 u^2. The sum is formed only where the result is large beside its rounding.
#include "math/logarithm.h"

fpn_pair fpn_log1p(fpn_pair x) {
  float rough = roughly(x);
  if (is_negligible(rough))
    return x;
  if (rough > ROOT_OF_TWO / 2 - 1 && rough < ROOT_OF_TWO - 1)
    return fpn_log1p_reduced(x);
  // Beside a large x the 1 is lost, and the sum could overflow.
  return fpn_log(magnitude(rough) < 1 / NEGLIGIBLE ? sum_with_float(x, 1) : x);
}
