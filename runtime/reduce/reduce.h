// Arithmetic in a narrow format, on values held as doubles.
//
// A routine marked "template" has no loop, call or memory access. The pass copies it into the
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

// fp_custom. Templates, for any x. `by_value` allows floating-point comparisons.
double fpn_custom_reduce_first(double x, fpn_format format, bool by_value);
// The same for an x that has been reduced before: only overflow can still happen.
double fpn_custom_reduce_again(double x, fpn_format format, bool by_value);

static inline double fpn_custom_reduce(double x, fpn_format format) {
  return fpn_custom_reduce_first(x, format, false);
}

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
