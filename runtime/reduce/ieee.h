// What the two ways of rounding to an :ieee format share.
#ifndef FPN_IEEE_H
#define FPN_IEEE_H

#include "reduce/rounding.h"

static inline double with_sign(uint64_t magnitude, bool negative) {
  return from_bits(magnitude | (negative ? SIGN_BIT : 0));
}

static inline bool has_negative_zero(fpn_format format) {
  return fpn_specials_of(format) != FPN_NAN_AS_ZERO;
}

// The magnitude that stands for an infinity, or NAN_BITS.
static inline uint64_t infinity_bits(fpn_format format) {
  const fpn_specials specials = fpn_specials_of(format);
  if (format & FPN_SATURATING || specials == FPN_FINITE_ONLY)
    return fpn_largest_bits(format);
  return specials == FPN_INFINITY_AND_NAN ? INFINITY_BITS : NAN_BITS;
}

// The NaN that an overflow makes has no sign.
static inline double infinity(bool negative, fpn_format format) {
  return with_sign(infinity_bits(format), negative && infinity_bits(format) != NAN_BITS);
}

// Whether a magnitude is never rounded up to the next binade.
static inline bool stays_finite(bool negative, fpn_arithmetic rounding) {
  return rounding == FPN_TOWARD_ZERO || rounding == FPN_TO_ODD ||
         rounding == (negative ? FPN_UPWARD : FPN_DOWNWARD);
}

static inline double overflow(bool negative, fpn_format format) {
  return stays_finite(negative, fpn_arithmetic_of(format))
             ? with_sign(fpn_largest_bits(format), negative)
             : infinity(negative, format);
}

// Whether the hardware's finite result rounds as the exact one does, even if it is a tie.
ALWAYS_INLINE bool is_beyond_doubt(fpn_operation operation, double a, double b, double c,
                                   double result, fpn_format format) {
  if (is_narrow(format))
    return narrow_result_serves(operation, a, b, c, result, fpn_arithmetic_of(format));
  return (operation == FPN_ADD || operation == FPN_SUB) &&
         sum_is_exact(a, operation == FPN_ADD ? b : -b, result);
}

#endif
