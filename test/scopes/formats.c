// A function under a rule gives the bits of a whole program in that format.
// RUN: %clang -O2 -ffp-contract=off -I%runtime %s -lm -o %t.plain && %t.plain > %t.fp64
// RUN: %cc -O2 -march=native %format=float-float %s -lm -o %t && %t > %t.pairs
// RUN: %cc -O2 %format=fp16:ru %s -lm -o %t && %t > %t.up
// RUN: (grep first %t.fp64; grep second %t.pairs; grep third %t.up) > %t.expected
// RUN: %cc %verify -O2 -march=native %format='fp16:ru;first=fp64;second=float-float' %s -lm -o %t
// RUN: %t | diff - %t.expected
// RUN: %cc %verify -O2 -march=native %format='float-float;first=fp64;third=fp16:ru' %s -lm -o %t
// RUN: %t | diff - %t.expected
// RUN: %cc %verify -O2 -march=native %format='fp64;second=float-float;third=dynamic' %s -lm -o %t
// RUN: env FPNARROW_FORMAT=fp16:ru %t | diff - %t.expected
// RUN: %cc %verify -O2 -march=native -DPIN %scopes %s -lm -o %t
// RUN: env FPNARROW_FORMAT='bf16;first=fp64;third=fp16:ru' %t | diff - %t.expected
// RUN: not diff %t.fp64 %t.pairs
#include <fpnarrow.h>
#include <stdio.h>

static volatile double start = 0.1;

// Chaotic, so that a difference in the last bit shows.
static inline double iterate(void) {
  for (int i = 0; i < 20; i++)
    start = 3.7 * start - 3.7 * start * start;
  const double result = start;
  start = 0.1;
  return result;
}

double first(void) {
  return iterate();
}

#ifdef PIN
FPNARROW_USE("float-float")
#endif
double second(void) {
  return iterate();
}

double third(void) {
  return iterate();
}

int main(void) {
  printf("first %a\n", first());
  printf("second %a\n", second());
  printf("third %a\n", third());
}
