// Between binary64 bits and floats, integers, or a significand with an exponent.
#include "pair/packing.h"
#include "pair/wide.h"

// For x > 0. Many small processors cannot count zeros, but all of these convert to float. With no
// two ones in a row, x cannot round up to a power of two.
static int32_t word_zeros(uint32_t x) {
  return 31 - b32_exponent((float)(x & ~(x >> 1)));
}

// 63 for zero, so that it is always a valid shift.
static int32_t leading_zeros(uint64_t x) {
  return word_zeros(high_word(x) ? high_word(x) : (uint32_t)x | 1) + (high_word(x) ? 0 : 32);
}

// x >> shift, with bit 0 set if anything is lost. For 0 <= shift <= 63.
static uint64_t sticky_shift(uint64_t x, int32_t shift) {
  return x >> shift | (x >> shift << shift != x);
}

// x >> shift to nearest even, for 1 <= shift <= 32.
static uint64_t nearest_shift(uint64_t x, int32_t shift) {
  uint32_t rest = (uint32_t)x << (32 - shift);
  return (x >> shift) + ((rest | ((uint32_t)(x >> shift) & 1)) > 0x80000000U);
}

// Rounds a significand whose bit 63 is worth 2^(field - 1023). Its hidden bit, and any carry, add
// to the exponent.
static uint64_t assembled(uint64_t significand, int32_t field) {
  return join_words((uint32_t)(field - 1) << 20, 0) + nearest_shift(significand, 11);
}

// |a| is integer_significand * 2^(effective_field - 1075).
static uint64_t integer_significand(uint64_t a) {
  return (a & B64_MANTISSA) | (b64_exponent_field(a) != 0 ? B64_HIDDEN_BIT : 0);
}
static int32_t effective_field(uint64_t a) {
  return clamp(b64_exponent_field(a), 1, 0x7ff);
}

uint64_t fpn_bits_significand(uint64_t a) {
  if (USUALLY(b64_exponent_field(a) != 0))
    return a << 11 | B64_SIGN;
  return b64_magnitude(a) << leading_zeros(b64_magnitude(a));
}

int32_t fpn_bits_exponent(uint64_t a) {
  if (USUALLY(b64_exponent_field(a) != 0))
    return b64_exponent_field(a) - B64_BIAS - 63;
  return 1 - B64_BIAS - 52 - leading_zeros(b64_magnitude(a));
}

uint64_t fpn_bits_from_scaled(uint64_t significand, int32_t exponent) {
  if (significand == 0)
    return 0;
  int32_t zeros = leading_zeros(significand);
  int32_t field = clamp(exponent, -4096, 4096) + 63 - zeros + B64_BIAS;
  if (field >= 0x7ff)
    return B64_INFINITY;
  significand <<= zeros;
  if (field < 1)
    return assembled(sticky_shift(significand, clamp(1 - field, 0, 63)), 1);
  return assembled(significand, field);
}

static bool is_normal_field(uint32_t field) {
  return field - 1 < 0x7fe;
}

uint64_t fpn_bits_ldexp(uint64_t a, int32_t exponent) {
  uint32_t field = (uint32_t)b64_exponent_field(a);
  if (USUALLY(is_normal_field(field) && is_normal_field(field + (uint32_t)exponent)))
    return a + join_words((uint32_t)exponent << 20, 0);
  if (!b64_is_finite(a))
    return a;
  exponent = clamp(exponent, -4096, 4096) + effective_field(a) - B64_BIAS - 52;
  return (a & B64_SIGN) | fpn_bits_from_scaled(integer_significand(a), exponent);
}

uint64_t fpn_bits_from_u64(uint64_t a) {
  uint32_t high = high_word(a), low = (uint32_t)a;
  int32_t field = B64_BIAS + 63;
  if (high == 0) {
    if (low == 0)
      return 0;
    high = low, low = 0, field -= 32;
  }
  int32_t zeros = word_zeros(high);
  return assembled(join_words(high << zeros | low >> 1 >> (31 - zeros), low << zeros),
                   field - zeros);
}

uint64_t fpn_bits_from_i64(int64_t a) {
  return a < 0 ? B64_SIGN | fpn_bits_from_u64(-(uint64_t)a) : fpn_bits_from_u64((uint64_t)a);
}

