// Comparisons of pairs.
#include "pair/exact.h"

bool fpn_is_plain(fpn_pair a) {
  return is_finite(a.hi);
}

bool fpn_lane_is_plain(fpn_pair a) {
  return magnitude(a.hi) <= __FLT_MAX__;
}

// The lows together are worth little more than 2^-23 of a high. An infinite hi makes both sides so.
bool fpn_are_apart(fpn_pair a, fpn_pair b) {
  return magnitude(a.hi - b.hi) * 0x1p23f > magnitude(a.hi + b.hi);
}

bool fpn_are_twins(fpn_pair a, fpn_pair b) {
  return (a.hi == b.hi) & (a.lo == b.lo) & is_finite(a.hi);
}
