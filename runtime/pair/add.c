// Sums. Underflow cannot hurt them, since the error of a sum is a multiple of its operands' last
// bits; only a float operand can bring bits below 2^-126 that count.
#include "pair/kernels.h"
#include "pair/wide.h"

fpn_pair fpn_add_hot(fpn_pair a, fpn_pair b) {
  return pair_sum(a, b);
}
fpn_pair fpn_add_fast(fpn_pair a, fpn_pair b) {
  return loose_sum(a, b);
}

OUT_OF_LINE fpn_pair fpn_add(fpn_pair a, fpn_pair b) {
  if (!is_finite(a.hi + b.hi))
    return fpn_wide_add(a, b);
  fpn_pair result = pair_sum(a, b);
  return is_finite(result.hi) ? result : fpn_wide_add(a, b);
}

// One operation more than loose_sum, whose three error terms together can outgrow a float and
// spoil an integer sum above 2^47. Here b.lo joins lo only after hi has taken its share.
fpn_pair fpn_add_like_hot(fpn_pair a, fpn_pair b) {
  float sum = a.hi + b.hi;
  float excess = sum_excess(a.hi, b.hi, sum) - a.lo;
  float hi = sum - (excess - b.lo);
  return (fpn_pair){hi, ((sum - hi) - excess) + b.lo};
}
fpn_pair fpn_add_like_fast(fpn_pair a, fpn_pair b) {
  return loose_sum(a, b);
}
fpn_pair fpn_add_like(fpn_pair a, fpn_pair b) {
  return fpn_add(a, b);
}

fpn_pair fpn_add_float_hot(fpn_pair a, float b) {
  return sum_with_float(a, b);
}
bool fpn_add_float_holds(fpn_pair a, float b, fpn_pair result) {
  (void)a, (void)result;
  return is_whole_or_zero(b);
}
fpn_pair fpn_add_float(fpn_pair a, float b) {
  return fpn_add(a, fpn_from_float(b));
}

fpn_pair fpn_add_floats_hot(float a, float b) {
  return float_sum(a, b);
}
// TwoSum can overflow on the way to a finite sum, which would show in lo alone.
bool fpn_add_floats_holds(float a, float b, fpn_pair result) {
  return is_whole_or_zero(a) & is_whole_or_zero(b) & is_finite(result.lo);
}
fpn_pair fpn_add_floats(float a, float b) {
  return fpn_add_float(fpn_from_float(a), b);
}
