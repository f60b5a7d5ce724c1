// Special values come in runs. These let a loop that has met some skip its hot path.
#ifndef FPN_SHORTCUTS_H
#define FPN_SHORTCUTS_H

#include "expand/plans.h"
#include "expand/regions.h"

// A NaN in a recurrence stays there. Returns an operand that the region computes for its loop's next
// iteration, and that makes all its results NaNs if it is one; or NULL.
Value find_carried_operand(Region *region);
// The result of the step at hand, if that operand is a NaN.
Value build_from_nan(Region *region);

// After that. Calls would take a short scalar loop several times as long as its work, so its steps
// are inlined where that matters most or costs least.
bool inlines_cold_path(Region *region, const Plan *plan);

// After a few failures in a row, a loop goes straight to its cold path for a while.
typedef struct {
  Value variable, count; // NULL for a region without patience
  Block cold;
} Patience;

// Leaves the builder where the hot path goes.
Patience start_with_patience(Region *region, Block preheader);
// At the end of the hot path.
void note_success(Region *region, Patience patience);
// Returns the block for the cold path, or NULL if nothing leads there.
Block note_failure(Region *region, Patience patience);

#endif
