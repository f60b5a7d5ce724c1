// Arithmetic in a narrow format, on values held as doubles.
//
// A routine marked "template" has no loop or memory access. The pass copies it into the
// program at any vector width, and folds it for the arguments that are constants.
#ifndef FPN_REDUCE_H
#define FPN_REDUCE_H

#include "format/format.h"
#include "format/operations.h"

// Stochastic rounding is a function of a ticket, so that redoing an operation gives the same
// result. Tickets FPN_TICKET_STEP apart give independent roundings.
#define FPN_TICKET_STEP UINT64_C(0x9e3779b97f4a7c15)

// An operation rounds its n-th operand, from 1, with the ticket this many times n further on.
#define FPN_TICKET_ASIDE UINT64_C(0x5851f42d4c957f2d)

// fp_custom. Templates, for any x.
double fpn_custom_reduce(double x, fpn_format format);
// The same for an x that has been reduced before: only overflow can still happen.
double fpn_custom_reduce_again(double x, fpn_format format);

// Tests for code that branches. A small value cannot overflow, even after rounding.
bool fpn_custom_flushes(double x, fpn_format format);
bool fpn_custom_is_small(double x, fpn_format format);
bool fpn_is_finite(double x);

// The :ieee formats, for any operands. The operations ignore operands that they do not have, and
// expect the others to have been through fpn_ieee_operand.
double fpn_ieee_round(double x, fpn_format format, uint64_t ticket);
// Leaves a stochastic rounding to the operation, and so gives the same result every time.
double fpn_ieee_operand(double x, fpn_format format);
// For comparisons and conversions. Never stochastic, so that x == x holds.
double fpn_ieee_compared(double x, fpn_format format);
#define X(operation, name, operands) \
  double fpn_ieee_##name(double a, double b, double c, fpn_format format, uint64_t ticket);
FPN_OPERATIONS(X)
#undef X
// Any of these but fma, so that dynamic code carries one routine and not eight.
double fpn_ieee_step(double a, double b, unsigned task, fpn_format format, uint64_t ticket);

// Templates that compare and compute in binary64, and so raise its exception flags.
// fp_custom, for any x. `rounded` is x with its mantissa rounded, and matters only within the range.
double fpn_floating_custom(double x, double rounded, fpn_format format);
// The same for 11 exponent bits, where it matters for all but NaNs.
double fpn_floating_custom_unlimited(double x, double rounded);
double fpn_floating_custom_again(double x, fpn_format format);
// In turn, these do what fpn_ieee_round does, for a result that serves and a rounding that is not
// stochastic. The first rounds |x| to nearest, the second corrects that for any other rounding, and the
// third gives it its sign or makes it overflow.
double fpn_floating_ieee_nearest(double x, fpn_format format);
double fpn_floating_ieee_directed(double x, double nearest, fpn_format format);
double fpn_floating_ieee_finish(double x, double rounded, fpn_format format);
// `result` is the hardware's, or `a` itself if the task is no operation.
bool fpn_floating_ieee_serves(unsigned task, double a, double b, double c, double result,
                              fpn_format format);
// Whether that holds for all operands of a task other than fma, with rounding to nearest.
bool fpn_floating_ieee_always_serves(unsigned task, fpn_format format);
// Whether fpn_hot_round, which is shorter, makes the right result: for a format, and then for a task
// other than fma.
bool fpn_floating_ieee_rounds_bits(fpn_format format);
bool fpn_floating_ieee_bits_serve(unsigned task, double a, double b, double result,
                                  fpn_format format);

// The hot path, which serves both kinds of format in their normal range. All templates.
// `rounding` is separate from the format because dynamic code has a hot path only for nearest.
double fpn_hot_operate(fpn_operation operation, double a, double b, double c,
                       fpn_arithmetic rounding);
// Two ways to round, each right if x is zero or lies between the two limits below. Splitting rounds
// to nearest in three binary64 operations, where working on the bits takes five integer ones.
double fpn_hot_round(double x, fpn_format format, fpn_arithmetic rounding, uint64_t ticket);
double fpn_hot_split(double x, double splitter);
// Splitting with a fused multiply-add, for mantissas of up to FPN_SHORT_MANTISSA bits: one form in
// two operations, and one that has the result sooner.
enum { FPN_SHORT_MANTISSA = 24 };
double fpn_hot_split_fused(double x, double splitter);
double fpn_hot_split_soon(double x, double splitter);
bool fpn_hot_can_split(fpn_format format);
double fpn_hot_splitter(fpn_format format);
// Whether rounding the binary64 `result` gives what rounding the exact one would.
bool fpn_hot_result_serves(fpn_operation operation, double a, double b, double c, double result,
                           fpn_format format, fpn_arithmetic rounding);
// Limits on the top 32 bits of |x|: above the floor and at most the ceiling, both decided by the top
// 16. The floor is 0 where none is needed. Both are -1 for a format that has no such hot path.
int32_t fpn_hot_floor(fpn_format format, fpn_arithmetic rounding, bool splitting);
int32_t fpn_hot_ceiling(fpn_format format, fpn_arithmetic rounding, bool splitting);

#endif
