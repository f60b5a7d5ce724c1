// Tests, for all the values of a region at once, that each is zero or in the hot path's range.
#ifndef FPN_WATCH_H
#define FPN_WATCH_H

#include "expand/regions.h"

typedef enum {
  WATCH_TOP_WORD, // a value whose top 32 bits are zero is zero, or rounds correctly as it is
  WATCH_ALL_BITS,
} Scrutiny;

typedef enum { WATCH_SCALARS, WATCH_VECTORS, WATCH_WORDS, WATCH_LEVELS } WatchLevel;

typedef struct {
  Region *region;
  Value floor, ceiling; // as fpn_hot_floor and fpn_hot_ceiling give them
  bool every_nan;       // else a NaN whose top word is all ones may pass for zero
  bool dense;           // look at 16 bits instead of 32, which pays for many values

  // For watch.c. By scrutiny and level, what waits for another to share a register with.
  Value waiting[2][WATCH_LEVELS];
  Value lowest, highest;
} Watch;

void watch_value(Watch *watch, Value value, Scrutiny scrutiny);
// Adds the outcome to what the region requires.
void watch_finish(Watch *watch);

#endif
