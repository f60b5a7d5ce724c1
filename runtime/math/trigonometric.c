// The polynomials behind sin, cos and tan.
#include "math/trigonometric.h"

fpn_pair fpn_sin_reduced(fpn_pair remainder, uint32_t quarters) {
  fpn_pair square = pair_square(remainder), result;
  if (quarters & 1) {
    result = POLYNOMIAL(cos, square);
    result = quick_sum(result.hi, result.lo);
  } else {
    result = pair_product(remainder, POLYNOMIAL(sin, square));
  }
  return quarters & 2 ? negated(result) : result;
}
