// Boxes, and the passage between any pair and a fraction with an exponent.
#include "pair/kernels.h"
#include "pair/wide.h"

// A box drops the last 8 bits of a binary64 number. The 23 after the sign are hi's payload, and the
// next 32 are lo, with its top bit flipped by the sign so that negation leaves them alone.
#define DROPPED_BITS 8
#define LARGEST_BOX (B64_INFINITY - (1U << DROPPED_BITS))
// Subnormals below this keep every bit: they move up, under the exponent of 1, which no box needs.
#define SHORT_SUBNORMALS (B64_HIDDEN_BIT >> DROPPED_BITS)

OUT_OF_LINE fpn_pair fpn_box(uint64_t bits) {
  uint32_t sign = high_word(bits) & B32_SIGN;
  uint64_t kept = b64_magnitude(bits);
  if (kept < SHORT_SUBNORMALS)
    kept = B64_ONE | kept << DROPPED_BITS;
  else if (kept < LARGEST_BOX)
    kept += (1U << (DROPPED_BITS - 1)) - 1 + (kept >> DROPPED_BITS & 1);
  else if (kept > B64_INFINITY)
    kept |= B64_QUIET;
  kept >>= DROPPED_BITS;
  return (fpn_pair){bits_float(sign | B32_INFINITY | high_word(kept)),
                    bits_float((uint32_t)kept ^ sign)};
}

OUT_OF_LINE uint64_t fpn_box_bits(fpn_pair box) {
  uint32_t sign = float_bits(box.hi) & B32_SIGN;
  uint64_t kept = join_words(float_bits(box.hi) & B32_MANTISSA, float_bits(box.lo) ^ sign)
                  << DROPPED_BITS;
  if (b64_exponent_field(kept) == B64_BIAS)
    kept = (kept & B64_MANTISSA) >> DROPPED_BITS;
  return join_words(sign, 0) | kept;
}

static bool is_normal(float x) {
  return (uint32_t)(b32_exponent(x) + 126) <= 126 + 127;
}

// For a pair whose hi is not normal, and so has no lo if it is plain.
static uint64_t unusual_bits(fpn_pair a) {
  return is_finite(a.hi) ? fpn_bits_from_float(a.hi) : fpn_box_bits(a);
}

OUT_OF_LINE fpn_pair fpn_fraction(fpn_pair a) {
  // In two steps, because 2^-127 is subnormal.
  if (is_normal(a.hi))
    return scaled(scaled(a, power_of_two(1 - b32_exponent(a.hi))), 0.5f);
  uint64_t bits = unusual_bits(a);
  uint32_t sign = high_word(bits) & B32_SIGN;
  if (!b64_is_finite(bits))
    return pair_of(bits_float(sign | B32_INFINITY | (b64_is_nan(bits) ? B32_QUIET : 0)));
  if (b64_magnitude(bits) == 0)
    return a;
  uint64_t mantissa = fpn_bits_significand(bits) >> 11 & B64_MANTISSA;
  return fpn_unpack_hot(join_words(sign, 0) | B64_ONE | mantissa);
}

OUT_OF_LINE int32_t fpn_exponent(fpn_pair a) {
  if (is_normal(a.hi))
    return b32_exponent(a.hi);
  uint64_t bits = unusual_bits(a);
  if (!b64_is_finite(bits))
    return -ZERO_EXPONENT;
  return b64_magnitude(bits) == 0 ? ZERO_EXPONENT : fpn_bits_exponent(bits) + 63;
}

fpn_pair fpn_compose(fpn_pair fraction, int32_t exponent) {
  if (fraction.hi == 0)
    return pair_of(fraction.hi);
  if (!is_finite(fraction.hi))
    return fpn_box(fpn_bits_from_float(fraction.hi));
  exponent += fpn_exponent(fraction);
  fraction = fpn_fraction(fraction);
  if (exponent >= LEAST_PLAIN_EXPONENT && exponent <= 127)
    return scaled(fraction, power_of_two(exponent));
  return fpn_unpack(fpn_bits_ldexp(fpn_pack_hot(fraction), exponent));
}
