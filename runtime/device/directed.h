// CUDA's operations with a rounding direction, for float-float. Programs build enclosures from them,
// which a pair's error would break, so these give binary64's own bits, from integer instructions.
#ifndef FPN_DIRECTED_H
#define FPN_DIRECTED_H

#include "format/format.h"
#include "format/operations.h"

// `rounding` is FPN_TOWARD_ZERO, FPN_UPWARD or FPN_DOWNWARD. Doubles travel as their bits.
uint64_t fpn_directed_fma(uint64_t a, uint64_t b, uint64_t c, fpn_arithmetic rounding);
uint64_t fpn_directed_add(uint64_t a, uint64_t b, fpn_arithmetic rounding);
uint64_t fpn_directed_mul(uint64_t a, uint64_t b, fpn_arithmetic rounding);
uint64_t fpn_directed_div(uint64_t a, uint64_t b, fpn_arithmetic rounding);
uint64_t fpn_directed_sqrt(uint64_t a, fpn_arithmetic rounding);

uint64_t fpn_directed_from_i64(int64_t a, fpn_arithmetic rounding);
uint64_t fpn_directed_from_u64(uint64_t a, fpn_arithmetic rounding);
// The bits of a float.
uint32_t fpn_directed_to_float(uint64_t a, fpn_arithmetic rounding);

#endif
