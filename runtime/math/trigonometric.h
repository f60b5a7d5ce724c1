// An angle is a number of quarter turns and a remainder of at most 0.806.
#ifndef FPNARROW_MATH_TRIGONOMETRIC_H
#define FPNARROW_MATH_TRIGONOMETRIC_H

#include "math/common.h"

typedef struct {
  fpn_pair remainder;
  uint32_t quarters;
} Angle;

// sin(remainder + quarters * pi / 2).
fpn_pair fpn_sin_reduced(fpn_pair remainder, uint32_t quarters);

// For a finite |x| > 1/2: the remainder in quarter turns as binary64 bits, whose last two are
// replaced by the number of quarters.
uint64_t fpn_quarter_turns(fpn_pair x);

// For a finite x that is not negligible.
ALWAYS_INLINE Angle reduced_angle(fpn_pair x) {
  if (magnitude(x.hi) < 0x1p16f) {
    float count = nearest_integer(x.hi * (1 / half_pi.hi));
    fpn_pair remainder = minus_multiple(x, count, half_pi, half_pi_rest);
    if (magnitude(remainder.hi) * 0x1p21f >= magnitude(x.hi))
      return (Angle){remainder, (uint32_t)(int32_t)count};
  }
  uint64_t turns = fpn_quarter_turns(x);
  return (Angle){pair_product(fpn_unpack_hot(turns & ~3ULL), half_pi), (uint32_t)turns};
}

static inline bool is_finite_pair(fpn_pair x) {
  return is_finite(x.hi) || b64_is_finite(fpn_box_bits(x));
}

// sin(x + quarters * pi / 2), for an x that is not negligible.
static inline fpn_pair shifted_sine(fpn_pair x, uint32_t quarters) {
  if (!is_finite_pair(x))
    return special(__builtin_nanf(""));
  Angle angle = reduced_angle(x);
  return fpn_sin_reduced(angle.remainder, angle.quarters + quarters);
}

#endif
