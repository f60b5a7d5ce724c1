// The operations on finite doubles in integers, with enough bits to round in any way.
#ifndef FPN_EXACT_H
#define FPN_EXACT_H

#include "reduce/rounding.h"

// (high + low / 2^64) * 2^(binade - 62). Bit 62 of high is set, unless the value is zero.
// Bit 0 of low also stands for any bits below it.
typedef struct {
  uint64_t high, low;
  int binade;
  bool negative;
} exact;

enum { TOP_BIT = 62 };

// Needs bit 63 of high clear, and a value that is not zero.
ALWAYS_INLINE exact normalized(exact x) {
  if (x.high == 0)
    x = (exact){x.low >> 1, x.low << 63, x.binade - 63, x.negative};
  if (x.high == 0)
    x = (exact){1, 0, x.binade - 1, x.negative};
  const int shift = __builtin_clzll(x.high) - 1;
  return (exact){x.high << shift | x.low >> 1 >> (63 - shift), x.low << shift, x.binade - shift,
                 x.negative};
}

// The same value with its binade raised to `binade`.
ALWAYS_INLINE exact aligned(exact x, int binade) {
  int shift = binade - x.binade;
  if (shift >= 64) {
    x = (exact){0, x.high | (x.low != 0), binade, x.negative};
    shift = shift < 127 ? shift - 64 : 63;
  }
  const bool sticky = x.low << 1 << (63 - shift);
  return (exact){x.high >> shift, x.high << 1 << (63 - shift) | x.low >> shift | sticky, binade,
                 x.negative};
}

// x is finite and not zero.
ALWAYS_INLINE exact exact_of(double x) {
  const uint64_t magnitude = magnitude_of(x), leading_one = UINT64_C(1) << 52;
  if (magnitude < leading_one)
    return normalized((exact){magnitude, 0, TOP_BIT - 1074, is_negative(x)});
  return (exact){(magnitude % leading_one + leading_one) << (TOP_BIT - 52), 0,
                 (int)(magnitude >> 52) - 1023, is_negative(x)};
}

ALWAYS_INLINE exact exact_product(exact a, exact b) {
  const uint64_t a1 = a.high >> 32, a0 = (uint32_t)a.high, b1 = b.high >> 32, b0 = (uint32_t)b.high;
  const uint64_t middle = a1 * b0 + a0 * b1 + (a0 * b0 >> 32);
  return normalized((exact){a1 * b1 + (middle >> 32), a.high * b.high, a.binade + b.binade + 2,
                            a.negative != b.negative});
}

// Each operand has at most 106 bits, so a sum that cancels has lost none to alignment.
ALWAYS_INLINE exact exact_sum(exact a, exact b) {
  const int binade = (a.binade > b.binade ? a.binade : b.binade) + 1;
  a = aligned(a, binade);
  b = aligned(b, binade);
  if (a.negative == b.negative) {
    const uint64_t low = a.low + b.low;
    return normalized((exact){a.high + b.high + (low < a.low), low, binade, a.negative});
  }
  exact sum = {a.high - b.high - (a.low < b.low), a.low - b.low, binade, a.negative};
  if (sum.high & SIGN_BIT)
    sum = (exact){~sum.high + (sum.low == 0), -sum.low, binade, b.negative};
  return sum.high || sum.low ? normalized(sum) : sum;
}

// A quotient or root that goes on is taken to lie halfway between two steps of its last bit.
ALWAYS_INLINE exact exact_quotient(exact a, exact b) {
  const bool smaller = a.high < b.high;
  uint64_t remainder = a.high << smaller, quotient = 0;
  for (int bit = 0; bit <= TOP_BIT; bit++) {
    const bool fits = remainder >= b.high;
    remainder = (remainder - (fits ? b.high : 0)) << 1;
    quotient = quotient << 1 | fits;
  }
  return (exact){quotient, remainder ? SIGN_BIT : 0, a.binade - b.binade - smaller,
                 a.negative != b.negative};
}

// Takes the radicand two bits at a time. 61 bits of root keep the remainder within a word.
ALWAYS_INLINE exact exact_root(exact a) {
  const int odd = a.binade & 1;
  uint64_t radicand = a.high << odd, remainder = 0, root = 0;
  for (int bit = 0; bit < 61; bit++) {
    remainder = remainder << 2 | radicand >> 62;
    radicand <<= 2;
    const uint64_t step = root << 2 | 1;
    const bool fits = remainder >= step;
    remainder -= fits ? step : 0;
    root = root << 1 | fits;
  }
  return (exact){root << 2 | (remainder ? 2 : 0), 0, (a.binade - odd) / 2, false};
}

#endif
