// cos x within 12 u^2.
#include "math/trigonometric.h"

fpn_pair fpn_cos(fpn_pair x) {
  if (magnitude(roughly(x)) < NEGLIGIBLE)
    return pair_of(1);
  return shifted_sine(x, 1);
}
