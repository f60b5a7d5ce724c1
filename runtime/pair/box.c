// Boxes, and the passage between any pair and a fraction with an exponent.
#include "pair/box.h"
#include "pair/kernels.h"
#include "pair/packing.h"

#define LARGEST_BOX (B64_INFINITY - (1U << DROPPED_BITS))

static fpn_pair cut_box(uint64_t bits) {
  uint32_t sign = high_word(bits) & B32_SIGN;
  return (fpn_pair){bits_float(sign | B32_INFINITY | high_word(bits) >> DROPPED_BITS),
                    bits_float((uint32_t)(bits >> DROPPED_BITS) ^ sign)};
}

static fpn_pair rounded_box(uint64_t bits) {
  return cut_box(bits + (1U << (DROPPED_BITS - 1)) - 1 + (bits >> DROPPED_BITS & 1));
}

OUT_OF_LINE fpn_pair fpn_box(uint64_t bits) {
  if ((uint32_t)b64_exponent_field(bits) - 1 < 0x7fd)
    return rounded_box(bits);
  uint64_t size = b64_magnitude(bits);
  if (size >= LARGEST_BOX)
    return cut_box(size > B64_INFINITY ? bits | B64_QUIET : bits);
  if (size < SHORT_SUBNORMALS)
    return cut_box((bits & B64_SIGN) | B64_ONE | size << DROPPED_BITS);
  return rounded_box(bits);
}

static uint32_t low_word_of(fpn_pair box) {
  return float_bits(box.lo) ^ (float_bits(box.hi) & B32_SIGN);
}

OUT_OF_LINE uint64_t fpn_box_bits(fpn_pair box) {
  uint64_t kept = join_words(float_bits(box.hi) & B32_MANTISSA, low_word_of(box)) << DROPPED_BITS;
  if (!USUALLY(box_exponent_field(box) != B64_BIAS))
    kept = (kept & B64_MANTISSA) >> DROPPED_BITS;
  return join_words(float_bits(box.hi) & B32_SIGN, 0) | kept;
}

// A plain pair with a subnormal hi has no lo.
static uint64_t subnormal_bits(fpn_pair a) {
  return is_finite(a.hi) ? fpn_bits_from_float(a.hi) : fpn_box_bits(a);
}

OUT_OF_LINE int32_t fpn_subnormal_exponent(fpn_pair a) {
  return fpn_bits_exponent(subnormal_bits(a)) + 63;
}

static uint32_t signed_one(fpn_pair a) {
  return (float_bits(a.hi) & B32_SIGN) | float_bits(1);
}

OUT_OF_LINE static fpn_pair subnormal_fraction(fpn_pair a) {
  uint64_t mantissa = fpn_bits_significand(subnormal_bits(a)) << 1;
  return pair_of_cut(signed_one(a) | high_word(mantissa) >> 9, (int32_t)(mantissa >> 9));
}

// In two steps, because 2^-127 is subnormal.
static fpn_pair normal_fraction(fpn_pair a) {
  return scaled(scaled(a, power_of_two(1 - b32_exponent(a.hi))), 0.5f);
}

OUT_OF_LINE fpn_pair fpn_fraction(fpn_pair a) {
  uint32_t high = float_bits(a.hi), low = low_word_of(a);
  if (b32_is_normal(a.hi))
    return normal_fraction(a);
  if (high << 1 == 0)
    return a;
  if (b32_exponent(a.hi) < 0 || is_subnormal_field(box_exponent_field(a)))
    return subnormal_fraction(a);
  uint32_t mantissa = high << 20 >> 9 | low >> 21;
  if (box_exponent_field(a) == 0x7ff)
    return pair_of(bits_float((high & SIGN_AND_EXPONENT) | (mantissa & B32_QUIET)));
  return pair_of_cut(signed_one(a) | mantissa, (int32_t)(low << 11));
}

OUT_OF_LINE int32_t fpn_exponent(fpn_pair a) {
  return exponent_of(a);
}

// For a hi that is not normal.
OUT_OF_LINE static fpn_pair composed_unusual(float hi, int32_t exponent) {
  if (float_bits(hi) << 1 == 0)
    return pair_of(hi);
  if (is_finite(hi))
    return fpn_unpack(fpn_bits_ldexp(fpn_bits_from_float(hi), exponent));
  uint32_t high = (float_bits(hi) & B32_SIGN) | high_word(B64_INFINITY);
  return cut_box(join_words(high, 0) | (float_bits(hi) << 9 ? B64_QUIET : 0));
}

OUT_OF_LINE static fpn_pair composed_extreme(uint64_t fraction, int32_t exponent) {
  return fpn_unpack(fpn_bits_ldexp(fraction, exponent));
}

OUT_OF_LINE fpn_pair fpn_compose(fpn_pair fraction, int32_t exponent) {
  if (!b32_is_normal(fraction.hi))
    return composed_unusual(fraction.hi, exponent);
  exponent += b32_exponent(fraction.hi);
  fraction = normal_fraction(fraction);
  if (exponent >= LEAST_PLAIN_EXPONENT && exponent <= 127)
    return scaled(fraction, power_of_two(exponent));
  uint64_t bits = widened(fraction.hi, BIAS_GAP, ulps_of(fraction));
  if (exponent < -1021 || exponent > 1022)
    return composed_extreme(bits, exponent);
  return rounded_box(bits + join_words((uint32_t)exponent << 20, 0));
}
