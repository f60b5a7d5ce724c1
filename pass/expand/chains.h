// A loop with a running sum cannot be vectorised, because the sum's order decides its bits. The work
// that feeds the sum can. So the sum hides behind a call, a *link*, that takes each term and returns
// the new total. The vectoriser widens the link, and its lanes are then added in order.
#ifndef FPN_CHAINS_H
#define FPN_CHAINS_H

#include "support/job.h"

// For a block that is a whole loop. Returns whether it made any; `count` numbers a function's chains.
bool make_chains(Job *job, Block block, unsigned *count);
// Turns all links back into markers.
void expand_chains(Job *job);

#endif
