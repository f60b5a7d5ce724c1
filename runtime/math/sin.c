// sin x within 12 u^2.
#include "math/trigonometric.h"

fpn_pair fpn_sin(fpn_pair x) {
  if (is_negligible(roughly(x)))
    return x;
  return shifted_sine(x, 0);
}
