// The fields of binary64 and binary32 numbers.
#ifndef FPNARROW_BINARY64_H
#define FPNARROW_BINARY64_H

#include <stdbool.h>
#include <stdint.h>

// Conditions are joined with & and | on purpose: many routines must stay one basic block.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wbitwise-instead-of-logical"
#endif

#define BIT_CAST(To, From, x) \
  (((union {                  \
     From from;               \
     To to;                   \
   }){x})                     \
       .to)
#define USUALLY(condition) __builtin_expect(condition, 1)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#define B64_SIGN 0x8000000000000000ULL
#define B64_INFINITY 0x7ff0000000000000ULL
#define B64_QUIET 0x0008000000000000ULL
#define B64_ONE 0x3ff0000000000000ULL
#define B64_HALF 0x3fe0000000000000ULL
#define B64_HIDDEN_BIT 0x0010000000000000ULL
#define B64_MANTISSA (B64_HIDDEN_BIT - 1)
#define B64_BIAS 1023

#define B32_SIGN 0x80000000U
#define B32_INFINITY 0x7f800000U
#define B32_QUIET 0x00400000U
#define B32_HIDDEN_BIT 0x00800000U
#define B32_MANTISSA (B32_HIDDEN_BIT - 1)
#define B32_BIAS 127

static inline uint32_t float_bits(float x) {
  return BIT_CAST(uint32_t, float, x);
}
static inline float bits_float(uint32_t bits) {
  return BIT_CAST(float, uint32_t, bits);
}

// For -126 <= exponent <= 127.
static inline float power_of_two(int32_t exponent) {
  return bits_float((uint32_t)(exponent + B32_BIAS) << 23);
}

static inline int32_t b32_exponent(float x) {
  return (int32_t)(float_bits(x) << 1 >> 24) - B32_BIAS;
}

static inline bool b32_is_normal(float x) {
  return (uint32_t)(b32_exponent(x) + 126) <= 126 + 127;
}

static inline uint32_t high_word(uint64_t bits) {
  return (uint32_t)(bits >> 32);
}
static inline uint64_t join_words(uint32_t high, uint32_t low) {
  return (uint64_t)high << 32 | low;
}

static inline uint64_t b64_magnitude(uint64_t bits) {
  return bits & ~B64_SIGN;
}
static inline int32_t b64_exponent_field(uint64_t bits) {
  return (int32_t)(high_word(bits) << 1 >> 21);
}
static inline bool b64_is_nan(uint64_t bits) {
  return b64_magnitude(bits) > B64_INFINITY;
}
static inline bool b64_is_finite(uint64_t bits) {
  return b64_magnitude(bits) < B64_INFINITY;
}

static inline int32_t clamp(int32_t x, int32_t least, int32_t most) {
  x = MAX(x, least);
  return MIN(x, most);
}

#endif
