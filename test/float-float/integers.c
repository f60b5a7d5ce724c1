// Integer sums below 2^48 are exact, whichever routine adds them.
// RUN: for level in -O0 -O2 -Oz; do %pairs $level %s -o %t && %t | FileCheck %s || exit; done
// CHECK: 0 wrong
#include "Inputs/random.h"

#include <stdio.h>

enum { TERMS = 64 };

int main(void) {
  int wrong = 0;
  for (int trial = 0; trial < 4000; trial++) {
    const int bits = random_int(36, 42);
    double sum = 0, magnitudes = 0, squares = 0, count = 0x1p48 - TERMS - 1;
    int64_t exact_sum = 0, exact_magnitudes = 0, exact_squares = 0;
    for (int i = 0; i < TERMS; i++) {
      const int64_t term = (int64_t)(random_bits() >> (64 - bits));
      const int32_t small = (int32_t)(term >> 21) - 1000;
      const int64_t signed_term = trial % 2 && i % 3 == 0 ? -term : term;
      sum += (double)signed_term, exact_sum += signed_term;
      magnitudes += fabs((double)signed_term), exact_magnitudes += term;
      squares += (double)small * small, exact_squares += (int64_t)small * small;
      count++;
    }
    wrong += (int64_t)sum != exact_sum || (int64_t)magnitudes != exact_magnitudes ||
             squares != (double)exact_squares || count != 0x1p48 - 1;
  }
  printf("%d wrong\n", wrong);
  return 0;
}
