// The first stage, which finds every double operation before the optimiser can fold or fuse it.
#ifndef FPN_REWRITE_H
#define FPN_REWRITE_H

#include "support/callees.h"
#include "support/markers.h"

// The work on one function.
typedef struct {
  Job *job;
  Value function;
  fpn_format format;
  Value instruction; // the one being rewritten; the builder stands before it
  unsigned operations[FPN_OPERATION_COUNT], flagged;
  List roots_with_errno;
} Rewrite;

// walk.c. Returns whether anything stays at full precision.
bool rewrite_function(Job *job, Value function, fpn_format format);

// operate.c. Builds the marker of one operation. Operands that it does not have are NULL.
Value operate(Rewrite *rewrite, fpn_operation operation, Value a, Value b, Value c);
// Sends the current instruction's double operands through a marker of this kind.
void mark_operands(Rewrite *rewrite, unsigned kind);
Value mark(Rewrite *rewrite, unsigned kind, Value value);

// spell_out.c. Each returns the value that replaces the current instruction.
Value spell_out_compound(Rewrite *rewrite, const Callee *callee);
Value spell_out_atomic(Rewrite *rewrite, fpn_operation operation);
// Once the whole function is rewritten. Empties roots_with_errno.
void keep_sqrt_errno(Rewrite *rewrite);

// pairs.c. Returns whether it has dealt with the current instruction.
bool rewrite_for_pairs(Rewrite *rewrite);

// full_precision.c. Deals with the current instruction as -fpnarrow-math says.
void flag_full_precision(Rewrite *rewrite, const char *what);

// assumptions.c. Removes the promises that held for binary64 and do not for the format.
void drop_assumptions(Rewrite *rewrite);

#endif
