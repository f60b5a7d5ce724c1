// Rounding of any value without a branch, in binary64 arithmetic, which suits vector units.
#include "reduce/ieee.h"

// The pass copies each call, and folds it for constants. Were these inlined first, the compiler would
// multiply their branches out, and the copy would be several times as long.
#define STAGE static __attribute__((noinline))

STAGE bool both(bool a, bool b) {
  return a && b;
}

STAGE bool either(bool a, bool b) {
  return a || b;
}

STAGE double choose(bool condition, double a, double b) {
  return condition ? a : b;
}

// Multiplying makes the zero or the infinity with its sign, and keeps a NaN.
double fpn_floating_custom(double x, double rounded, fpn_format format) {
  const double size = __builtin_fabs(x);
  const bool is_large = size >= from_top_word(first_overflow(format));
  const bool is_within = size >= from_top_word(first_normal(format)) && !is_large;
  return from_bits((is_within ? bits_of(rounded) : 0) |
                   bits_of(x * (is_large ? __builtin_inf() : 0)));
}

double fpn_floating_custom_unlimited(double x, double rounded) {
  return __builtin_isnan(x) ? x : rounded;
}

double fpn_floating_custom_again(double x, fpn_format format) {
  const bool is_large = __builtin_fabs(x) >= from_top_word(first_overflow(format));
  return from_bits(bits_of(x) | (is_large ? INFINITY_BITS : 0));
}

static double power_of_two(int exponent) {
  return from_bits((uint64_t)(1023 + exponent) << 52);
}

// Above this, the shifter would overflow.
enum { HIGHEST_BINADE = 1022 - FPN_MAX_MANTISSA };

static bool sees_sign_of_zero(unsigned task, fpn_format format) {
  return (task == FPN_DIV || task == FPN_COMPARED) && !has_negative_zero(format);
}

// The hardware gives a sum that cancels, and a quotient by -0, the sign that IEEE's nearest would.
STAGE bool has_doubtful_sign(unsigned task, double b, double result, fpn_format format) {
  if (task == FPN_ADD || task == FPN_SUB || task == FPN_FMA)
    return both(fpn_arithmetic_of(format) == FPN_DOWNWARD, result == 0);
  return both(sees_sign_of_zero(task, format), b == 0);
}

STAGE bool is_too_large(double x, fpn_format format) {
  const double size = __builtin_fabs(x);
  return both(fpn_exponent(format) == FPN_MAX_EXPONENT,
              both(size >= power_of_two(HIGHEST_BINADE), size != __builtin_inf()));
}

// Whether it may be a value or a tie of the format. Between those, it rounds as the exact result does.
STAGE bool is_in_doubt(double result, fpn_format format) {
  const uint64_t unit = UINT64_C(1) << dropped_bits(format);
  const double size = __builtin_fabs(result);
  const bool is_subnormal = both(size > 0, size < from_bits(fpn_smallest_normal_bits(format)));
  const bool may_be_tie = either(bits_of(result) & unit >> 1, is_subnormal);
  return both(!(bits_of(result) & (unit - 1) >> 1),
              either(fpn_arithmetic_of(format) != FPN_NEAREST, may_be_tie));
}

// A factor with no more bits than the format drops leaves room for all of the other's.
STAGE bool product_is_exact(double a, double b, double product, fpn_format format) {
  const uint64_t low = (UINT64_C(2) << fpn_mantissa(format)) - 1;
  const double size = __builtin_fabs(product);
  const bool has_room =
      both(dropped_bits(format) > 0, either(!(bits_of(a) & low), !(bits_of(b) & low)));
  return both(has_room, both(size >= 0x1p-1021, size < 0x1p1023));
}

STAGE bool is_known_to_serve(fpn_operation operation, double a, double b, double c, double result,
                             fpn_format format) {
  const bool stayed_infinite = both(is_narrow(format), !(__builtin_fabs(result) < __builtin_inf()));
  const bool is_exact = both(operation == FPN_MUL, product_is_exact(a, b, result, format));
  return either(is_beyond_doubt(operation, a, b, c, result, format),
                either(stayed_infinite, is_exact));
}

bool fpn_floating_ieee_serves(unsigned task, double a, double b, double c, double result,
                              fpn_format format) {
  const bool rounds_alike =
      task >= FPN_OPERATION_COUNT ||
      either(is_known_to_serve(task, a, b, c, result, format), !is_in_doubt(result, format));
  return both(rounds_alike,
              !either(has_doubtful_sign(task, b, result, format), is_too_large(result, format)));
}

bool fpn_floating_ieee_always_serves(unsigned task, fpn_format format) {
  return fpn_arithmetic_of(format) == FPN_NEAREST && is_narrow(format) &&
         !sees_sign_of_zero(task, format);
}