// trunc(|a|), given its exponent from 0 to 31.
static uint32_t word_magnitude(uint64_t a, int32_t exponent) {
  return (high_word(a << 11) | B32_SIGN) >> ((31 - exponent) & 31);
}

uint32_t fpn_bits_to_word_hot(uint64_t a) {
  int32_t exponent = b64_exponent_field(a) - B64_BIAS;
  uint32_t sign = (uint32_t)((int32_t)high_word(a) >> 31);
  return ((word_magnitude(a, exponent) & (uint32_t)(~exponent >> 31)) ^ sign) - sign;
}
uint32_t fpn_bits_to_word(uint64_t a) {
  return fpn_bits_to_word_hot(a);
}

// trunc(|a|), or `limit` from 2^width up; 0 for a NaN.
static uint64_t integer_magnitude(uint64_t a, int32_t width, uint64_t limit) {
  int32_t exponent = b64_exponent_field(a) - B64_BIAS;
  if (exponent < 32)
    return exponent < 0 ? 0 : word_magnitude(a, exponent);
  if (USUALLY(exponent < width))
    return (a << 11 | B64_SIGN) >> ((63 - exponent) & 31);
  return b64_is_nan(a) ? 0 : limit;
}

uint64_t fpn_bits_to_u64(uint64_t a) {
  return (int64_t)a < 0 ? 0 : integer_magnitude(a, 64, UINT64_MAX);
}

int64_t fpn_bits_to_i64(uint64_t a) {
  return (int64_t)((int64_t)a < 0 ? -integer_magnitude(a, 63, B64_SIGN)
                                  : integer_magnitude(a, 63, INT64_MAX));
}

uint64_t fpn_bits_from_float(float a) {
  if (USUALLY(b32_is_normal(a)))
    return widened(a, BIAS_GAP, 0);
  uint32_t bits = float_bits(a);
  // Doubled, since an optimiser would turn a mask of the sign into fabs, which may change a NaN.
  uint32_t doubled = bits << 1;
  // A subnormal moves up until its first bit is the last of the exponent field.
  int32_t shift = clamp(word_zeros(doubled | 1) - 7, 0, 31);
  uint32_t gap = (uint32_t)(B64_BIAS - B32_BIAS - shift) << 20;
  gap = doubled >= B32_INFINITY << 1 ? 2 * gap : gap;
  gap = doubled == 0 ? 0 : gap;
  uint64_t quiet = doubled > B32_INFINITY << 1 ? B64_QUIET : 0;
  return (((uint64_t)(doubled << shift) << 28) + join_words((bits & B32_SIGN) + gap, 0)) | quiet;
}

// The float bits of |a|, rounded to odd or to nearest even.
static uint32_t narrowed(uint64_t a, bool to_odd) {
  int32_t field = b64_exponent_field(a) - B64_BIAS + B32_BIAS;
  // 24 bits and 7 more, the last of them sticky; fewer for a subnormal result.
  uint32_t wide = (uint32_t)sticky_shift(integer_significand(a), 22);
  int32_t shift = clamp(1 - field, 0, 31);
  wide = wide >> shift | (wide >> shift << shift != wide);
  uint32_t kept = to_odd ? wide >> 7 | ((wide & 127) != 0) : (wide + 63 + (wide >> 7 & 1)) >> 7;
  uint32_t bits = ((uint32_t)clamp(field - 1, 0, 254) << 23) + kept;
  uint32_t limit = B32_INFINITY - (to_odd & b64_is_finite(a));
  uint32_t nan = b64_is_nan(a) ? B32_QUIET | ((uint32_t)(a >> 29) & B32_MANTISSA) : 0;
  return MIN(bits, limit) | nan;
}

OUT_OF_LINE static float any_to_float(uint64_t a, bool to_odd) {
  return bits_float((high_word(a) & B32_SIGN) | narrowed(a, to_odd));
}

float fpn_bits_to_float(uint64_t a) {
  if (!USUALLY(b64_is_in_range(a, -126) || b64_magnitude(a) == 0))
    return any_to_float(a, false);
  uint32_t cut = cut_to_float(a);
  return bits_float(cut + (((uint32_t)rest_of(a) | (cut & 1)) > B32_SIGN));
}

float fpn_bits_to_float_odd(uint64_t a) {
  return any_to_float(a, true);
}
