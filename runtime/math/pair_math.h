// The C library's mathematical functions on pairs, with float and integer instructions only.
//
// Each takes plain or boxed pairs and has C's special cases; none sets errno or promises a flag.
// The relative error is at most 2^-43, which is 32 u^2, wherever the result is a normal binary64
// number. Each routine's file states its own bound. Results are plain or boxed, and not settled.
#ifndef FPNARROW_PAIR_MATH_H
#define FPNARROW_PAIR_MATH_H

#include "pair/pair.h"

fpn_pair fpn_exp(fpn_pair x);
fpn_pair fpn_exp2(fpn_pair x);
fpn_pair fpn_expm1(fpn_pair x);
fpn_pair fpn_log(fpn_pair x);
fpn_pair fpn_log2(fpn_pair x);
fpn_pair fpn_log10(fpn_pair x);
fpn_pair fpn_log1p(fpn_pair x);
fpn_pair fpn_pow(fpn_pair x, fpn_pair y);

fpn_pair fpn_sin(fpn_pair x);
fpn_pair fpn_cos(fpn_pair x);
fpn_pair fpn_tan(fpn_pair x);
fpn_pair fpn_asin(fpn_pair x);
fpn_pair fpn_acos(fpn_pair x);
fpn_pair fpn_atan(fpn_pair x);
fpn_pair fpn_atan2(fpn_pair y, fpn_pair x);

fpn_pair fpn_sinh(fpn_pair x);
fpn_pair fpn_cosh(fpn_pair x);
fpn_pair fpn_tanh(fpn_pair x);

fpn_pair fpn_cbrt(fpn_pair x);
fpn_pair fpn_rsqrt(fpn_pair x);
fpn_pair fpn_hypot(fpn_pair x, fpn_pair y);
fpn_pair fpn_erf(fpn_pair x);

// All of those, each with its number of operands.
// clang-format off
#define FPN_PAIR_FUNCTIONS(X)                                                                      \
  X(exp, 1) X(exp2, 1) X(expm1, 1) X(log, 1) X(log2, 1) X(log10, 1) X(log1p, 1) X(pow, 2)          \
  X(sin, 1) X(cos, 1) X(tan, 1) X(asin, 1) X(acos, 1) X(atan, 1) X(atan2, 2)                       \
  X(sinh, 1) X(cosh, 1) X(tanh, 1) X(cbrt, 1) X(rsqrt, 1) X(hypot, 2) X(erf, 1)
// clang-format on

// Exact, on binary64 bits. The exponent of a zero, an infinity or a NaN is 0.
uint64_t fpn_bits_fmod(uint64_t x, uint64_t y);
uint64_t fpn_bits_frexp_fraction(uint64_t x);
int32_t fpn_bits_frexp_exponent(uint64_t x);

#endif
