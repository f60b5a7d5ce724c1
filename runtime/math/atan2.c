// The angle of the point (x, y) within 14 u^2. It is turned by a multiple of pi / 4 until the
// tangent t of what is left is at most tan(pi / 8).
#include "math/common.h"

#define TAN_EIGHTH_PI 0.41421356f
// A coordinate this many binades below the other leaves the angle on an axis.
#define NEGLIGIBLE_BINADES 56

// For y >= 0, and plain coordinates that are not far from 1.
static fpn_pair upper_angle(fpn_pair y, fpn_pair x) {
  fpn_pair rise = y, run = absolute(x);
  float eighths = 0;
  if (run.hi <= TAN_EIGHTH_PI * y.hi) {
    eighths = 2;
    rise = negated(run);
    run = y;
  } else if (y.hi > TAN_EIGHTH_PI * run.hi) {
    eighths = 1;
    rise = pair_sum(y, negated(run));
    run = loose_sum(y, run);
  }
  fpn_pair t = fpn_div_hot(rise, run);
  fpn_pair rest = pair_product(t, POLYNOMIAL(atan, pair_square(t)));
  if (x.hi < 0) {
    eighths = 4 - eighths;
    rest = negated(rest);
  }
  return loose_sum(product_with_float(half_pi, 0.5f * eighths), rest);
}

// The exponent of a zero or an infinity is extreme enough to stand for it.
static fpn_pair ordinary(fpn_pair fraction) {
  return is_special(fraction.hi) ? pair_of(sign_of(fraction.hi)) : fraction;
}

fpn_pair fpn_atan2(fpn_pair y, fpn_pair x) {
  Scaled rise = decomposed(y), run = decomposed(x);
  if (is_nan(rise.fraction.hi) || is_nan(run.fraction.hi))
    return special(__builtin_nanf(""));
  float sign = sign_of(rise.fraction.hi);
  int32_t binades = rise.exponent - run.exponent;
  if (y.hi == 0 || binades < -NEGLIGIBLE_BINADES) {
    if (sign_of(run.fraction.hi) < 0)
      return scaled(half_pi, 2 * sign);
    return y.hi == 0 ? y : fpn_div(y, x);
  }
  if (binades > NEGLIGIBLE_BINADES)
    return scaled(half_pi, sign);
  fpn_pair height = scaled(ordinary(rise.fraction), sign * power_of_two(binades));
  return scaled(upper_angle(height, ordinary(run.fraction)), sign);
}
