// Error-free transformations of floats, and the tests of range that guard them.
//
// Errors are kept as an *excess*: the rounded result minus the true one. With zero operands an
// excess is +0, and x - (+0) keeps the sign of x, so signed zeros come out right without a test.
#ifndef FPNARROW_EXACT_H
#define FPNARROW_EXACT_H

#include "pair/binary64.h"
#include "pair/pair.h"

#ifndef FPN_SEEDS
#define FPN_SEEDS 0
#endif

// From here up, all 53 bits of a binary64 number, and three more, lie among the normal floats.
#define LEAST_PLAIN_EXPONENT (-71)
#define LEAST_PLAIN 0x1p-71f
// From here up, all 24 bits of a float do.
#define LEAST_WHOLE_FLOAT 0x1p-102f

static inline float magnitude(float x) {
  return __builtin_fabsf(x);
}
static inline bool is_finite(float x) {
  return magnitude(x) < __builtin_inff();
}
static inline bool is_special(float x) {
  return x == 0 || !is_finite(x);
}
static inline bool is_large(float x) {
  return magnitude(x) >= LEAST_PLAIN;
}
static inline bool is_whole(float x) {
  return magnitude(x) >= LEAST_WHOLE_FLOAT;
}
static inline bool is_whole_or_zero(float x) {
  return is_whole(x) | (x == 0);
}

static inline fpn_pair pair_of(float x) {
  return (fpn_pair){x, 0};
}

// a * b + c, rounded once or twice.
static inline float mul_add(float a, float b, float c) {
#if FPN_FMA
  return __builtin_fmaf(a, b, c);
#else
  return a * b + c;
#endif
}

// Knuth's TwoSum, given sum = a + b.
static inline float sum_excess(float a, float b, float sum) {
  float b_part = sum - a;
  float a_part = sum - b_part;
  return (a_part - a) + (b_part - b);
}

// Dekker's QuickTwoSum of lead - excess. `lead` must be the larger, or a multiple of the other's ulp.
static inline fpn_pair without_excess(float lead, float excess) {
  float hi = lead - excess;
  return (fpn_pair){hi, (lead - hi) - excess};
}

// The same for lead + rest, where the sign of a zero does not matter.
static inline fpn_pair quick_sum(float lead, float rest) {
  float hi = lead + rest;
  return (fpn_pair){hi, (lead - hi) + rest};
}

#if FPN_FMA

// Exact, given product = a * b.
static inline float product_excess(float a, float b, float product) {
  return __builtin_fmaf(-a, b, product);
}

// a * b - near, rounded once, for `near` within a factor of two of the product.
static inline float product_minus(float a, float b, float near) {
  return __builtin_fmaf(a, b, -near);
}

static inline bool can_split(float x) {
  (void)x;
  return true;
}

#else

// Halves of 12 bits, whose products and Dekker's sums of them are exact. Veltkamp's split would
// overflow from 2^115.
static inline fpn_pair split(float x) {
  float hi = bits_float(float_bits(x) & 0xfffff000U);
  return (fpn_pair){hi, x - hi};
}

static inline float product_excess(float a, float b, float product) {
  fpn_pair x = split(a), y = split(b);
  return (((product - x.hi * y.hi) - x.hi * y.lo) - x.lo * y.hi) - x.lo * y.lo;
}

static inline float product_minus(float a, float b, float near) {
  float product = a * b;
  return (product - near) - product_excess(a, b, product);
}

// The low half of a smaller float could be flushed.
static inline bool can_split(float x) {
  return is_whole(x);
}

#endif

#endif
