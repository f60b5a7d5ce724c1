// The one place where bits are rounded, and what its users share.
#ifndef FPN_ROUNDING_H
#define FPN_ROUNDING_H

#include "reduce/reduce.h"

#define SIGN_BIT (UINT64_C(1) << 63)
#define INFINITY_BITS (UINT64_C(0x7ff) << 52)
#define NAN_BITS (UINT64_C(0xfff) << 51)

// So that no struct crosses a call, and the bitcode needs no stack.
#define ALWAYS_INLINE static inline __attribute__((always_inline))

// With 2(M + 1) + 2 <= 53, a sum, quotient or root is too far from a tie for binary64's rounding to
// move it across (Figueroa), and a product is exact. With E <= 9, none of them underflows.
enum { NARROW_EXPONENT = 9 };
static inline bool is_narrow(fpn_format format) {
  return fpn_mantissa(format) <= FPN_SHORT_MANTISSA && fpn_exponent(format) <= NARROW_EXPONENT;
}

static inline uint64_t bits_of(double x) {
  uint64_t bits;
  __builtin_memcpy(&bits, &x, sizeof bits);
  return bits;
}

static inline double from_bits(uint64_t bits) {
  double x;
  __builtin_memcpy(&x, &bits, sizeof x);
  return x;
}

static inline uint64_t magnitude_of(double x) {
  return bits_of(x) & ~SIGN_BIT;
}

static inline int32_t top_word_of(double x) {
  return (int32_t)(magnitude_of(x) >> 32);
}

static inline double from_top_word(int32_t top) {
  return from_bits((uint64_t)top << 32);
}

static inline bool is_negative(double x) {
  return bits_of(x) & SIGN_BIT;
}

static inline int dropped_bits(fpn_format format) {
  return FPN_MAX_MANTISSA - fpn_mantissa(format);
}

// The top words that end fp_custom's range. At 11 bits nothing is flushed.
static inline int32_t first_normal(fpn_format format) {
  const int exponent = fpn_exponent(format);
  return exponent == FPN_MAX_EXPONENT ? 0 : (1025 - (1 << (exponent - 1))) << 20;
}

static inline int32_t first_overflow(fpn_format format) {
  return (1023 + (1 << (fpn_exponent(format) - 1))) << 20;
}

// A range of top words in which rounding needs no care: from the smallest normal value to one and a
// half times the start of the top binade. It keeps to IEEE's layout, which lies within the others,
// and ignores the mantissa, so that dynamic code has it in a few instructions.
static inline int32_t lowest_easy_top(fpn_format format) {
  return (1025 << 20) - (1 << 19 << fpn_exponent(format));
}

static inline int32_t highest_easy_top(fpn_format format) {
  return (1022 << 20) + (1 << 19) - 1 + (1 << 19 << fpn_exponent(format));
}

static inline bool is_easy(double x, fpn_format format) {
  return (uint32_t)(top_word_of(x) - lowest_easy_top(format)) <=
         (uint32_t)(highest_easy_top(format) - lowest_easy_top(format));
}

// A uniform fraction of 2^32. The multiplies are 32 bits wide because vector units have those.
static inline uint32_t noise_of(uint64_t ticket) {
  const uint32_t mixed = (uint32_t)(ticket ^ ticket >> 32) * 0x85ebca6bU;
  return (mixed ^ mixed >> 15) * 0xc2b2ae35U;
}

// Rounds the magnitude in `bits` to a multiple of 2^dropped, for dropped from 0 to 62.
static inline uint64_t round_bits(uint64_t bits, int dropped, bool negative,
                                  fpn_arithmetic rounding, uint64_t ticket) {
  const uint64_t unit = UINT64_C(1) << dropped, below = unit - 1, half = unit >> 1;
  switch (rounding) {
  case FPN_TOWARD_ZERO: return bits & ~below;
  case FPN_UPWARD: return (bits + (negative ? 0 : below)) & ~below;
  case FPN_DOWNWARD: return (bits + (negative ? below : 0)) & ~below;
  case FPN_TIES_AWAY: return (bits + half) & ~below;
  case FPN_TO_ODD: return (bits | ((bits & below) + below)) & ~below;
  case FPN_STOCHASTIC:
    return (bits + ((uint64_t)noise_of(ticket) << 31 >> (63 - dropped))) & ~below;
  // Ties up and ties down differ only at a tie, where one of the two is even.
  default: return (bits + half) & ~below & ((bits + (half - 1)) | ~(half << 1));
  }
}

static inline double hardware_result(fpn_operation operation, double a, double b, double c,
                                     fpn_arithmetic rounding) {
  // A sum that cancels is -0 when rounding down. Negating it twice gives just that.
  const bool down = rounding == FPN_DOWNWARD;
  switch (operation) {
  case FPN_ADD: return down ? -(-a - b) : a + b;
  case FPN_SUB: return down ? -(b - a) : a - b;
  case FPN_MUL: return a * b;
  case FPN_DIV: return a / b;
  case FPN_SQRT: return __builtin_sqrt(a);
  default: return down ? -__builtin_fma(-a, b, -c) : __builtin_fma(a, b, c);
  }
}

static inline bool sum_is_exact(double a, double b, double sum) {
  return sum - a == b && sum - b == a;
}

// For finite operands of a narrow format. A stochastic rounding ignores binary64's own error, which
// is at most 2^-29 of the format's unit.
static inline bool narrow_result_serves(fpn_operation operation, double a, double b, double c,
                                        double result, fpn_arithmetic rounding) {
  if (rounding == FPN_CUSTOM || rounding == FPN_STOCHASTIC)
    return true;
  const bool nearest = rounding == FPN_NEAREST || rounding == FPN_TIES_AWAY;
  switch (operation) {
  case FPN_ADD: return nearest || sum_is_exact(a, b, result);
  case FPN_SUB: return nearest || sum_is_exact(a, -b, result);
  case FPN_FMA: return sum_is_exact(a * b, c, result);
  default: return true;
  }
}

#endif
