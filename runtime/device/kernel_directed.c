#include "device/directed.h"

#include "reduce/exact.h"

#define ONE (UINT64_C(0x3ff) << 52)
#define QUIET_NAN (INFINITY_BITS | UINT64_C(1) << 51)

static bool is_nan(uint64_t x) {
  return (x & ~SIGN_BIT) > INFINITY_BITS;
}

static bool is_infinite(uint64_t x) {
  return (x & ~SIGN_BIT) == INFINITY_BITS;
}

static bool is_zero(uint64_t x) {
  return (x & ~SIGN_BIT) == 0;
}

ALWAYS_INLINE exact exact_of_bits(uint64_t x) {
  return exact_of(from_bits(x));
}

// The magnitude of x, which is not zero, as the bits of an IEEE format.
ALWAYS_INLINE uint64_t encoded(exact x, int mantissa, int bias, fpn_arithmetic rounding) {
  if (x.binade > bias) {
    const bool outward = rounding == (x.negative ? FPN_DOWNWARD : FPN_UPWARD);
    return ((uint64_t)(2 * bias + 1) << mantissa) - !outward;
  }
  if (x.binade < 1 - bias)
    x = aligned(x, 1 - bias);
  const int dropped = TOP_BIT - mantissa;
  // The leading one adds itself to the exponent field.
  return ((uint64_t)(x.binade + bias - 1) << mantissa) +
         (round_bits(x.high | (x.low != 0), dropped, x.negative, rounding, 0) >> dropped);
}

ALWAYS_INLINE uint64_t rounded(exact x, fpn_arithmetic rounding) {
  return encoded(x, 52, 1023, rounding) | (x.negative ? SIGN_BIT : 0);
}

static uint64_t cancelled(fpn_arithmetic rounding) {
  return rounding == FPN_DOWNWARD ? SIGN_BIT : 0;
}

// For a product that is zero, infinite or a NaN.
static uint64_t special_sum(uint64_t product, uint64_t c, fpn_arithmetic rounding) {
  if (is_nan(product) || is_nan(c))
    return QUIET_NAN;
  if ((product ^ c) == SIGN_BIT)
    return is_zero(c) ? cancelled(rounding) : QUIET_NAN;
  return is_zero(product) ? c : product;
}

__attribute__((noinline)) uint64_t fpn_directed_fma(uint64_t a, uint64_t b, uint64_t c,
                                                    fpn_arithmetic rounding) {
  const bool has_zero = is_zero(a) || is_zero(b), has_infinity = is_infinite(a) || is_infinite(b);
  if (is_nan(a) || is_nan(b) || (has_zero && has_infinity))
    return QUIET_NAN;
  if (has_zero || has_infinity)
    return special_sum(((a ^ b) & SIGN_BIT) | (has_zero ? 0 : INFINITY_BITS), c, rounding);
  if (is_nan(c) || is_infinite(c))
    return special_sum(0, c, rounding);
  exact x = exact_product(exact_of_bits(a), exact_of_bits(b));
  if (!is_zero(c))
    x = exact_sum(x, exact_of_bits(c));
  return x.high ? rounded(x, rounding) : cancelled(rounding);
}

uint64_t fpn_directed_add(uint64_t a, uint64_t b, fpn_arithmetic rounding) {
  return fpn_directed_fma(a, ONE, b, rounding);
}

// A zero of the product's sign changes nothing.
uint64_t fpn_directed_mul(uint64_t a, uint64_t b, fpn_arithmetic rounding) {
  return fpn_directed_fma(a, b, (a ^ b) & SIGN_BIT, rounding);
}

uint64_t fpn_directed_div(uint64_t a, uint64_t b, fpn_arithmetic rounding) {
  const bool vanishes = is_zero(a) || is_infinite(b), explodes = is_infinite(a) || is_zero(b);
  if (is_nan(a) || is_nan(b) || (vanishes && explodes))
    return QUIET_NAN;
  if (vanishes || explodes)
    return ((a ^ b) & SIGN_BIT) | (vanishes ? 0 : INFINITY_BITS);
  return rounded(exact_quotient(exact_of_bits(a), exact_of_bits(b)), rounding);
}

uint64_t fpn_directed_sqrt(uint64_t a, fpn_arithmetic rounding) {
  if (is_zero(a) || a == INFINITY_BITS)
    return a;
  return a > INFINITY_BITS ? QUIET_NAN : rounded(exact_root(exact_of_bits(a)), rounding);
}

static uint64_t from_magnitude(uint64_t magnitude, bool negative, fpn_arithmetic rounding) {
  const exact x = {magnitude >> 1, magnitude << 63, TOP_BIT + 1, negative};
  return magnitude ? rounded(normalized(x), rounding) : 0;
}

uint64_t fpn_directed_from_i64(int64_t a, fpn_arithmetic rounding) {
  return from_magnitude(a < 0 ? -(uint64_t)a : (uint64_t)a, a < 0, rounding);
}

uint64_t fpn_directed_from_u64(uint64_t a, fpn_arithmetic rounding) {
  return from_magnitude(a, false, rounding);
}

uint32_t fpn_directed_to_float(uint64_t a, fpn_arithmetic rounding) {
  const uint32_t sign = (uint32_t)(a >> 63) << 31, infinity = UINT32_C(0xff) << 23;
  if (is_zero(a))
    return sign;
  if (is_nan(a) || is_infinite(a))
    return sign | infinity | (uint32_t)is_nan(a) << 22;
  return sign | (uint32_t)encoded(exact_of_bits(a), 23, 127, rounding);
}
