// Builds `condition ? a : b` as branches, at the end of a block that has no terminator yet.
#ifndef FPN_FORK_H
#define FPN_FORK_H

#include "support/job.h"

typedef struct {
  Builder builder;
  Block otherwise, after;
  Value merged;
} Fork;

// The condition is the likely case. Leaves the builder where that is computed.
Fork fork_on(Job *job, Value condition);
// The same where neither case is likely.
Fork fork_evenly(Job *job, Value condition);
// Ends that case with its result, and leaves the builder in the other.
void fork_otherwise(Fork *fork, Value result);
// Ends the other case. Returns the result of either, and leaves the builder where they meet.
Value fork_join(Fork *fork, Value result);

#endif
