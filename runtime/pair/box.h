// The layout of a box, which drops the last 8 bits of a binary64 number. The 23 after the sign are
// hi's payload, and the next 32 are lo, with its top bit flipped by the sign so that negation leaves
// them alone.
#ifndef FPNARROW_BOX_H
#define FPNARROW_BOX_H

#include "pair/exact.h"
#include "pair/wide.h"

#define DROPPED_BITS 8
// Subnormals below this keep every bit: they move up, under the exponent of 1, which no box needs.
#define SHORT_SUBNORMALS (B64_HIDDEN_BIT >> DROPPED_BITS)

static inline int32_t box_exponent_field(fpn_pair box) {
  return (int32_t)(float_bits(box.hi) >> 12 & 0x7ff);
}

static inline bool is_subnormal_field(int32_t field) {
  return field == 0 || field == B64_BIAS;
}

// For a subnormal binary64 number or float.
int32_t fpn_subnormal_exponent(fpn_pair a);

// fpn_exponent, inline.
static inline int32_t exponent_of(fpn_pair a) {
  int32_t exponent = b32_exponent(a.hi), field = box_exponent_field(a);
  if (exponent == -B32_BIAS)
    return float_bits(a.hi) << 1 == 0 ? ZERO_EXPONENT : fpn_subnormal_exponent(a);
  if (exponent <= B32_BIAS)
    return exponent;
  if (field == 0x7ff)
    return -ZERO_EXPONENT;
  return is_subnormal_field(field) ? fpn_subnormal_exponent(a) : field - B64_BIAS;
}

#endif
