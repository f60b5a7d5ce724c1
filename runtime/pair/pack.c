// From a pair to binary64 bits: widen hi, then add lo as a whole number of binary64 ulps.
#include "pair/packing.h"
#include "pair/wide.h"

// Whether 2^least <= |x| < 2^128.
static bool is_in_range(float x, int32_t least) {
  return (float_bits(x) << 1) - ((uint32_t)(B32_BIAS + least) << 24) < (uint32_t)(128 - least)
                                                                           << 24;
}

static bool is_zero(float x) {
  return float_bits(x) << 1 == 0;
}

uint64_t fpn_pack_quick(fpn_pair a) {
  return widened(a.hi, BIAS_GAP, ulps_of(a));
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

fpn_pair fpn_settle_quick(fpn_pair a) {
  return (fpn_pair){a.hi, (float)ulps_of(a) * unit_of(binade_of(a), 52)};
}
// Out of range the conversion to an integer is undefined, which must not reach the next routine.
fpn_pair fpn_settle_hot(fpn_pair a) {
  float lo = fpn_settle_quick(a).lo;
  return (fpn_pair){a.hi, is_in_range(a.hi, LEAST_PLAIN_EXPONENT) ? lo : 0};
}
bool fpn_settle_surely_holds(fpn_pair a, fpn_pair result) {
  (void)result;
  return is_in_range(a.hi, LEAST_PLAIN_EXPONENT);
}
bool fpn_settle_holds(fpn_pair a, fpn_pair result) {
  return fpn_settle_surely_holds(a, result) | is_zero(a.hi);
}

// A plain pair that is too small for the hot routines becomes a box.
fpn_pair fpn_settle(fpn_pair a) {
  if (fpn_settle_surely_holds(a, a))
    return fpn_settle_quick(a);
  return !is_finite(a.hi) || is_zero(a.hi) ? a : fpn_compose(a, 0);
}

uint64_t fpn_pack(fpn_pair a) {
  if (fpn_pack_surely_holds(a, 0))
    return fpn_pack_quick(a);
  if (is_zero(a.hi))
    return join_words(float_bits(a.hi), 0);
  return fpn_box_bits(is_finite(a.hi) ? fpn_compose(a, 0) : a);
}

uint64_t fpn_pack_float_quick(float a) {
  return widened(a, BIAS_GAP, 0);
}
uint64_t fpn_pack_float_hot(float a) {
  return widened(a, is_zero(a) ? 0 : BIAS_GAP, 0);
}
bool fpn_pack_float_surely_holds(float a, uint64_t result) {
  (void)result;
  return is_in_range(a, -126);
}
bool fpn_pack_float_holds(float a, uint64_t result) {
  return fpn_pack_float_surely_holds(a, result) | is_zero(a);
}
uint64_t fpn_pack_float(float a) {
  return fpn_bits_from_float(a);
}

// Scaling in two steps reaches down to where lo runs out of digits anyway.
static int32_t fast_ulps_of(fpn_pair a) {
  float ulps = a.lo * inverse_unit_of(binade_of(a), 25) * 0x1p27f;
  return (int32_t)(is_in_range(a.hi, -100) ? ulps : 0);
}

// A subnormal hi gives a binary64 subnormal, and a non-finite one stays so.
static uint64_t any_widened(float hi, int32_t ulps) {
  uint32_t field = float_bits(hi) & B32_INFINITY;
  uint32_t bias = field == B32_INFINITY ? 2 * BIAS_GAP : BIAS_GAP;
  return widened(hi, field == 0 ? 0 : bias, ulps);
}

uint64_t fpn_pack_fast(fpn_pair a) {
  return any_widened(a.hi, fast_ulps_of(a));
}

uint64_t fpn_pack_float_fast(float a) {
  return any_widened(a, 0);
}

fpn_pair fpn_settle_fast(fpn_pair a) {
  float lo = (float)fast_ulps_of(a) * 0x1p-27f * unit_of(binade_of(a), 25);
  return (fpn_pair){a.hi, is_in_range(a.hi, -100) ? lo : 0};
}
