// A vector register holds at least four floats, and a routine takes as long for four as for one. So
// steps that have one routine, and do not wait for one another, are joined into a *bundle*.
#ifndef FPN_PAIR_BUNDLES_H
#define FPN_PAIR_BUNDLES_H

#include "pair/routines.h"

enum { FEWEST_LANES = 4, MOST_LANES = 8 };

typedef struct {
  Value calls[MOST_LANES];
  unsigned count, lanes;
} Bundle;

// schedule.c. Builds a block's bundles, and returns whether it has any. `fewest` scalars are worth one.
bool bundle_steps(Job *job, Block block, unsigned fewest);

// bundles.c. The calls stand side by side. They are left without uses.
void build_bundle(Job *job, const Bundle *bundle);
// 1 for a scalar step.
unsigned lanes_of_step(Value call);

#endif
