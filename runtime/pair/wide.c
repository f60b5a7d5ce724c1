// The five operations on fractions and exponents, for operands that the hot routines cannot take.
#include "pair/box.h"
#include "pair/kernels.h"

// An addend this many binades below the other cannot change a binary64 sum.
#define NEGLIGIBLE_BINADES 64

static fpn_pair shifted_down(fpn_pair fraction, int32_t binades) {
  return scaled(fraction, binades < NEGLIGIBLE_BINADES ? power_of_two(-binades) : 0);
}

static fpn_pair sum_of_fractions(fpn_pair a, int32_t a_exponent, fpn_pair b, int32_t b_exponent) {
  int32_t exponent = a_exponent > b_exponent ? a_exponent : b_exponent;
  fpn_pair sum = pair_of(a.hi + b.hi);
  if (is_finite(sum.hi))
    sum = pair_sum(shifted_down(a, exponent - a_exponent), shifted_down(b, exponent - b_exponent));
  return fpn_compose(sum, exponent);
}

static fpn_pair product_of_fractions(fpn_pair a, fpn_pair b) {
  a = fpn_fraction(a);
  b = fpn_fraction(b);
  return is_finite(a.hi * b.hi) ? pair_product(a, b) : pair_of(a.hi * b.hi);
}

// A NaN is its own result, which keeps its payload as the hardware would.
static bool is_boxed_nan(fpn_pair a) {
  return (~float_bits(a.hi) & 0x7ffff800U) == 0;
}

fpn_pair fpn_wide_add(fpn_pair a, fpn_pair b) {
  int32_t a_exponent = exponent_of(a), b_exponent = exponent_of(b);
  if (a_exponent - b_exponent >= NEGLIGIBLE_BINADES || is_boxed_nan(a))
    return a;
  if (b_exponent - a_exponent >= NEGLIGIBLE_BINADES)
    return b;
  return sum_of_fractions(fpn_fraction(a), a_exponent, fpn_fraction(b), b_exponent);
}

fpn_pair fpn_wide_mul(fpn_pair a, fpn_pair b) {
  if (is_boxed_nan(a))
    return a;
  if (is_boxed_nan(b))
    return b;
  int32_t exponent = exponent_of(a) + exponent_of(b);
  return fpn_compose(product_of_fractions(a, b), exponent);
}

fpn_pair fpn_wide_fma(fpn_pair a, fpn_pair b, fpn_pair c) {
  return sum_of_fractions(product_of_fractions(a, b), fpn_exponent(a) + fpn_exponent(b),
                          fpn_fraction(c), fpn_exponent(c));
}

fpn_pair fpn_wide_div(fpn_pair a, fpn_pair b) {
  int32_t exponent = fpn_exponent(a) - fpn_exponent(b);
  a = fpn_fraction(a);
  b = fpn_fraction(b);
  float guess = a.hi * float_reciprocal(b.hi);
  return fpn_compose(is_special(guess) ? pair_of(guess) : fpn_div_hot(a, b), exponent);
}

fpn_pair fpn_wide_sqrt(fpn_pair a) {
  int32_t exponent = fpn_exponent(a);
  fpn_pair root = fpn_fraction(a);
  if (root.hi < 0)
    root = pair_of(__builtin_nanf(""));
  else if (!is_special(root.hi))
    root = fpn_sqrt_hot(scaled(root, exponent & 1 ? 2.0f : 1.0f));
  return fpn_compose(root, exponent >> 1);
}
