// Tests, for all the values of a region at once, that each is zero or in the hot path's range.
#ifndef FPN_WATCH_H
#define FPN_WATCH_H

#include "expand/regions.h"

typedef enum {
  WATCH_TOP_WORD, // a value whose top 32 bits are zero is zero, or rounds correctly as it is
  WATCH_ALL_BITS,
} Scrutiny;

typedef struct {
  Region *region;
  Value floor, ceiling; // as fpn_hot_floor and fpn_hot_ceiling give them
  bool every_nan;       // else a NaN whose top word is all ones may pass for zero

  // For watch.c. By scrutiny, a scalar and a vector that wait for another to share a register with.
  Value scalar[2], vector[2];
  Value lowest, highest;
} Watch;

void watch_value(Watch *watch, Value value, Scrutiny scrutiny);
// Adds the outcome to what the region requires.
void watch_finish(Watch *watch);

#endif
