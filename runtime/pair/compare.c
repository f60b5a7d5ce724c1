// Comparisons of pairs.
#include "pair/exact.h"

// Twice the distance of a above the point halfway between the two highs. Comparing hi and then lo
// would trip over the two spellings of a tie. These distances order as a and b do, and they are
// exact wherever they come close: when the highs are equal, or neighbours with both lows near half
// an ulp.
static float offset_of_first(fpn_pair a, fpn_pair b) {
  return mul_add(2.0f, a.lo, a.hi - b.hi);
}
static float offset_of_second(fpn_pair a, fpn_pair b) {
  return mul_add(2.0f, b.lo, -(a.hi - b.hi));
}

static bool both_plain(fpn_pair a, fpn_pair b) {
  return is_finite(a.hi - b.hi);
}

bool fpn_is_plain(fpn_pair a) {
  return is_finite(a.hi);
}

// The lows together are worth little more than 2^-23 of a high. An infinite hi makes both sides so.
bool fpn_are_apart(fpn_pair a, fpn_pair b) {
  return magnitude(a.hi - b.hi) * 0x1p23f > magnitude(a.hi + b.hi);
}

bool fpn_are_twins(fpn_pair a, fpn_pair b) {
  return (a.hi == b.hi) & (a.lo == b.lo) & is_finite(a.hi);
}

#define DEFINE_COMPARISON(name, relation)                                                         \
  bool fpn_##name##_hot(fpn_pair a, fpn_pair b) {                                                 \
    return offset_of_first(a, b) relation offset_of_second(a, b);                                 \
  }                                                                                               \
  bool fpn_##name##_holds(fpn_pair a, fpn_pair b, bool result) {                                  \
    (void)result;                                                                                 \
    return both_plain(a, b);                                                                      \
  }                                                                                               \
  bool fpn_##name(fpn_pair a, fpn_pair b) {                                                       \
    return both_plain(a, b) ? fpn_##name##_hot(a, b) : fpn_bits_##name(fpn_pack(a), fpn_pack(b)); \
  }

DEFINE_COMPARISON(less, <)
DEFINE_COMPARISON(less_equal, <=)
DEFINE_COMPARISON(equal, ==)
