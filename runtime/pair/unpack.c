// From binary64 bits to a pair.
#include "pair/packing.h"
#include "pair/wide.h"

fpn_pair fpn_unpack_hot(uint64_t bits) {
  return pair_of_cut(cut_to_float(bits), rest_of(bits));
}
fpn_pair fpn_unpack_quick(uint64_t bits) {
  return fpn_unpack_hot(bits);
}

// The 128 binades from 2^-63 take only a mask to recognise.
bool fpn_unpack_surely_holds(uint64_t bits, fpn_pair result) {
  (void)result;
  return ((high_word(bits) - ((uint32_t)(B64_BIAS - 63) << 20)) & 0x78000000U) == 0;
}

bool fpn_unpack_holds(uint64_t bits, fpn_pair result) {
  (void)result;
  return b64_is_in_range(bits, LEAST_PLAIN_EXPONENT) | (b64_magnitude(bits) == 0);
}

fpn_pair fpn_unpack(uint64_t bits) {
  // From here up, hi would round to an infinity.
  const uint64_t limit = 0x47effffff0000000ULL;
  fpn_pair result = fpn_unpack_hot(bits);
  if (fpn_unpack_surely_holds(bits, result))
    return result;
  if (b64_is_in_range(bits, LEAST_PLAIN_EXPONENT) && b64_magnitude(bits) < limit)
    return result;
  return b64_magnitude(bits) == 0 ? result : fpn_box(bits);
}

// Out of range only the top two bits are kept. They make a zero, or a 2 that is left to overflow.
fpn_pair fpn_unpack_fast(uint64_t bits) {
  bool in_range = b64_is_in_range(bits, -126);
  uint32_t cut = cut_to_float(bits) & (in_range ? UINT32_MAX : 0xc0000000U);
  float hi = rounded_cut(cut, rest_of(bits)), limit = bits_float(cut) * 0x1p127f;
  float lo = (float)rest_of(bits) * 0x1p-55f * bits_float(cut & SIGN_AND_EXPONENT);
  return (fpn_pair){in_range ? hi : limit, lo};
}

fpn_pair fpn_unbox(fpn_pair a) {
  if (is_finite(a.hi))
    return a;
  uint64_t bits = fpn_box_bits(a);
  return b64_is_nan(bits) ? pair_of(__builtin_nanf("")) : fpn_unpack_fast(bits);
}
