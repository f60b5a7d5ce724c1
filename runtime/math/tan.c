// tan x within 18 u^2, as sin x / cos x.
#include "math/trigonometric.h"

fpn_pair fpn_tan(fpn_pair x) {
  if (is_negligible(roughly(x)))
    return x;
  if (!is_finite_pair(x))
    return special(__builtin_nanf(""));
  Angle angle = reduced_angle(x);
  return fpn_div_hot(fpn_sin_reduced(angle.remainder, angle.quarters),
                     fpn_sin_reduced(angle.remainder, angle.quarters + 1));
}
