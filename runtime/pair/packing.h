// Between binary64 bits and plain pairs, with no test of range.
#ifndef FPNARROW_PACKING_H
#define FPNARROW_PACKING_H

#include "pair/exact.h"

#define SIGN_AND_EXPONENT (B32_SIGN | B32_INFINITY)
// What the exponent of a widened float lacks, as it stands in the high word.
#define BIAS_GAP ((uint32_t)(B64_BIAS - B32_BIAS) << 20)

// Whether 2^least <= |bits| < 2^128.
static inline bool b64_is_in_range(uint64_t bits, int32_t least) {
  uint32_t above_least = (high_word(bits) << 1) - ((uint32_t)(B64_BIAS + least) << 21);
  return above_least < (uint32_t)(128 - least) << 21;
}

// The top 24 bits as a float. In float's range, and for zero, the two formats agree on the top bit
// of the exponent and on its last seven, so no bias has to be subtracted.
static inline uint32_t cut_to_float(uint64_t bits) {
  return (high_word(bits) & 0xc0000000U) | ((uint32_t)(bits >> 29) & 0x3fffffffU);
}

// The other 29 bits in units of 2^-32 ulp, as a signed number: negative where hi rounds up.
static inline int32_t rest_of(uint64_t bits) {
  return (int32_t)((uint32_t)bits << 3);
}

static inline float rounded_cut(uint32_t cut, int32_t rest) {
  return bits_float(cut + ((uint32_t)rest >> 31));
}

// For zero the unit wraps round to some other finite number, which does no harm.
static inline fpn_pair pair_of_cut(uint32_t cut, int32_t rest) {
  float unit = bits_float((cut & SIGN_AND_EXPONENT) - (55U << 23));
  return (fpn_pair){rounded_cut(cut, rest), (float)rest * unit};
}

// The sign and exponent fields of hi + lo. A lo of the other sign takes the value into the binade
// below if hi is a power of two, and borrowing one from hi's bits does just that.
static inline uint32_t binade_of(fpn_pair a) {
  uint32_t borrow = (float_bits(a.hi) ^ float_bits(a.lo)) >> 31;
  return (float_bits(a.hi) - borrow) & SIGN_AND_EXPONENT;
}

// binade * 2^-shift and its inverse. For a zero hi they wrap round, but stay finite.
static inline float unit_of(uint32_t binade, uint32_t shift) {
  return bits_float(binade - (shift << 23));
}
static inline float inverse_unit_of(uint32_t binade, uint32_t shift) {
  return bits_float(((2 * B32_BIAS + shift) << 23) - binade);
}

// What lo adds to the magnitude, as a whole number of binary64 ulps.
static inline int32_t ulps_of(fpn_pair a) {
  return (int32_t)(a.lo * inverse_unit_of(binade_of(a), 52));
}

static inline uint64_t widened(float hi, uint32_t bias, int32_t ulps) {
  uint32_t high = ((uint32_t)((int32_t)float_bits(hi) >> 3) & 0x8fffffffU) + bias;
  return join_words(high, float_bits(hi) << 29) + (uint64_t)(int64_t)ulps;
}

#endif
