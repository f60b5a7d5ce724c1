#include "toolchain/numbers.h"

#include "reduce/rounding.h"

#include <float.h>
#include <math.h>

format_limits limits_of(fpn_format format) {
  const double epsilon = ldexp(1, -fpn_mantissa(format));
  const double normal = from_bits(fpn_smallest_normal_bits(format));
  const bool full_range = fpn_exponent(format) == FPN_MAX_EXPONENT;
  if (fpn_is_float_float(format))
    return (format_limits){epsilon, full_range ? DBL_MAX : FLT_MAX, normal, normal};
  // fp_custom clamps nothing at binary64's own exponent width.
  const bool subnormals = fpn_is_ieee(format) || full_range;
  return (format_limits){epsilon, from_bits(fpn_largest_bits(format)), normal,
                         subnormals ? normal * epsilon : normal};
}

static fpn_format repeatable(fpn_format format) {
  if (fpn_is_float_float(format))
    return fpn_with_arithmetic(format, FPN_CUSTOM);
  const bool stochastic = fpn_arithmetic_of(format) == FPN_STOCHASTIC;
  return stochastic ? fpn_with_arithmetic(format, FPN_NEAREST) : format;
}

double rounded_to(fpn_format format, double x) {
  format = repeatable(format);
  return fpn_is_ieee(format) ? fpn_ieee_round(x, format, 0) : fpn_custom_reduce(x, format);
}

double computed_in(fpn_format format, fpn_operation operation, double a, double b) {
  static double (*const ieee[])(double, double, double, fpn_format, uint64_t) = {
#define X(operation, name, operands) [operation] = fpn_ieee_##name,
      FPN_OPERATIONS(X)
#undef X
  };
  format = repeatable(format);
  a = rounded_to(format, a);
  b = rounded_to(format, b);
  if (fpn_is_ieee(format))
    return ieee[operation](a, b, 0, format, 0);
  return rounded_to(format, hardware_result(operation, a, b, 0, FPN_CUSTOM));
}
