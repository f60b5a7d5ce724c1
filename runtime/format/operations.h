// The operations that a format governs, each with its number of operands.
#ifndef FPN_OPERATIONS_H
#define FPN_OPERATIONS_H

#define FPN_OPERATIONS(X) \
  X(FPN_ADD, add, 2)      \
  X(FPN_SUB, sub, 2)      \
  X(FPN_MUL, mul, 2)      \
  X(FPN_DIV, div, 2)      \
  X(FPN_SQRT, sqrt, 1)    \
  X(FPN_FMA, fma, 3)

typedef enum {
#define X(operation, name, operands) operation,
  FPN_OPERATIONS(X)
#undef X
} fpn_operation;

enum { FPN_OPERATION_COUNT = FPN_FMA + 1, FPN_MOST_OPERANDS = 3 };

// Beside operations, a format rounds single values: any, one to be compared, and an operand.
enum { FPN_ROUND = FPN_OPERATION_COUNT, FPN_COMPARED, FPN_OPERAND };

#endif
