// Products. Overflow shows in hi. Underflow does not, so a small result needs a zero operand.
#include "pair/kernels.h"
#include "pair/wide.h"

static bool product_is_large(float a, float b, float product) {
  return is_large(product) & can_split(a) & can_split(b);
}

static bool product_holds(float a, float b, float product) {
  return product_is_large(a, b, product) | (a == 0) | (b == 0);
}

fpn_pair fpn_mul_hot(fpn_pair a, fpn_pair b) {
  return pair_product(a, b);
}
bool fpn_mul_surely_holds(fpn_pair a, fpn_pair b, fpn_pair result) {
  return product_is_large(a.hi, b.hi, result.hi);
}
bool fpn_mul_holds(fpn_pair a, fpn_pair b, fpn_pair result) {
  return product_holds(a.hi, b.hi, result.hi);
}
OUT_OF_LINE fpn_pair fpn_mul(fpn_pair a, fpn_pair b) {
  fpn_pair result = pair_product(a, b);
  return is_finite(result.hi) && fpn_mul_holds(a, b, result) ? result : fpn_wide_mul(a, b);
}

fpn_pair fpn_square_hot(fpn_pair a) {
  return pair_square(a);
}
bool fpn_square_surely_holds(fpn_pair a, fpn_pair result) {
  (void)a;
  return result.hi >= LEAST_PLAIN;
}
bool fpn_square_holds(fpn_pair a, fpn_pair result) {
  return fpn_square_surely_holds(a, result) | (a.hi == 0);
}
fpn_pair fpn_square(fpn_pair a) {
  return fpn_mul(a, a);
}

fpn_pair fpn_mul_float_hot(fpn_pair a, float b) {
  return product_with_float(a, b);
}
bool fpn_mul_float_surely_holds(fpn_pair a, float b, fpn_pair result) {
  return product_is_large(a.hi, b, result.hi);
}
bool fpn_mul_float_holds(fpn_pair a, float b, fpn_pair result) {
  return product_holds(a.hi, b, result.hi);
}
fpn_pair fpn_mul_float(fpn_pair a, float b) {
  return fpn_mul(a, fpn_from_float(b));
}

fpn_pair fpn_mul_floats_hot(float a, float b) {
  return float_product(a, b);
}
bool fpn_mul_floats_surely_holds(float a, float b, fpn_pair result) {
  return product_is_large(a, b, result.hi);
}
bool fpn_mul_floats_holds(float a, float b, fpn_pair result) {
  return product_holds(a, b, result.hi);
}
fpn_pair fpn_mul_floats(float a, float b) {
  return fpn_mul_float(fpn_from_float(a), b);
}

fpn_pair fpn_scale_hot(fpn_pair a, float power) {
  return scaled(a, power);
}
bool fpn_scale_surely_holds(fpn_pair a, float power, fpn_pair result) {
  (void)a;
  return (magnitude(power) >= 1) | is_large(result.hi);
}
bool fpn_scale_holds(fpn_pair a, float power, fpn_pair result) {
  return fpn_scale_surely_holds(a, power, result) | (a.hi == 0);
}
fpn_pair fpn_scale(fpn_pair a, float power) {
  return fpn_mul(a, pair_of(power));
}

fpn_pair fpn_fma_hot(fpn_pair a, fpn_pair b, fpn_pair c) {
  return product_sum(a, b, c);
}
bool fpn_fma_surely_holds(fpn_pair a, fpn_pair b, fpn_pair c, fpn_pair result) {
  (void)c;
  return product_is_large(a.hi, b.hi, result.hi);
}
// The product may underflow beside a large c. The result is no guide, as it may cancel to zero.
bool fpn_fma_holds(fpn_pair a, fpn_pair b, fpn_pair c, fpn_pair result) {
  (void)result;
  return product_holds(a.hi, b.hi, magnitude(a.hi * b.hi) + magnitude(c.hi));
}
fpn_pair fpn_fma(fpn_pair a, fpn_pair b, fpn_pair c) {
  fpn_pair result = product_sum(a, b, c);
  return is_finite(result.hi) && fpn_fma_holds(a, b, c, result) ? result : fpn_wide_fma(a, b, c);
}
