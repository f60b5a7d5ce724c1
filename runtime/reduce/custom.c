// fp_custom's reduction in integers: test the range, then round the bit pattern to nearest even.
#include "reduce/rounding.h"

double fpn_custom_reduce(double x, fpn_format format) {
  const uint64_t rounded = round_bits(bits_of(x), dropped_bits(format), false, FPN_CUSTOM, 0);
  const uint64_t kept = top_word_of(x) >= first_normal(format) ? rounded : 0;
  const uint64_t bits = top_word_of(x) >= first_overflow(format) ? INFINITY_BITS : kept;
  return magnitude_of(x) > INFINITY_BITS ? x : from_bits(bits | (bits_of(x) & SIGN_BIT));
}

// The one finite value that can overflow here is a power of two, so this makes it infinite. It changes
// no infinity or NaN.
double fpn_custom_reduce_again(double x, fpn_format format) {
  return from_bits(bits_of(x) | (top_word_of(x) >= first_overflow(format) ? INFINITY_BITS : 0));
}

bool fpn_is_finite(double x) {
  return top_word_of(x) < (int32_t)(INFINITY_BITS >> 32);
}

bool fpn_custom_flushes(double x, fpn_format format) {
  return top_word_of(x) < first_normal(format);
}

bool fpn_custom_is_small(double x, fpn_format format) {
  return top_word_of(x) <= highest_easy_top(format);
}
