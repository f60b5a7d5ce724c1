// sqrt(x^2 + y^2) within 12 u^2, with no overflow or underflow on the way.
#include "math/common.h"

// The square of a leg this many binades below the other is lost.
#define NEGLIGIBLE_BINADES 28

fpn_pair fpn_hypot(fpn_pair x, fpn_pair y) {
  Scaled first = decomposed(x), second = decomposed(y);
  Scaled large = first.exponent < second.exponent ? second : first;
  Scaled small = first.exponent < second.exponent ? first : second;
  float size = magnitude(large.fraction.hi);
  // An infinity wins over a NaN.
  if (is_special(size))
    return special(__builtin_isinf(small.fraction.hi) ? __builtin_inff() : size);
  int32_t binades = large.exponent - small.exponent;
  if (binades > NEGLIGIBLE_BINADES)
    return composed(absolute(large.fraction), large.exponent);
  fpn_pair leg = scaled(small.fraction, power_of_two(-binades));
  fpn_pair sum = fpn_add_like_hot(pair_square(large.fraction), pair_square(leg));
  return composed(pair_root(sum), large.exponent);
}
