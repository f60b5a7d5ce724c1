// A region is a run of steps with no side effect between them. Its hot path computes them all as if
// nothing were special, and then decides once. If that fails, the steps themselves redo the work.
#ifndef FPN_REGIONS_H
#define FPN_REGIONS_H

#include "expand/steps.h"

struct Region {
  Job *job;
  Value function;
  unsigned steps;
  Nesting nesting;

  // The step that region_next has reached, and the hot path's values of its arguments.
  const Step *step;
  Value call, arguments[MOST_STEP_ARGUMENTS];
  unsigned count;

  // For regions.c.
  List members;
  size_t next;
  Map hot;
  Block cold;
  Value fault;
  Map spreads; // for shortcuts.c
};

// Gives the function's steps their hot paths.
void build_regions(Job *job, Value function);

// For a step's build_hot_path. Advances to the next step; false after the last.
bool region_next(Region *region);
void region_define(Region *region, Value result);
// The hot path is right only if this holds, in all lanes.
void region_require(Region *region, Value condition);

// The opposite, for a condition that is never poison.
void region_reject(Region *region, Value fault);
// For a hot path that would rather leave at once: where the steps redo the work.
Block region_cold_path(Region *region);

#endif
