// The common case of every format: a value in the normal range needs only its mantissa rounded.
#include "reduce/rounding.h"

double fpn_hot_operate(fpn_operation operation, double a, double b, double c,
                       fpn_arithmetic rounding) {
  return hardware_result(operation, a, b, c, rounding);
}

double fpn_hot_round(double x, fpn_format format, fpn_arithmetic rounding, uint64_t ticket) {
  return from_bits(round_bits(bits_of(x), dropped_bits(format), is_negative(x), rounding, ticket));
}

bool fpn_hot_result_serves(fpn_operation operation, double a, double b, double c, double result,
                           fpn_format format, fpn_arithmetic rounding) {
  if (narrow_result_serves(operation, a, b, c, result, rounding))
    return true;
  return fpn_arithmetic_of(format) == FPN_CUSTOM;
}

int32_t fpn_hot_floor(fpn_format format) {
  // At 11 bits fp_custom rounds binary64's subnormals like any other bit pattern.
  return fpn_exponent(format) == FPN_MAX_EXPONENT
             ? 0
             : (int32_t)(fpn_smallest_normal_bits(format) >> 48);
}

// At M = 0 the last bit kept is the exponent's, where IEEE's ties look at the significand.
static bool ieee_has_hot_path(fpn_format format, fpn_arithmetic rounding) {
  return fpn_arithmetic_of(format) == rounding && is_narrow(format) && fpn_mantissa(format) > 0 &&
         fpn_specials_of(format) != FPN_NAN_AS_ZERO;
}

int32_t fpn_hot_ceiling(fpn_format format, fpn_arithmetic rounding) {
  if (format == FPN_FP64)
    return INT16_MAX;
  if (fpn_arithmetic_of(format) != FPN_CUSTOM && !ieee_has_hot_path(format, rounding))
    return -1;
  return (int32_t)(fpn_largest_bits(format) >> 48) - 1;
}
