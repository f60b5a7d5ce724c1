// The :ieee formats: the exact result, rounded once, with gradual underflow.
#include "reduce/ieee.h"
#include "reduce/exact.h"

static double zero(bool negative, fpn_format format) {
  return with_sign(0, negative && has_negative_zero(format));
}

// The value is that of an `exact` with these members, and is not zero.
static __attribute__((noinline)) double round_exact(uint64_t high, uint64_t low, int binade,
                                                    bool negative, fpn_format format,
                                                    uint64_t ticket) {
  if (binade > fpn_highest_binade(format))
    return overflow(negative, format);
  exact x = {high, low, binade, negative};
  if (binade < fpn_lowest_binade(format))
    x = aligned(x, fpn_lowest_binade(format));

  const fpn_arithmetic rounding = fpn_arithmetic_of(format);
  if (rounding == FPN_STOCHASTIC)
    x.high += x.low >> 32 > noise_of(~ticket);
  else
    x.high |= x.low != 0;
  const uint64_t rounded =
      round_bits(x.high, TOP_BIT - fpn_mantissa(format), negative, rounding, ticket);
  if (rounded == 0)
    return zero(negative, format);

  // The leading one adds itself to the exponent field. Binary64's own subnormals have none.
  const uint64_t significand = rounded >> (TOP_BIT - 52);
  const int gap = __builtin_clzll(significand) - 11;
  const int left = gap > 0 && x.binade > -1022 ? gap : 0;
  const uint64_t bits = ((uint64_t)(x.binade - left + 1022) << 52) + (significand << left);
  return bits > fpn_largest_bits(format) ? overflow(negative, format) : with_sign(bits, negative);
}

static __attribute__((noinline)) double round_any(double x, fpn_format format, uint64_t ticket) {
  if (magnitude_of(x) > INFINITY_BITS)
    return x;
  if (magnitude_of(x) == INFINITY_BITS)
    return infinity(is_negative(x), format);
  if (magnitude_of(x) == 0)
    return zero(is_negative(x), format);
  const exact value = exact_of(x);
  return round_exact(value.high, 0, value.binade, value.negative, format, ticket);
}

__attribute__((noinline, hot)) double fpn_ieee_round(double x, fpn_format format, uint64_t ticket) {
  if (!is_easy(x, format) || fpn_mantissa(format) == 0)
    return round_any(x, format, ticket);
  return from_bits(round_bits(bits_of(x), dropped_bits(format), is_negative(x),
                              fpn_arithmetic_of(format), ticket));
}

static bool is_stochastic(fpn_format format) {
  return fpn_arithmetic_of(format) == FPN_STOCHASTIC;
}

double fpn_ieee_operand(double x, fpn_format format) {
  return is_stochastic(format) ? x : fpn_ieee_round(x, format, 0);
}

// A negated result skips this routine, so a zero keeps its sign here too, even in an FNUZ format.
double fpn_ieee_compared(double x, fpn_format format) {
  if (magnitude_of(x) == 0)
    return x;
  return fpn_ieee_round(
      x, is_stochastic(format) ? fpn_with_arithmetic(format, FPN_NEAREST) : format, 0);
}

static bool is_ordinary(double x) {
  return magnitude_of(x) - 1 < INFINITY_BITS - 1;
}

// Whether the hardware's result rounds as the exact one does. It does if it lies strictly between
// two values or ties of the format, since rounding keeps order.
ALWAYS_INLINE bool result_serves(fpn_operation operation, double a, double b, double c,
                                 double result, fpn_format format) {
  if (magnitude_of(result) >> 52 == 0 || magnitude_of(result) >= INFINITY_BITS)
    return false;
  const uint64_t below_half = ((UINT64_C(1) << dropped_bits(format)) - 1) >> 1;
  if (!is_stochastic(format) && bits_of(result) & below_half)
    return true;
  return is_beyond_doubt(operation, a, b, c, result, format);
}

static __attribute__((noinline)) double round_operation(fpn_operation operation, double a, double b,
                                                        double c, double result, fpn_format format,
                                                        uint64_t ticket) {
  // From here every operation is a function of a and b, to which c is added.
  if (operation == FPN_ADD || operation == FPN_SUB)
    c = operation == FPN_ADD ? b : -b;
  else if (operation != FPN_FMA)
    c = 0;
  if (operation == FPN_ADD || operation == FPN_SUB || operation == FPN_SQRT)
    b = 1;
  const bool hardware_is_exact = !is_ordinary(a) || !is_ordinary(b) ||
                                 magnitude_of(c) >= INFINITY_BITS ||
                                 (operation == FPN_SQRT && is_negative(a));
  if (hardware_is_exact)
    return fpn_ieee_round(result, format, ticket);

  exact x = exact_of(a);
  if (operation == FPN_SQRT)
    x = exact_root(x);
  else
    x = operation == FPN_DIV ? exact_quotient(x, exact_of(b)) : exact_product(x, exact_of(b));
  if (is_ordinary(c))
    x = exact_sum(x, exact_of(c));
  if (x.high == 0)
    return zero(fpn_arithmetic_of(format) == FPN_DOWNWARD, format);
  return round_exact(x.high, x.low, x.binade, x.negative, format, ticket);
}

ALWAYS_INLINE double operate(fpn_operation operation, int operands, double a, double b, double c,
                             fpn_format format, uint64_t ticket) {
  if (is_stochastic(format)) {
    a = fpn_ieee_round(a, format, ticket + FPN_TICKET_ASIDE);
    b = operands > 1 ? fpn_ieee_round(b, format, ticket + 2 * FPN_TICKET_ASIDE) : b;
    c = operands > 2 ? fpn_ieee_round(c, format, ticket + 3 * FPN_TICKET_ASIDE) : c;
  }
  // Negation can give an operand a -0 that its format lacks.
  if (operation == FPN_DIV && magnitude_of(b) == 0)
    b = zero(is_negative(b), format);
  const double result = hardware_result(operation, a, b, c, fpn_arithmetic_of(format));
  return result_serves(operation, a, b, c, result, format)
             ? fpn_ieee_round(result, format, ticket)
             : round_operation(operation, a, b, c, result, format, ticket);
}

// One entry each, so that only a program that calls fma needs the C library's.
#define X(operation, name, operands)                                                         \
  double fpn_ieee_##name(double a, double b, double c, fpn_format format, uint64_t ticket) { \
    return operate(operation, operands, a, b, c, format, ticket);                            \
  }
FPN_OPERATIONS(X)
#undef X

__attribute__((hot)) double fpn_ieee_step(double a, double b, unsigned task, fpn_format format,
                                          uint64_t ticket) {
  switch (task) {
  case FPN_ROUND: return fpn_ieee_round(a, format, ticket);
  case FPN_COMPARED: return fpn_ieee_compared(a, format);
  case FPN_OPERAND: return fpn_ieee_operand(a, format);
  default: {
    // In this form the compiler sees that it needs no fma.
    const fpn_operation operation = task < FPN_SQRT ? (fpn_operation)task : FPN_SQRT;
    return operate(operation, operation == FPN_SQRT ? 1 : 2, a, b, a, format, ticket);
  }
  }
}
