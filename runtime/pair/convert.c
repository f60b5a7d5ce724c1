// Between pairs and floats or 32-bit integers.
#include "pair/kernels.h"
#include "pair/wide.h"

fpn_pair fpn_from_float_hot(float a) {
  return pair_of(a);
}
bool fpn_from_float_holds(float a, fpn_pair result) {
  (void)result;
  return is_whole_or_zero(a);
}
fpn_pair fpn_from_float(float a) {
  return is_finite(a) && is_whole_or_zero(a) ? pair_of(a) : fpn_box(fpn_bits_from_float(a));
}

// The top 24 bits and the last 8 are each exact as floats.
fpn_pair fpn_from_i32_hot(int32_t a) {
  return quick_sum((float)(a & ~0xff), (float)(a & 0xff));
}
fpn_pair fpn_from_u32_hot(uint32_t a) {
  return quick_sum((float)(a & ~0xffU), (float)(a & 0xff));
}
fpn_pair fpn_from_i32(int32_t a) {
  return fpn_from_i32_hot(a);
}
fpn_pair fpn_from_u32(uint32_t a) {
  return fpn_from_u32_hot(a);
}

// hi alone may have broken a tie the other way. The detour through +0 keeps the sign of a zero.
float fpn_to_float_hot(fpn_pair a) {
  return a.hi - (0.0f - a.lo);
}
bool fpn_to_float_holds(fpn_pair a, float result) {
  (void)result;
  return is_finite(a.hi);
}
float fpn_to_float(fpn_pair a) {
  return is_finite(a.hi) ? fpn_to_float_hot(a) : fpn_bits_to_float(fpn_box_bits(a));
}

// Truncates the halves, then steps toward zero if what they lost together points that way.
static uint32_t truncated(fpn_pair a) {
  int32_t high = (int32_t)a.hi, low = (int32_t)a.lo;
  float lost = (a.hi - (float)high) + (a.lo - (float)low);
  uint32_t step = (uint32_t)(high >> 31) | 1;
  return (uint32_t)high + (uint32_t)low - (lost * a.hi < 0 ? step : 0);
}

int32_t fpn_to_i32_hot(fpn_pair a) {
  return (int32_t)truncated(a);
}
bool fpn_to_i32_holds(fpn_pair a, int32_t result) {
  (void)result;
  return magnitude(a.hi) < 0x1p31f;
}
int32_t fpn_to_i32(fpn_pair a) {
  return (int32_t)fpn_bits_to_i64(fpn_pack(a));
}

// The largest integers have a hi of 2^31, which does not convert: take 128 off it for the while.
int32_t fpn_to_i32_fast(fpn_pair a) {
  bool at_top = a.hi >= 0x1p31f;
  a.hi = at_top ? 0x1p31f - 128 : a.hi;
  return (int32_t)(truncated(a) + (at_top ? 128 : 0));
}
