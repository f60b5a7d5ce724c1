// From binary64 bits to a pair.
#include "pair/exact.h"
#include "pair/wide.h"

#define SIGN_AND_EXPONENT (B32_SIGN | B32_INFINITY)

// Whether 2^least <= |bits| < 2^128.
static bool is_in_range(uint64_t bits, int32_t least) {
  uint32_t above_least = high_word(b64_magnitude(bits)) - ((uint32_t)(B64_BIAS + least) << 20);
  return above_least < (uint32_t)(128 - least) << 20;
}

// The top 24 bits as a float. In float's range, and for zero, the two formats agree on the top bit
// of the exponent and on its last seven, so no bias has to be subtracted.
static uint32_t cut_to_float(uint64_t bits) {
  return (high_word(bits) & 0xc0000000U) | ((uint32_t)(bits >> 29) & 0x3fffffffU);
}

// The other 29 bits in units of 2^-32 ulp, as a signed number: negative where hi rounds up.
static int32_t rest_of(uint64_t bits) {
  return (int32_t)((uint32_t)bits << 3);
}

static float rounded(uint32_t cut, uint64_t bits) {
  return bits_float(cut + ((uint32_t)rest_of(bits) >> 31));
}

// For zero the unit wraps round to some other finite number, which does no harm.
fpn_pair fpn_unpack_hot(uint64_t bits) {
  float unit = bits_float((cut_to_float(bits) & SIGN_AND_EXPONENT) - (55U << 23));
  return (fpn_pair){rounded(cut_to_float(bits), bits), (float)rest_of(bits) * unit};
}

// The 128 binades from 2^-63 take only a mask to recognise.
bool fpn_unpack_surely_holds(uint64_t bits, fpn_pair result) {
  (void)result;
  return ((high_word(bits) - ((uint32_t)(B64_BIAS - 63) << 20)) & 0x78000000U) == 0;
}

bool fpn_unpack_holds(uint64_t bits, fpn_pair result) {
  (void)result;
  return is_in_range(bits, LEAST_PLAIN_EXPONENT) | (b64_magnitude(bits) == 0);
}

fpn_pair fpn_unpack(uint64_t bits) {
  fpn_pair result = fpn_unpack_hot(bits);
  return fpn_unpack_holds(bits, result) && is_finite(result.hi) ? result : fpn_box(bits);
}

// Out of range only the top two bits are kept. They make a zero, or a 2 that is left to overflow.
fpn_pair fpn_unpack_fast(uint64_t bits) {
  bool in_range = is_in_range(bits, -126);
  uint32_t cut = cut_to_float(bits) & (in_range ? UINT32_MAX : 0xc0000000U);
  float hi = rounded(cut, bits), limit = bits_float(cut) * 0x1p127f;
  float lo = (float)rest_of(bits) * 0x1p-55f * bits_float(cut & SIGN_AND_EXPONENT);
  return (fpn_pair){in_range ? hi : limit, lo};
}

fpn_pair fpn_unbox(fpn_pair a) {
  if (is_finite(a.hi))
    return a;
  uint64_t bits = fpn_box_bits(a);
  return b64_is_nan(bits) ? pair_of(__builtin_nanf("")) : fpn_unpack_fast(bits);
}
