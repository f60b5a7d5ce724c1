// Between binary64 and binary128, which is long double on RISC-V and AArch64.
#include "pair/binary64.h"
#include "pair/pair.h"

#define B128_BIAS 16383
#define B128_TOP_FIELD 0x7fff

// The bits after the first, at the top of a word.
static uint64_t mantissa_of(uint64_t a) {
  return b64_is_nan(a) ? (a | B64_QUIET) << 12 : fpn_bits_significand(a) << 1;
}

uint64_t fpn_bits_to_quad_high(uint64_t a) {
  int32_t field = b64_is_finite(a) ? fpn_bits_exponent(a) + 63 + B128_BIAS : B128_TOP_FIELD;
  return b64_magnitude(a) == 0 ? a : (a & B64_SIGN) | (uint64_t)field << 48 | mantissa_of(a) >> 16;
}

uint64_t fpn_bits_to_quad_low(uint64_t a) {
  return mantissa_of(a) << 48;
}

// Zeros and subnormals get a hidden bit too, which leaves them far below binary64's range.
uint64_t fpn_bits_from_quad(uint64_t high, uint64_t low) {
  int32_t field = (int32_t)(high >> 48 & B128_TOP_FIELD);
  uint64_t mantissa = high << 16 >> 1 | low >> 49 | (low << 15 != 0);
  if (field == B128_TOP_FIELD)
    return (high & B64_SIGN) | B64_INFINITY | mantissa >> 11 | (mantissa ? B64_QUIET : 0);
  return (high & B64_SIGN) | fpn_bits_from_scaled(B64_SIGN | mantissa, field - B128_BIAS - 63);
}
