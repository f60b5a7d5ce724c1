// x^y within 14 u^2, as 2^(y log2 x). That exponent reaches 1024 and is needed to 2^-48, which is
// more than a pair holds, so it is computed in 64-bit integers. "Qn" means in units of 2^-n.
#include "math/exponential.h"
#include "math/logarithm.h"

// digits * 2^exponent, negated if `negative`.
typedef struct {
  uint64_t digits;
  int32_t exponent;
  bool negative;
} Long;

// a * b / 2^64, less than 3 short.
static uint64_t high_product(uint64_t a, uint64_t b) {
  uint64_t a_high = a >> 32, b_high = b >> 32;
  return a_high * b_high + (a_high * (uint32_t)b >> 32) + (b_high * (uint32_t)a >> 32);
}

static uint64_t shifted_right(uint64_t x, int32_t shift) {
  return x >> clamp(shift, 0, 63);
}

// In Q62, modulo 2^64.
static uint64_t fixed_float(float x) {
  float units = x * 0x1p29f;
  int32_t whole = (int32_t)units;
  int32_t rest = (int32_t)((units - (float)whole) * 0x1p31f);
  return ((uint64_t)whole << 33) + ((uint64_t)rest << 2);
}

// In Q62, for 0 <= a < 4.
OUT_OF_LINE static uint64_t fixed(fpn_pair a) {
  return fixed_float(a.hi) + fixed_float(a.lo);
}

// 1 / (2 + f) in Q64, by one Newton step from the reciprocal of a pair.
static uint64_t fixed_inverse(fpn_pair f) {
  uint64_t guess = fixed(scaled(fpn_reciprocal_hot(sum_with_float(f, 2)), 4));
  uint64_t divisor = (2ULL << 62) + fixed(f);
  int32_t shortfall = (int32_t)((1ULL << 62) - high_product(divisor, guess));
  return guess + (uint64_t)((int64_t)(guess >> 33) * shortfall >> 29);
}

// log2(1 + f) to 57 bits, from s = f / (2 + f).
ALWAYS_INLINE Long long_log2_reduced(fpn_pair f) {
  if (f.hi == 0)
    return (Long){0, ZERO_EXPONENT, false};
  Scaled parts = decomposed(f);
  uint64_t s = high_product(fixed(absolute(parts.fraction)), fixed_inverse(f));
  uint64_t square = shifted_right(high_product(s, s), -2 * parts.exponent - 4);
  uint64_t sum = 0;
#pragma GCC unroll 1
  for (int i = LENGTH(log2_fixed) - 1; i >= 0; i--)
    sum = log2_fixed[i] + high_product(sum, square);
  return (Long){high_product(s, sum), parts.exponent - 60, f.hi < 0};
}

ALWAYS_INLINE Long long_log2(Scaled x) {
  Scaled parts = log_parts(x);
  Long rest = long_log2_reduced(parts.fraction);
  if (parts.exponent == 0)
    return rest;
  bool negative = parts.exponent < 0;
  uint32_t whole = (uint32_t)(negative ? -parts.exponent : parts.exponent);
  int32_t point = 29 + __builtin_clz(whole);
  uint64_t digits = shifted_right(rest.digits, -rest.exponent - point);
  digits = ((uint64_t)whole << point) + (rest.negative == negative ? digits : -digits);
  return (Long){digits, -point, negative};
}

// sign * x^y for a positive, finite x.
ALWAYS_INLINE fpn_pair positive_power(Scaled x, Scaled y, float sign) {
  Long logarithm = long_log2(x);
  if (logarithm.digits == 0)
    return pair_of(sign);
  int32_t zeros = __builtin_clzll(logarithm.digits);
  uint64_t product = high_product(logarithm.digits << zeros, fixed(absolute(y.fraction)));
  // In Q50. Where the shift is cut short, the exponent is out of range even so.
  uint64_t exponent = shifted_right(product, zeros - logarithm.exponent - y.exponent - 52);
  exponent += 1ULL << 49;
  int32_t whole = (int32_t)(exponent >> 50);
  float high = (float)((int32_t)(exponent >> 26 & 0xffffff) - 0x800000) * 0x1p-24f;
  fpn_pair rest = quick_sum(high, (float)((uint32_t)exponent & 0x3ffffff) * 0x1p-50f);
  bool invert = logarithm.negative != (y.fraction.hi < 0);
  fpn_pair result = scaled(exp2_reduced(invert ? negated(rest) : rest), sign);
  // Roots such as 9^0.5 have short exponents.
  return composed(y.fraction.lo == 0 ? snapped(result) : result, invert ? -whole : whole);
}

// The bits of x^count for a positive float fraction, or 0 if the exact power outgrows 64 bits.
ALWAYS_INLINE uint64_t exact_power(Scaled x, int32_t count) {
  uint32_t base = (uint32_t)(x.fraction.hi * 0x1p23f);
  int32_t zeros = __builtin_ctz(base);
  base >>= zeros;
  uint64_t power = 1;
  for (int32_t i = 0; i < count; i++) {
    if (__builtin_clzll(power) + __builtin_clz(base) < 32)
      return 0;
    power *= base;
  }
  return fpn_bits_from_scaled(power, (x.exponent - 23 + zeros) * count);
}

static bool is_integer(float x) {
  return !(magnitude(x) < 0x1p23f) || (float)(int32_t)x == x;
}
static bool is_odd(float x) {
  return magnitude(x) < 0x1p24f && ((int32_t)x & 1);
}
static bool is_float(fpn_pair a, float x) {
  return a.hi == x && a.lo == 0;
}

fpn_pair fpn_pow(fpn_pair x, fpn_pair y) {
  if (y.hi == 0 || is_float(x, 1))
    return pair_of(1);
  if (is_float(y, 1))
    return x;
  if (is_float(y, 2))
    return fpn_square(x);
  Scaled base = decomposed(x), exponent = decomposed(y);
  if (is_nan(base.fraction.hi) || is_nan(exponent.fraction.hi))
    return special(__builtin_nanf(""));

  // A box that is not small is an even integer.
  bool plain = is_finite(y.hi);
  bool whole = plain ? is_integer(y.hi) && is_integer(y.lo) : exponent.exponent > 0;
  float sign = plain && whole && is_odd(y.hi) != is_odd(y.lo) ? sign_of(base.fraction.hi) : 1;
  if (is_special(base.fraction.hi)) {
    bool infinite = (base.exponent > 0) == (exponent.fraction.hi > 0);
    return special(infinite ? sign * __builtin_inff() : sign * 0);
  }
  if (base.fraction.hi < 0 && !whole)
    return special(__builtin_nanf(""));

  base.fraction = absolute(base.fraction);
  if (whole && y.hi > 0 && y.hi <= 40 && base.fraction.lo == 0) {
    uint64_t bits = exact_power(base, (int32_t)y.hi);
    if (bits != 0)
      return fpn_unpack(sign < 0 ? bits | B64_SIGN : bits);
  }
  // The exponent of an infinity is large enough to stand for it.
  if (!is_finite(exponent.fraction.hi))
    exponent.fraction = pair_of(sign_of(exponent.fraction.hi));
  return positive_power(base, exponent, sign);
}
