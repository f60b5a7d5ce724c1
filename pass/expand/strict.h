// Hot paths in a function that may change the rounding mode or read the exception flags. Elsewhere
// these change nothing.
#ifndef FPN_STRICT_H
#define FPN_STRICT_H

#include "support/job.h"

// For a step's argument, so that no operation on constants is done at compile time.
Value kept_from_folding(Job *job, Value function, Value value);
// Afterwards, and before any pass runs: ties the new operations to their places.
void constrain_arithmetic(Job *job, Value function);

#endif
