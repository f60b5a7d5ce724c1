// Seeded operands.
#ifndef FPNARROW_TEST_RANDOM_H
#define FPNARROW_TEST_RANDOM_H

#include "settings/settings.h"

#include <math.h>

static inline uint64_t random_bits(void) {
  static uint64_t state;
  return fpn_scramble(state += 0x9e3779b97f4a7c15);
}

static inline int random_int(int least, int most) {
  return least + (int)((uint32_t)random_bits() % (uint32_t)(most - least + 1));
}

// Of either sign, with that many significant bits and an exponent in that range.
static inline double random_number(int bits, int least, int most) {
  const uint64_t digits = (random_bits() | UINT64_C(1) << 63) >> (64 - bits);
  const double x = ldexp((double)digits, random_int(least, most) - bits + 1);
  return random_int(0, 1) ? x : -x;
}

#endif
