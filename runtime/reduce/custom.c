// fp_custom's reduction: test the range, then round the bit pattern to nearest even.
#include "reduce/rounding.h"

// The top word decides the range, which keeps the tests at 32 bits for GPUs and SSE2.
static int32_t top_word(uint64_t magnitude) {
  return (int32_t)(magnitude >> 32);
}

static int32_t first_overflow(fpn_format format) {
  return (1023 + (1 << (fpn_exponent(format) - 1))) << 20;
}

static int32_t first_normal(fpn_format format) {
  const int exponent = fpn_exponent(format);
  return exponent == FPN_MAX_EXPONENT ? 0 : (1025 - (1 << (exponent - 1))) << 20;
}

double fpn_custom_reduce(double x, fpn_format format) {
  const int32_t top = top_word(magnitude_of(x));
  const uint64_t sign = bits_of(x) & SIGN_BIT;
  uint64_t bits = round_bits(bits_of(x), dropped_bits(format), false, FPN_CUSTOM, 0);
  bits = top < first_normal(format) ? sign : bits;
  bits = top >= first_overflow(format) ? sign | INFINITY_BITS : bits;
  return from_bits(top >= top_word(INFINITY_BITS) ? bits_of(x) : bits);
}

double fpn_custom_reduce_again(double x, fpn_format format) {
  const bool overflows = magnitude_of(x) == (uint64_t)first_overflow(format) << 32;
  return from_bits(bits_of(x) | (overflows ? INFINITY_BITS : 0));
}
