// Binary64 arithmetic on pairs of floats, with float and integer instructions only.
//
// A *plain* pair has a finite hi and means hi + lo. |lo| is at most half an ulp of hi, give or take
// a rounding, so a value halfway between two floats has two spellings. A *boxed* pair has an
// all-ones exponent in hi and carries a binary64 value to 45 bits (box.h has the layout).
// Infinities, NaNs and results outside [2^-71, 2^128) are boxed; only floats and sums that cancel
// stay plain below that. Either half of a box may look like a signalling NaN: move it, or work on
// its bits. For both kinds, flipping both sign bits negates, and hi's sign bit is the value's.
//
// A *settled* pair is a box, or a plain pair whose exact value is a binary64 number. The results of
// settle, unpack and from_* are settled, and so is a constant that unpack leaves unchanged.
//
// The forms of a routine, all of which but the first are one basic block:
//   NAME               Right for every operand.
//   NAME_hot           The common case. A pair result has a non-finite hi if any operand has one,
//                      and is then no valid box. Any other result may be poison unless NAME_holds.
//   NAME_holds         Takes the operands and the hot result. If it is true, and a pair result is
//                      plain, the hot result is right. Absent where it would always be true. It is
//                      true for zero operands and exact zero results.
//   NAME_surely_holds  Makes the same promise for fewer instructions, but may be false for zeros,
//                      and for unpack outside [2^-63, 2^65). Where branches are cheap, test it
//                      first and NAME_holds only if it fails.
//   NAME_quick         Shorter still, and right or poison as NAME_surely_holds is true or false. It
//                      serves float-float:fast too, and gives what the other forms give.
//   NAME_fast          For float-float:fast, which has no boxes and no checks. Absent where
//                      NAME_hot serves.
//
// Bounds are relative, in units of u^2 = 2^-48; 16 u^2 is 2^-44. A result below 2^-71 or boxed has
// up to 8 u^2 more. Rounding must be to nearest. Subnormal floats may be flushed: then a subnormal
// float operand counts as zero, as it does for the hardware's own conversion, and a sum may ignore
// the bits below 2^-126 of a product or quotient, whose own bound allows for that.
#ifndef FPNARROW_PAIR_H
#define FPNARROW_PAIR_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  float hi, lo;
} fpn_pair;

// Left undefined, and called only if FPN_SEEDS: 1/x within 1 ulp and 1/sqrt(x) within 2^-21.4.
// Both may flush subnormals.
float fpn_seed_reciprocal(float x);
float fpn_seed_rsqrt(float x);

// One block. Whether hi is finite.
bool fpn_is_plain(fpn_pair a);
// The same for vectors, where a comparison with infinity takes SSE three instructions.
bool fpn_lane_is_plain(fpn_pair a);

//===--- Addition ---------------------------------------------------------------------------===//
// Sums of integers are exact while operands and result are below 2^48.

// 5 u^2, cancellation included. Knuth's TwoSum on the highs and on the lows.
fpn_pair fpn_add(fpn_pair a, fpn_pair b);
fpn_pair fpn_add_hot(fpn_pair a, fpn_pair b);
// 5 u^2 of |a| + |b|. Dekker's 11 operations.
fpn_pair fpn_add_fast(fpn_pair a, fpn_pair b);

// 6 u^2. The operands must not have opposite signs, unless one is zero.
fpn_pair fpn_add_like(fpn_pair a, fpn_pair b);
fpn_pair fpn_add_like_hot(fpn_pair a, fpn_pair b);
fpn_pair fpn_add_like_fast(fpn_pair a, fpn_pair b);

// 3 u^2. DWPlusFP of Joldes, Muller and Popescu. Here and below a float operand may be any float.
fpn_pair fpn_add_float(fpn_pair a, float b);
fpn_pair fpn_add_float_hot(fpn_pair a, float b);
bool fpn_add_float_holds(fpn_pair a, float b, fpn_pair result);

// Exact. TwoSum.
fpn_pair fpn_add_floats(float a, float b);
fpn_pair fpn_add_floats_hot(float a, float b);
bool fpn_add_floats_holds(float a, float b, fpn_pair result);

//===--- Multiplication ---------------------------------------------------------------------===//
// Products of integers are exact below 2^47.

// 8 u^2. The cross terms go into the product of the highs before it is rounded.
fpn_pair fpn_mul(fpn_pair a, fpn_pair b);
fpn_pair fpn_mul_hot(fpn_pair a, fpn_pair b);
bool fpn_mul_holds(fpn_pair a, fpn_pair b, fpn_pair result);
bool fpn_mul_surely_holds(fpn_pair a, fpn_pair b, fpn_pair result);

// 8 u^2.
fpn_pair fpn_square(fpn_pair a);
fpn_pair fpn_square_hot(fpn_pair a);
bool fpn_square_holds(fpn_pair a, fpn_pair result);
bool fpn_square_surely_holds(fpn_pair a, fpn_pair result);

