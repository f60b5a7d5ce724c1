// From a pair to binary64 bits: widen hi, then add lo as a whole number of binary64 ulps.
#include "pair/kernels.h"
#include "pair/wide.h"

// What the exponent of a widened float lacks, as it stands in the high word.
#define BIAS_GAP ((uint32_t)(B64_BIAS - B32_BIAS) << 20)

// The sign and exponent fields of hi + lo. A lo of the other sign takes the value into the binade
// below if hi is a power of two, and borrowing one from hi's bits does just that.
static uint32_t binade_of(fpn_pair a) {
  uint32_t borrow = (float_bits(a.hi) ^ float_bits(a.lo)) >> 31;
  return (float_bits(a.hi) - borrow) & (B32_SIGN | B32_INFINITY);
}

// binade * 2^-shift and its inverse. For a zero hi they wrap round, but stay finite.
static float unit_of(uint32_t binade, uint32_t shift) {
  return bits_float(binade - (shift << 23));
}
static float inverse_unit_of(uint32_t binade, uint32_t shift) {
  return bits_float(((2 * B32_BIAS + shift) << 23) - binade);
}

// What lo adds to the magnitude.
static int32_t ulps_of(fpn_pair a) {
  return (int32_t)(a.lo * inverse_unit_of(binade_of(a), 52));
}

static uint64_t widened(float hi, uint32_t bias, int32_t ulps) {
  uint32_t high = ((uint32_t)((int32_t)float_bits(hi) >> 3) & 0x8fffffffU) + bias;
  return join_words(high, float_bits(hi) << 29) + (uint64_t)(int64_t)ulps;
}

// Whether 2^least <= |x| < 2^128.
static bool is_in_range(float x, int32_t least) {
  return (float_bits(x) << 1) - ((uint32_t)(B32_BIAS + least) << 24) < (uint32_t)(128 - least)
                                                                           << 24;
}

static bool is_zero(float x) {
  return float_bits(x) << 1 == 0;
}

uint64_t fpn_pack_hot(fpn_pair a) {
  return widened(a.hi, is_zero(a.hi) ? 0 : BIAS_GAP, ulps_of(a));
}
bool fpn_pack_surely_holds(fpn_pair a, uint64_t result) {
  (void)result;
  return is_in_range(a.hi, LEAST_PLAIN_EXPONENT);
}
bool fpn_pack_holds(fpn_pair a, uint64_t result) {
  return fpn_pack_surely_holds(a, result) | is_zero(a.hi);
}

// Out of range the conversion to an integer is undefined, which must not reach the next routine.
fpn_pair fpn_settle_hot(fpn_pair a) {
  float lo = (float)ulps_of(a) * unit_of(binade_of(a), 52);
  return (fpn_pair){a.hi, is_in_range(a.hi, LEAST_PLAIN_EXPONENT) ? lo : 0};
}
bool fpn_settle_surely_holds(fpn_pair a, fpn_pair result) {
  (void)result;
  return is_in_range(a.hi, LEAST_PLAIN_EXPONENT);
}
bool fpn_settle_holds(fpn_pair a, fpn_pair result) {
  return fpn_settle_surely_holds(a, result) | is_zero(a.hi);
}

// Boxes a plain pair that is too small for the hot routines.
static fpn_pair in_range_or_boxed(fpn_pair a) {
  return !is_finite(a.hi) || fpn_pack_holds(a, 0) ? a : fpn_compose(a, 0);
}

uint64_t fpn_pack(fpn_pair a) {
  a = in_range_or_boxed(a);
  return is_finite(a.hi) ? fpn_pack_hot(a) : fpn_box_bits(a);
}

fpn_pair fpn_settle(fpn_pair a) {
  a = in_range_or_boxed(a);
  return is_finite(a.hi) ? fpn_settle_hot(a) : a;
}

// Scaling in two steps reaches down to where lo runs out of digits anyway.
static int32_t fast_ulps_of(fpn_pair a) {
  float ulps = a.lo * inverse_unit_of(binade_of(a), 25) * 0x1p27f;
  return (int32_t)(is_in_range(a.hi, -100) ? ulps : 0);
}

// A subnormal hi gives a binary64 subnormal, and a non-finite one stays so.
uint64_t fpn_pack_fast(fpn_pair a) {
  uint32_t field = float_bits(a.hi) & B32_INFINITY;
  uint32_t bias = field == B32_INFINITY ? 2 * BIAS_GAP : BIAS_GAP;
  return widened(a.hi, field == 0 ? 0 : bias, fast_ulps_of(a));
}

fpn_pair fpn_settle_fast(fpn_pair a) {
  float lo = (float)fast_ulps_of(a) * 0x1p-27f * unit_of(binade_of(a), 25);
  return (fpn_pair){a.hi, is_in_range(a.hi, -100) ? lo : 0};
}
