// Rounding binary64 bits to an integer: add to the fraction bits, then clear them. A carry into the
// exponent is just what is wanted.
#include "pair/binary64.h"
#include "pair/pair.h"

// The bits below the units place, if |a| >= 1; none for large numbers, infinities and NaNs. A word
// at a time, since small processors shift no more.
static uint64_t fraction_mask(uint64_t a) {
  int32_t exponent = b64_exponent_field(a) - B64_BIAS;
  if (USUALLY(exponent < 20))
    return join_words(high_word(B64_MANTISSA) >> (exponent & 31), UINT32_MAX);
  return exponent < 52 ? UINT32_MAX >> (exponent - 20) : 0;
}

// `increment` serves from 1 up. Below that, magnitudes over `most_to_zero` become 1.
static uint64_t rounded(uint64_t a, uint64_t increment, uint64_t most_to_zero) {
  if (b64_exponent_field(a) < B64_BIAS)
    return (a & B64_SIGN) | (b64_magnitude(a) > most_to_zero ? B64_ONE : 0);
  return (a + (increment & fraction_mask(a))) & ~fraction_mask(a);
}

static uint64_t directed(uint64_t a, bool away) {
  return rounded(a, away ? UINT64_MAX : 0, away ? 0 : B64_ONE);
}

uint64_t fpn_bits_trunc(uint64_t a) {
  return directed(a, false);
}
uint64_t fpn_bits_floor(uint64_t a) {
  return directed(a, (int64_t)a < 0);
}
uint64_t fpn_bits_ceil(uint64_t a) {
  return directed(a, (int64_t)a >= 0);
}

uint64_t fpn_bits_round(uint64_t a) {
  return rounded(a, (fraction_mask(a) >> 1) + 1, B64_HALF - 1);
}

// Between 1 and 2 the units bit is hidden, but the exponent's last bit stands there and is set.
uint64_t fpn_bits_roundeven(uint64_t a) {
  bool odd = (a & (fraction_mask(a) + 1)) != 0;
  return rounded(a, (fraction_mask(a) >> 1) + odd, B64_HALF);
}
