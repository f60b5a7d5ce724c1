// The cube root within 12 u^2 by Newton's method, and exact for the cube of a float.
#include "math/common.h"

// What Newton's step adds to `root`.
static float correction(fpn_pair a, float root) {
  fpn_pair square = float_product(root, root);
  return -quotient_excess(a, square, root) * float_reciprocal(3 * square.hi);
}

fpn_pair fpn_cbrt(fpn_pair x) {
  Scaled parts = decomposed(x);
  if (is_special(parts.fraction.hi))
    return x;
  // The offset makes the division round down.
  int32_t third = (parts.exponent + 3 * 400) / 3 - 400;
  fpn_pair a = scaled(absolute(parts.fraction), power_of_two(parts.exponent - 3 * third));
  // A third of the bits is a third of the logarithm, which gives the root within 6%.
  float root = bits_float(float_bits(a.hi) / 3 + float_bits(1) / 3 * 2);
  for (int i = 0; i < 3; i++)
    root = mul_add(a.hi, float_reciprocal(root * root), 2 * root) * (1.0f / 3);
  root += correction(a, root);
  fpn_pair result = quick_sum(root, correction(a, root));
  return composed(scaled(result, sign_of(parts.fraction.hi)), third);
}
