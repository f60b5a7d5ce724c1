// A format with a wide range can give up a little of it at both ends. Sums of watched values then need
// no watching: they are multiples of the smallest normal value, and each at most doubles the size.
#ifndef FPN_MARGINS_H
#define FPN_MARGINS_H

#include "reduce/watch.h"

typedef struct {
  fpn_format format;
  bool affordable;
  Map depths; // for each value, how many unwatched sums lead to it
  unsigned deepest;
} Margins;

Margins start_margins(fpn_format format, bool splitting);
// 0 if the sum must be watched.
unsigned depth_of_sum(const Margins *margins, Value a, Value b);
// For a rounded value of the hot path. Its depth is 0 if it was watched.
void note_depth(Margins *margins, Value value, unsigned depth);
// Narrows the watch's limits as far as the sums need.
void finish_margins(Margins *margins, Watch *watch);

#endif