STAGE bool is_easy_or_zero(double x, fpn_format format) {
  const double size = __builtin_fabs(x);
  const bool keeps_zero =
      fpn_arithmetic_of(format) != FPN_DOWNWARD && has_negative_zero(format) &&
      (fpn_exponent(format) <= NARROW_EXPONENT || fpn_arithmetic_of(format) == FPN_NEAREST);
  return either(both(size >= from_top_word(lowest_easy_top(format)),
                     size <= from_top_word(highest_easy_top(format))),
                size <= (keeps_zero ? 0 : -1));
}

// As is_in_doubt, within the normal range and in one comparison.
STAGE bool is_tie_or_value(double result, fpn_format format) {
  const uint64_t unit = UINT64_C(1) << dropped_bits(format);
  const uint64_t half = fpn_arithmetic_of(format) == FPN_NEAREST ? unit >> 1 : 0;
  return (bits_of(result) & ((unit - 1) >> 1 | half)) == half;
}

bool fpn_floating_ieee_bits_serve(unsigned task, double a, double b, double result,
                                  fpn_format format) {
  const bool adds = task <= FPN_SUB;
  const double addend = from_bits(bits_of(b) ^ (task == FPN_SUB ? SIGN_BIT : 0));
  const bool is_safe = either(task >= FPN_OPERATION_COUNT, both(!adds, is_narrow(format)));
  const bool rounds_alike = either(either(is_safe, !is_tie_or_value(result, format)),
                                   both(adds, sum_is_exact(a, addend, result)));
  return both(rounds_alike, is_easy_or_zero(result, format));
}

bool fpn_floating_ieee_rounds_bits(fpn_format format) {
  return fpn_arithmetic_of(format) != FPN_STOCHASTIC && fpn_mantissa(format) > 0;
}

// The start of x's binade, where that of the smallest normal value also holds the subnormals.
STAGE double binade_of(double x, fpn_format format) {
  const double lowest = from_bits(fpn_smallest_normal_bits(format)),
               own = from_bits(bits_of(x) & INFINITY_BITS), binade = own > lowest ? own : lowest;
  return binade < power_of_two(HIGHEST_BINADE) ? binade : power_of_two(HIGHEST_BINADE);
}

// A number whose last bit is the format's unit at x, so that adding it rounds to nearest even.
STAGE double shifter_for(double x, fpn_format format) {
  const bool fits = both(dropped_bits(format) == 0,
                         __builtin_fabs(x) >= from_bits(fpn_smallest_normal_bits(format)));
  return choose(fits, 0, binade_of(x, format) * power_of_two(dropped_bits(format)));
}

double fpn_floating_ieee_nearest(double x, fpn_format format) {
  return __builtin_fabs(x) + shifter_for(x, format) - shifter_for(x, format);
}

STAGE bool is_cut_off(double x, fpn_format format) {
  const fpn_arithmetic rounding = fpn_arithmetic_of(format);
  return either(both(stays_finite(true, rounding), is_negative(x)),
                both(stays_finite(false, rounding), !is_negative(x)));
}

double fpn_floating_ieee_directed(double x, double nearest, fpn_format format) {
  const fpn_arithmetic rounding = fpn_arithmetic_of(format);
  const double size = __builtin_fabs(x),
               unit = binade_of(x, format) * power_of_two(-fpn_mantissa(format));
  const double down = nearest - choose(nearest > size, unit, 0), rest = size - down;
  const bool is_even = !(bits_of(down + shifter_for(x, format)) & 1);
  const bool may_rise = either(!is_cut_off(x, format), both(rounding == FPN_TO_ODD, is_even));
  const bool is_enough = either(rounding != FPN_TIES_AWAY, rest + rest >= unit);
  const double rounded = down + choose(both(both(may_rise, is_enough), rest > 0), unit, 0);
  const double largest = from_bits(fpn_largest_bits(format));
  return choose(both(both(is_cut_off(x, format), size < __builtin_inf()), rounded > largest),
                largest, rounded);
}

double fpn_floating_ieee_finish(double x, double rounded, fpn_format format) {
  const bool overflows = rounded > from_bits(fpn_largest_bits(format));
  const bool loses_sign = either(both(infinity_bits(format) == NAN_BITS, overflows),
                                 both(!has_negative_zero(format), rounded == 0));
  const double sign = choose(loses_sign, 0, from_bits(bits_of(x) & SIGN_BIT));
  return from_bits(bits_of(choose(overflows, from_bits(infinity_bits(format)), rounded)) |
                   bits_of(sign));
}
