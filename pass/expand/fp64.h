// A dynamic build runs at fp64 by default, and so does every reference run. A plain copy of a whole
// loop for that case is smaller and faster than a path for it through each region.
#ifndef FPN_FP64_H
#define FPN_FP64_H

#include "support/job.h"

// Adds to `rounding` the blocks that then run only while some word stands for another format.
void copy_loops_for_fp64(Job *job, Value function, Map *rounding);

// Whether the word of a step's call stands for fp64.
Value build_is_fp64(Job *job, Value call);

#endif
