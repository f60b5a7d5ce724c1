// Finds a function's regions, and decides which are worth a hot path.
#ifndef FPN_PLANS_H
#define FPN_PLANS_H

#include "expand/steps.h"

typedef struct {
  // Steps, what depends on them, and loads: in order, next to each other, and a step first. There
  // are none if the region stays as it is.
  List members;
  unsigned steps;
  Nesting nesting;
  Block preheader;           // of its loop, if that is an innermost one and has one
  bool is_in_small_function; // one with few steps, and none on vectors
} Plan;

// In the order of the function's text.
void plan_regions(Job *job, Value function, List *plans);

static inline bool has_hot_path(Job *job, Value instruction) {
  return step_of(job, instruction) && step_of(job, instruction)->build_hot_path;
}

#endif
