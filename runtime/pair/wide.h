// The slow path. Any pair is a fraction times a power of two, and fractions never leave the range
// of the hot routines.
#ifndef FPNARROW_WIDE_H
#define FPNARROW_WIDE_H

#include "pair/pair.h"

// The exponent of zero, negated for infinities and NaNs. It outweighs any product of two others.
#define ZERO_EXPONENT (-4096)

// Rounds to 45 bits, but never to an infinity. For values that are neither zero nor near 1.
fpn_pair fpn_box(uint64_t bits);
uint64_t fpn_box_bits(fpn_pair box);

// a is fraction * 2^exponent with 1 <= |fraction.hi| <= 2. A zero, an infinity or a NaN gives the
// float of that kind as hi, so that float arithmetic can decide the special cases.
fpn_pair fpn_fraction(fpn_pair a);
int32_t fpn_exponent(fpn_pair a);
// The inverse, for any plain fraction or special float.
fpn_pair fpn_compose(fpn_pair fraction, int32_t exponent);

fpn_pair fpn_wide_add(fpn_pair a, fpn_pair b);
fpn_pair fpn_wide_mul(fpn_pair a, fpn_pair b);
fpn_pair fpn_wide_fma(fpn_pair a, fpn_pair b, fpn_pair c);
fpn_pair fpn_wide_div(fpn_pair a, fpn_pair b);
fpn_pair fpn_wide_sqrt(fpn_pair a);

// Keeps one copy of a routine that others in its file call.
#define OUT_OF_LINE __attribute__((noinline))

#endif
