// Sums that the hot path does not watch still flush and overflow, from operands at every distance
// from the ends of the range. -O0 has no hot path.
// RUN: for format in bf16 fp32 e10m1 fp32:ieee; do \
// RUN:   %cc -O0 -w %format=$format %s -lm -o %t.slow && %cc -O2 -w %format=$format %s -lm -o %t && \
// RUN:   %t.slow > %t.expected && %t | diff %t.expected - || exit 1; done
// RUN: %cc -O2 %format=fp32 %s -lm -o %t && %t | FileCheck %s --match-full-lines
#include <math.h>
#include <stdio.h>

__attribute__((noinline)) static double cancel(double a, double b, double c) {
  return (a - b) + c;
}

__attribute__((noinline)) static double grow(double x) {
#pragma clang loop unroll(full)
  for (int i = 0; i < 10; i++)
    x += x;
  return x;
}

__attribute__((noinline)) static double grow_twice(double x) {
  return (x + x) + (x + x);
}

int main(void) {
  static const double next[] = {2, 1.5 + 0x1p-7, 1.5 + 0x1p-23};
  for (int binade = -520; binade <= 520; binade++) {
    const double x = ldexp(1, binade);
    printf("%d: %a %a", binade, grow(x), grow_twice(x));
    for (int i = 0; i < 3; i++)
      printf(" %a", cancel(ldexp(next[i], binade), ldexp(1.5, binade), 0));
    printf("\n");
  }
  return 0;
}
// CHECK: -104: 0x1p-94 0x1p-102 0x1p-105 0x1p-111 0x0p+0
// CHECK-NEXT: -103: 0x1p-93 0x1p-101 0x1p-104 0x1p-110 0x1p-126
// CHECK: 118: inf 0x1p+120 0x1p+117 0x1p+111 0x1p+95
// CHECK: 126: inf inf 0x1p+125 0x1p+119 0x1p+103
