// A binary64 number as a fraction from 1/2 to 1 and an exponent, exactly.
#include "math/pair_math.h"
#include "pair/binary64.h"

static bool has_exponent(uint64_t x) {
  return b64_is_finite(x) && b64_magnitude(x) != 0;
}

uint64_t fpn_bits_frexp_fraction(uint64_t x) {
  if (!has_exponent(x))
    return x;
  return (x & B64_SIGN) | B64_HALF | (fpn_bits_significand(x) >> 11 & B64_MANTISSA);
}

int32_t fpn_bits_frexp_exponent(uint64_t x) {
  return has_exponent(x) ? fpn_bits_exponent(x) + 64 : 0;
}
