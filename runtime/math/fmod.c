// The exact remainder of binary64 numbers, by long division.
#include "math/pair_math.h"
#include "pair/binary64.h"

// Bits of the quotient that one float division gives, to within two or three.
#define DIGIT_BITS 18

// remainder * 2^bits modulo the divisor. Both are below 2^53, and the divisor is at least 2^52. The
// digit is never too large, and the products may wrap because their difference is small.
static uint64_t reduced(uint64_t remainder, uint64_t divisor, int32_t bits) {
  float ratio = (float)(uint32_t)(remainder >> 24) / (float)(uint32_t)(divisor >> 24);
  uint32_t digit = (uint32_t)(ratio * (power_of_two(bits) * (1 - 0x1p-20f)));
  remainder = remainder * (1U << bits) - divisor * digit;
  while (remainder >= divisor)
    remainder -= divisor;
  return remainder;
}

// |x| is digits_of(x) * 2^exponent_of(x), with bit 52 of the digits set.
static uint64_t digits_of(uint64_t x) {
  return USUALLY(b64_exponent_field(x) != 0) ? (x & B64_MANTISSA) | B64_HIDDEN_BIT
                                             : fpn_bits_significand(x) >> 11;
}
static int32_t exponent_of(uint64_t x) {
  int32_t field = b64_exponent_field(x);
  return USUALLY(field != 0) ? field - B64_BIAS - 52 : fpn_bits_exponent(x) + 11;
}

uint64_t fpn_bits_fmod(uint64_t x, uint64_t y) {
  if (!b64_is_finite(x) || b64_is_nan(y) || b64_magnitude(y) == 0)
    return B64_INFINITY | B64_QUIET;
  if (b64_magnitude(x) < b64_magnitude(y))
    return x;
  uint64_t remainder = digits_of(x), divisor = digits_of(y);
  int32_t exponent = exponent_of(y);
  for (int32_t bits = exponent_of(x) - exponent; bits >= 0; bits -= DIGIT_BITS)
    remainder = reduced(remainder, divisor, MIN(bits, DIGIT_BITS));
  return (x & B64_SIGN) | fpn_bits_from_scaled(remainder, exponent);
}
