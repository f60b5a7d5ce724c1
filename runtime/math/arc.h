// asin x and acos x are angles of the right triangle with hypotenuse 1 and a leg x.
#ifndef FPNARROW_MATH_ARC_H
#define FPNARROW_MATH_ARC_H

#include "math/common.h"

// sqrt((1 - x) (1 + x)), whose small factor is exact. A NaN for |x| > 1.
static inline fpn_pair other_leg(fpn_pair x) {
  float size = magnitude(roughly(x));
  if (size < NEGLIGIBLE)
    return pair_of(1);
  if (!(size <= 1))
    return special(__builtin_nanf(""));
  return fpn_sqrt(fpn_mul(sum_with_float(negated(x), 1), sum_with_float(x, 1)));
}

#endif
