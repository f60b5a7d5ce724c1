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
