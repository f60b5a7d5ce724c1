// Shows from outside which format a function computes in.
#ifndef BITS_H
#define BITS_H

#include <stdio.h>

// Must be written in the function under test, so it is a macro.
#define THIRD(x) ((x) / 3.0)

static volatile double one = 1;

// Prints the number of mantissa bits in a third. Its bits alternate, so rounding it leaves the
// last bit set at an odd width. The tests use odd widths, and 52.
static inline void show(const char *name, double third) {
  unsigned long long bits;
  __builtin_memcpy(&bits, &third, sizeof bits);
  printf("%s=%d\n", name, 52 - __builtin_ctzll(bits));
}

#endif
