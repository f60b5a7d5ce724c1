// The exact remainder of binary64 numbers, by long division.
#include "math/pair_math.h"
#include "pair/binary64.h"

uint64_t fpn_bits_fmod(uint64_t x, uint64_t y) {
  if (!b64_is_finite(x) || b64_is_nan(y) || b64_magnitude(y) == 0)
    return B64_INFINITY | B64_QUIET;
  if (b64_magnitude(x) < b64_magnitude(y))
    return x;
  // Halved, to leave room for doubling.
  uint64_t remainder = fpn_bits_significand(x) >> 1, divisor = fpn_bits_significand(y) >> 1;
  for (int32_t steps = fpn_bits_exponent(x) - fpn_bits_exponent(y); steps >= 0; steps--)
    remainder = (remainder < divisor ? remainder : remainder - divisor) << 1;
  return (x & B64_SIGN) | fpn_bits_from_scaled(remainder, fpn_bits_exponent(y));
}
