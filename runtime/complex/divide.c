// Smith's division, which never squares a part and so suits a narrow range. For binary64 it gives
// the bits of GCC 12's routine, where that is built without contraction.
#include "complex/parts.h"

#include <float.h>
#include <stdint.h>

// Zero, or within 2^-255 to 2^256. Tested on the bits, because a comparison would round the limits.
static bool is_moderate(double x) {
  const union {
    double real;
    uint64_t bits;
  } pun = {x};
  return pun.bits << 1 == 0 || (pun.bits >> 52 & 0x7ff) - (1023 - 255) <= 510;
}

// A share is a part of the dividend times the ratio of the divisor's smaller part to its larger.
static fpn_complex combine(double a, double b, double a_share, double b_share, double denominator,
                           bool imaginary_leads) {
  const double minuend = imaginary_leads ? b_share : b, subtrahend = imaginary_leads ? a : a_share;
  return (fpn_complex){((imaginary_leads ? a_share : b_share) + (imaginary_leads ? b : a)) /
                           denominator,
                       (minuend - subtrahend) / denominator};
}

// A power of two that keeps the intermediate results clear of binary64's limits.
static double scale_for(double a, double b, double large) {
  const double huge = DBL_MAX / 2, roomy = huge * DBL_EPSILON;
  a = __builtin_fabs(a), b = __builtin_fabs(b), large = __builtin_fabs(large);
  if (large >= huge)
    return 0.5;
  const bool tiny_part = (a < DBL_MIN && b < roomy) || (b < DBL_MIN && a < roomy);
  return large < DBL_EPSILON || (tiny_part && large < roomy) ? 1 / DBL_EPSILON : 1;
}

static RARE fpn_complex recover(fpn_complex quotient, double a, double b, double c, double d) {
  const double infinity = __builtin_inf();
  if (c == 0 && d == 0 && !(__builtin_isnan(a) && __builtin_isnan(b)))
    return (fpn_complex){__builtin_copysign(infinity, c) * a, __builtin_copysign(infinity, c) * b};
  double size;
  if (is_infinite(a, b) && __builtin_isfinite(c) && __builtin_isfinite(d))
    size = infinity, a = direction(a), b = direction(b);
  else if (is_infinite(c, d) && __builtin_isfinite(a) && __builtin_isfinite(b))
    size = 0, c = direction(c), d = direction(d);
  else
    return quotient;
  return (fpn_complex){size * (a * c + b * d), size * (b * c - a * d)};
}

static RARE fpn_complex divide_extremes(double a, double b, double c, double d,
                                        bool imaginary_leads) {
  const double scale = scale_for(a, b, imaginary_leads ? d : c);
  a *= scale, b *= scale, c *= scale, d *= scale;
  const double small = imaginary_leads ? c : d, large = imaginary_leads ? d : c;
  const double ratio = small / large;
  // A subnormal ratio has lost digits, so the division comes first then.
  const bool usable = __builtin_fabs(ratio) > DBL_MIN;
  const fpn_complex quotient =
      combine(a, b, usable ? a * ratio : small * (a / large),
              usable ? b * ratio : small * (b / large), small * ratio + large, imaginary_leads);
  return is_lost(quotient) ? recover(quotient, a, b, c, d) : quotient;
}

// Moderate numbers need no scaling in binary64, and in a narrow format it would overflow.
fpn_complex fpn_complex_divide(double a, double b, double c, double d) {
  const bool imaginary_leads = __builtin_fabs(c) < __builtin_fabs(d);
  if (!(is_moderate(a) && is_moderate(b) && is_moderate(c) && is_moderate(d)))
    return divide_extremes(a, b, c, d, imaginary_leads);
  const double small = imaginary_leads ? c : d, large = imaginary_leads ? d : c;
  const double ratio = small / large;
  const fpn_complex quotient =
      combine(a, b, a * ratio, b * ratio, small * ratio + large, imaginary_leads);
  return is_lost(quotient) ? recover(quotient, a, b, c, d) : quotient;
}
