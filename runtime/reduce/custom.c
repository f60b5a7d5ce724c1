// fp_custom's reduction: test the range, then round the bit pattern to nearest even.
#include "reduce/rounding.h"

// The top word decides the range. Comparing values instead suits vector units, but raises the
// invalid flag for a NaN and would take a GPU's slow pipe.
static bool reaches(double x, int32_t top_word, bool by_value) {
  if (by_value)
    return __builtin_fabs(x) >= from_bits((uint64_t)top_word << 32);
  return (int32_t)(magnitude_of(x) >> 32) >= top_word;
}

static bool is_nan(double x, bool by_value) {
  return by_value ? __builtin_isnan(x) : magnitude_of(x) > INFINITY_BITS;
}

static int32_t first_overflow(fpn_format format) {
  return (1023 + (1 << (fpn_exponent(format) - 1))) << 20;
}

static int32_t first_normal(fpn_format format) {
  const int exponent = fpn_exponent(format);
  return exponent == FPN_MAX_EXPONENT ? 0 : (1025 - (1 << (exponent - 1))) << 20;
}

double fpn_custom_reduce_first(double x, fpn_format format, bool by_value) {
  const uint64_t rounded = round_bits(bits_of(x), dropped_bits(format), false, FPN_CUSTOM, 0);
  const uint64_t kept = reaches(x, first_normal(format), by_value) ? rounded : 0;
  const uint64_t bits = reaches(x, first_overflow(format), by_value) ? INFINITY_BITS : kept;
  return is_nan(x, by_value) ? x : from_bits(bits | (bits_of(x) & SIGN_BIT));
}

// The one finite value that can overflow here is a power of two, so this makes it infinite. It changes
// no infinity or NaN.
double fpn_custom_reduce_again(double x, fpn_format format, bool by_value) {
  return from_bits(bits_of(x) | (reaches(x, first_overflow(format), by_value) ? INFINITY_BITS : 0));
}
