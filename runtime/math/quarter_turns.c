// Payne and Hanek's reduction, for angles that are large or lie close to a multiple of pi / 2.
// A remainder can be as small as about 2^-64, so the fraction of a turn is kept to 128 bits.
#include "math/trigonometric.h"

// Modulo 1, in units of 2^-128.
typedef struct {
  uint64_t high, low;
} Turns;

ALWAYS_INLINE Turns turns_sum(Turns a, Turns b) {
  return (Turns){a.high + b.high + (a.low + b.low < a.low), a.low + b.low};
}

ALWAYS_INLINE Turns turns_negated(Turns a) {
  return (Turns){-a.high - (a.low != 0), -a.low};
}

static uint32_t table_word(int32_t index) {
  return index < 0 ? 0 : turns_per_radian[index];
}

// The first 32 bits of the fraction of 2^exponent / (2 pi).
static uint32_t turn_bits(int32_t exponent) {
  int32_t index = exponent >> 5;
  return high_word(join_words(table_word(index), table_word(index + 1)) << (exponent & 31));
}

// The turns in digits * 2^exponent radians, a word at a time from the least.
ALWAYS_INLINE Turns turns_of(uint32_t digits, int32_t exponent) {
  Turns turns = {0, 0};
  uint64_t product = 0;
#pragma GCC unroll 1
  for (int32_t offset = 128; offset >= 0; offset -= 32) {
    product = (uint64_t)digits * turn_bits(exponent + offset) + (product >> 32);
    turns = (Turns){product << 32 | turns.high >> 32, turns.high << 32 | turns.low >> 32};
  }
  return turns;
}

uint64_t fpn_quarter_turns(fpn_pair x) {
  // Half a quarter more, so that the top two bits round to nearest.
  Turns turns = {1ULL << 61, 0};
#pragma GCC unroll 1
  for (int32_t part = 0; part < 2; part++) {
    // The parts are hi and lo, or the two words of a box's significand.
    bool plain = is_finite(x.hi);
    uint64_t bits = plain ? fpn_bits_from_float(part ? x.lo : x.hi) : fpn_box_bits(x);
    int32_t dropped = plain || part ? 32 : 0;
    Turns term = turns_of((uint32_t)(fpn_bits_significand(bits) >> dropped),
                          fpn_bits_exponent(bits) + dropped);
    turns = turns_sum(turns, bits & B64_SIGN ? turns_negated(term) : term);
  }
  uint64_t quarters = turns.high >> 62;
  turns.high -= (quarters << 62) + (1ULL << 61);
  uint64_t sign = turns.high & B64_SIGN;
  turns = sign ? turns_negated(turns) : turns;
  int32_t zeros = __builtin_clzll(turns.high | 1);
  uint64_t digits = turns.high << zeros | turns.low >> (64 - zeros);
  return sign | (fpn_bits_from_scaled(digits, -62 - zeros) & ~3ULL) | quarters;
}