// 4 u^2.
fpn_pair fpn_mul_float(fpn_pair a, float b);
fpn_pair fpn_mul_float_hot(fpn_pair a, float b);
bool fpn_mul_float_holds(fpn_pair a, float b, fpn_pair result);
bool fpn_mul_float_surely_holds(fpn_pair a, float b, fpn_pair result);

// Exact. By fma, or by Dekker's split.
fpn_pair fpn_mul_floats(float a, float b);
fpn_pair fpn_mul_floats_hot(float a, float b);
bool fpn_mul_floats_holds(float a, float b, fpn_pair result);
bool fpn_mul_floats_surely_holds(float a, float b, fpn_pair result);

// Exact down to 2^-126. `power` is a normal power of two of either sign. The check folds to true
// for a constant of magnitude 1 or more.
fpn_pair fpn_scale(fpn_pair a, float power);
fpn_pair fpn_scale_hot(fpn_pair a, float power);
bool fpn_scale_holds(fpn_pair a, float power, fpn_pair result);
bool fpn_scale_surely_holds(fpn_pair a, float power, fpn_pair result);

// a * b + c within 14 u^2 of |a * b| + |c|; exact for integers while that is below 2^46.
fpn_pair fpn_fma(fpn_pair a, fpn_pair b, fpn_pair c);
fpn_pair fpn_fma_hot(fpn_pair a, fpn_pair b, fpn_pair c);
bool fpn_fma_holds(fpn_pair a, fpn_pair b, fpn_pair c, fpn_pair result);
bool fpn_fma_surely_holds(fpn_pair a, fpn_pair b, fpn_pair c, fpn_pair result);

//===--- Division and square root -----------------------------------------------------------===//
// Newton's step gives hi, and its remainder gives lo. An integer below 2^46 divided by one of its
// factors is exact, and so is the root of a float's square.

// 8 u^2. The fast form: 16 u^2, and exact only if divisor and quotient are floats.
fpn_pair fpn_div(fpn_pair a, fpn_pair b);
fpn_pair fpn_div_hot(fpn_pair a, fpn_pair b);
bool fpn_div_holds(fpn_pair a, fpn_pair b, fpn_pair result);
bool fpn_div_surely_holds(fpn_pair a, fpn_pair b, fpn_pair result);
fpn_pair fpn_div_fast(fpn_pair a, fpn_pair b);

// 4 u^2.
fpn_pair fpn_div_float(fpn_pair a, float b);
fpn_pair fpn_div_float_hot(fpn_pair a, float b);
bool fpn_div_float_holds(fpn_pair a, float b, fpn_pair result);
bool fpn_div_float_surely_holds(fpn_pair a, float b, fpn_pair result);

// 1 / b within 8 u^2.
fpn_pair fpn_reciprocal(fpn_pair b);
fpn_pair fpn_reciprocal_hot(fpn_pair b);
bool fpn_reciprocal_holds(fpn_pair b, fpn_pair result);

// a / b within 8 u^2, with no division or seed. `reciprocal` is the right reciprocal of b. If
// only b is not plain, the checks fail, but the hot result's hi may be finite.
fpn_pair fpn_div_by(fpn_pair a, fpn_pair b, fpn_pair reciprocal);
fpn_pair fpn_div_by_hot(fpn_pair a, fpn_pair b, fpn_pair reciprocal);
bool fpn_div_by_holds(fpn_pair a, fpn_pair b, fpn_pair reciprocal, fpn_pair result);
bool fpn_div_by_surely_holds(fpn_pair a, fpn_pair b, fpn_pair reciprocal, fpn_pair result);

// 12 u^2 from a seed, else 4 u^2 (SQRTDWtoDW of Lefevre and others).
fpn_pair fpn_sqrt(fpn_pair a);
fpn_pair fpn_sqrt_hot(fpn_pair a);
bool fpn_sqrt_holds(fpn_pair a, fpn_pair result);
bool fpn_sqrt_surely_holds(fpn_pair a, fpn_pair result);

//===--- Conversions ------------------------------------------------------------------------===//

// The nearest pair (u^2 / 2), or the nearest finite box. The fast form covers all of float's
// range, with all its digits from 2^-102; less becomes nearly or exactly zero, and more non-finite.
fpn_pair fpn_unpack(uint64_t bits);
fpn_pair fpn_unpack_hot(uint64_t bits);
bool fpn_unpack_holds(uint64_t bits, fpn_pair result);
bool fpn_unpack_surely_holds(uint64_t bits, fpn_pair result);
fpn_pair fpn_unpack_quick(uint64_t bits);
fpn_pair fpn_unpack_fast(uint64_t bits);

// Monotonic, and exact for a settled pair. From 2^-71 up it is faithful: it cuts lo toward zero.
// It costs the same for a settled pair, and shares most of its work with settle.
uint64_t fpn_pack(fpn_pair a);
uint64_t fpn_pack_hot(fpn_pair a);
bool fpn_pack_holds(fpn_pair a, uint64_t result);
bool fpn_pack_surely_holds(fpn_pair a, uint64_t result);
uint64_t fpn_pack_quick(fpn_pair a);
uint64_t fpn_pack_fast(fpn_pair a);

