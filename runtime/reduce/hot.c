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

// Veltkamp's splitting, which rounds to nearest even.
// In this order of operations -0 stays -0.
double fpn_hot_split(double x, double splitter) {
  const double scaled = x * splitter;
  return scaled - (scaled - x);
}

// With s bits to drop, 2^s x - x rounds to a multiple of the format's unit, as 2^s x is one, and so
// their difference is x rounded. Within 2^-s above a power of two it rounds to half units, but for a
// short mantissa both give that power. The first result is +0 for either zero, so -0 stays -0.
double fpn_hot_split_fused(double x, double splitter) {
  const double scale = splitter - 1;
  return __builtin_fma(x, scale, -__builtin_fma(x, scale, -x));
}

double fpn_hot_split_soon(double x, double splitter) {
  return x * (splitter - 1) - __builtin_fma(x, splitter - 2, 0);
}

// At M = 0 splitting would break ties by the significand, not the exponent. With one bit dropped, which
// Veltkamp's theorem leaves out, an odd x makes both differences ties, and so multiples of four.
bool fpn_hot_can_split(fpn_format format) {
  return fpn_mantissa(format) != 0;
}

// 2^dropped + 1, or 1 if nothing is dropped.
double fpn_hot_splitter(fpn_format format) {
  const uint64_t one = UINT64_C(1) << fpn_mantissa(format);
  return from_bits((uint64_t)(1023 + dropped_bits(format)) << 52 | one % (UINT64_C(1) << 52));
}

// Whether it is a narrow :ieee format with this rounding, in three operations: the sum carries out of
// a size that is too large. It also turns away the FNUZ formats, which have no -0, and FP6 and FP4,
// whose few binades would send most regions to the cold path.
// Splitting takes every exponent size: to nearest, what binary64 flushes is zero in the format too.
static bool is_easy_ieee(fpn_format format, fpn_arithmetic rounding, bool splitting) {
  const int widest_exponent = splitting ? FPN_MAX_EXPONENT : NARROW_EXPONENT;
  const fpn_format carries = FPN_CUSTOM_FORMAT(16, 64);
  const fpn_format room = carries - FPN_CUSTOM_FORMAT(widest_exponent + 1, FPN_SHORT_MANTISSA + 1);
  const fpn_format tested = carries | FPN_ARITHMETIC_FIELD | FPN_FORMAT(0, 0, 0, FPN_NAN_AS_ZERO);
  return ((format + room) & tested) == FPN_FORMAT(0, 0, rounding, 0);
}

// All ones for a format that has no hot path, and else 0. Dynamic code computes this wherever it reads
// its format, so it has no branch. At M = 0 the last bit kept is the exponent's, where IEEE's ties look
// at the significand.
static int32_t lacks_hot_path(fpn_format format, fpn_arithmetic rounding, bool splitting) {
  const int is_custom = fpn_arithmetic_of(format) == FPN_CUSTOM,
            is_ieee = is_easy_ieee(format, rounding, splitting);
  const int has_bits = (fpn_mantissa(format) > 0) | (splitting ? 0 : is_custom);
  return ((is_custom | is_ieee) & has_bits) - 1;
}

int32_t fpn_hot_floor(fpn_format format, fpn_arithmetic rounding, bool splitting) {
  // At 11 bits fp_custom rounds binary64's subnormals like any other bit pattern.
  const bool needs_none = !splitting && fpn_exponent(format) == FPN_MAX_EXPONENT;
  // From 2^-950 up, a product that underflows inside an fma is too small to make a tie.
  const int32_t limit = (1023 - 950) << 20,
                smallest = lowest_easy_top(format) > limit ? lowest_easy_top(format) : limit;
  return (needs_none ? 0 : smallest) | lacks_hot_path(format, rounding, splitting);
}

int32_t fpn_hot_ceiling(fpn_format format, fpn_arithmetic rounding, bool splitting) {
  const int32_t largest = highest_easy_top(format);
  const int32_t limit = splitting ? ((2046 - FPN_MAX_MANTISSA) << 20) - 1 : INT32_MAX;
  return (largest < limit ? largest : limit) | lacks_hot_path(format, rounding, splitting);
}
