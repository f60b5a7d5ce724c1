// What a format can hold and what it makes of a number, for messages.
#ifndef FPN_NUMBERS_H
#define FPN_NUMBERS_H

#include "format/format.h"
#include "format/operations.h"

// All of these expect fixed sizes. A pair counts as the precision and range that it promises.
typedef struct {
  double epsilon, largest, smallest_normal, smallest;
} format_limits;

format_limits limits_of(fpn_format format);

// `x` as an operand. Stochastic rounding is shown as rounding to nearest.
double rounded_to(fpn_format format, double x);

// The result of an operation with two operands.
double computed_in(fpn_format format, fpn_operation operation, double a, double b);

#endif