// pack(from_float(a)).
uint64_t fpn_pack_float(float a);
uint64_t fpn_pack_float_hot(float a);
bool fpn_pack_float_holds(float a, uint64_t result);
bool fpn_pack_float_surely_holds(float a, uint64_t result);
uint64_t fpn_pack_float_quick(float a);
uint64_t fpn_pack_float_fast(float a);

// The pair whose exact value is pack(a).
fpn_pair fpn_settle(fpn_pair a);
fpn_pair fpn_settle_hot(fpn_pair a);
bool fpn_settle_holds(fpn_pair a, fpn_pair result);
bool fpn_settle_surely_holds(fpn_pair a, fpn_pair result);
fpn_pair fpn_settle_quick(fpn_pair a);
fpn_pair fpn_settle_fast(fpn_pair a);

// For float-float:fast, which must pass the result of every total routine through this, the math
// library's too: turns a box into what unpack_fast gives, and leaves a plain pair alone.
fpn_pair fpn_unbox(fpn_pair a);

// Exact.
fpn_pair fpn_from_float(float a);
fpn_pair fpn_from_float_hot(float a);
bool fpn_from_float_holds(float a, fpn_pair result);
fpn_pair fpn_from_i32(int32_t a);
fpn_pair fpn_from_i32_hot(int32_t a);
fpn_pair fpn_from_u32(uint32_t a);
fpn_pair fpn_from_u32_hot(uint32_t a);

// For a settled pair, what C gives for its binary64 value.
float fpn_to_float(fpn_pair a);
float fpn_to_float_hot(fpn_pair a);
bool fpn_to_float_holds(fpn_pair a, float result);

//===--- Comparisons ------------------------------------------------------------------------===//
// One block, for any pairs. If true, both are plain and they compare as their highs do, settled or
// not; also if either stands for the binary64 value that it was unpacked from.
bool fpn_are_apart(fpn_pair a, fpn_pair b);
// One block, for any pairs. If true, both are plain and have the same value.
bool fpn_are_twins(fpn_pair a, fpn_pair b);

//===--- Exact routines on binary64 bits ----------------------------------------------------===//
// Total. The four comparisons are one block each.

bool fpn_bits_less(uint64_t a, uint64_t b);
bool fpn_bits_less_equal(uint64_t a, uint64_t b);
bool fpn_bits_equal(uint64_t a, uint64_t b);
bool fpn_bits_unordered(uint64_t a, uint64_t b);

// -0 is less than +0. min and max ignore a NaN, as fmin and fmax do; the other two return it.
uint64_t fpn_bits_min(uint64_t a, uint64_t b);
uint64_t fpn_bits_max(uint64_t a, uint64_t b);
uint64_t fpn_bits_minimum(uint64_t a, uint64_t b);
uint64_t fpn_bits_maximum(uint64_t a, uint64_t b);

uint64_t fpn_bits_floor(uint64_t a);
uint64_t fpn_bits_ceil(uint64_t a);
uint64_t fpn_bits_trunc(uint64_t a);
uint64_t fpn_bits_round(uint64_t a);
uint64_t fpn_bits_roundeven(uint64_t a);

// To nearest even. Subnormal floats are never flushed.
uint64_t fpn_bits_from_float(float a);
float fpn_bits_to_float(uint64_t a);
uint64_t fpn_bits_from_i64(int64_t a);
uint64_t fpn_bits_from_u64(uint64_t a);
// Rounds to odd, so that a second rounding to half or bfloat is correct.
float fpn_bits_to_float_odd(uint64_t a);
// Toward zero. They saturate, and give 0 for a NaN.
int64_t fpn_bits_to_i64(uint64_t a);
uint64_t fpn_bits_to_u64(uint64_t a);
// Toward zero and modulo 2^32, for |a| < 2^32. Any other gives some number.
uint32_t fpn_bits_to_word(uint64_t a);
uint32_t fpn_bits_to_word_hot(uint64_t a);
// The two halves of a binary128 number.
uint64_t fpn_bits_to_quad_high(uint64_t a);
uint64_t fpn_bits_to_quad_low(uint64_t a);
uint64_t fpn_bits_from_quad(uint64_t high, uint64_t low);

// For wider integers and floating types. A finite, nonzero |a| is significand * 2^exponent, with
// bit 63 of the significand set; zero has a zero significand.
uint64_t fpn_bits_significand(uint64_t a);
int32_t fpn_bits_exponent(uint64_t a);
// significand * 2^exponent, rounded once to nearest even, for any arguments. To convert something
// longer, pass its top 64 bits and set bit 0 if any of the rest is set.
uint64_t fpn_bits_from_scaled(uint64_t significand, int32_t exponent);
uint64_t fpn_bits_ldexp(uint64_t a, int32_t exponent);

#endif
