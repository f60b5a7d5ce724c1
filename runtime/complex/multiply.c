#include "complex/parts.h"

// Beside an infinite number, a NaN counts as zero.
static double recovered(double part, bool of_infinite) {
  if (of_infinite)
    return direction(part);
  return __builtin_isnan(part) ? __builtin_copysign(0, part) : part;
}

// Clang multiplies in line, and calls this only when both parts came out as NaN.
RARE fpn_complex fpn_complex_multiply(double a, double b, double c, double d) {
  const double ac = a * c, bd = b * d, ad = a * d, bc = b * c;
  const fpn_complex product = {ac - bd, ad + bc};
  const bool left = is_infinite(a, b), right = is_infinite(c, d);
  if (!is_lost(product) || !(left || right || is_infinite(ac, bd) || is_infinite(ad, bc)))
    return product;
  a = recovered(a, left), b = recovered(b, left);
  c = recovered(c, right), d = recovered(d, right);
  return (fpn_complex){__builtin_inf() * (a * c - b * d), __builtin_inf() * (a * d + b * c)};
}
