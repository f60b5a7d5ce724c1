// The consequences of fp_custom's rules that the manual lists, on operands that the optimiser sees.
// RUN: for level in -O0 -O2; do \
// RUN:   %cc $level -w %format=fp16 %s -lm -o %t && %t | FileCheck %s --match-full-lines && \
// RUN:   %cc $level %s -lm -o %t && FPNARROW_FORMAT=fp16 %t | FileCheck %s --match-full-lines \
// RUN:   || exit 1; done
#include <math.h>
#include <stdio.h>

int main(void) {
  double largest = 65504, above = 65520, huge = 1e300, tiny = 0x1.ffffp-15, odd = 2049,
         x = 1 + 0x3p-10;

  double sum = largest + 16;
  // CHECK: overflow at first use: 65536 inf inf
  printf("overflow at first use: %g %g %g\n", sum, sum * 1.0, sum - largest);
  // CHECK-NEXT: a loaded operand is reduced once: 32768
  printf("a loaded operand is reduced once: %g\n", above * 0.5);
  // CHECK-NEXT: flushed before rounding: 0 -0
  printf("flushed before rounding: %g %g\n", tiny * 4, -tiny * 4);
  // CHECK-NEXT: no identities: 2048 2048 2048
  printf("no identities: %g %g %g\n", odd + 0.0, odd * 1.0, odd / 1.0);
  // CHECK-NEXT: nothing else reduces: 1e+300 -1e+300 1e+300 2049 1
  printf("nothing else reduces: %g %g %g %d %d\n", huge, -huge, fabs(-huge), (int)odd, odd > 2048);
  // CHECK-NEXT: only fma is fused: 0x1.8p-8 0x1.808p-8
  printf("only fma is fused: %a %a\n", x * x - 1, fma(x, x, -1));

  float single = 2049;
  long double extended = 2049;
  // CHECK-NEXT: other types: 2051 2051
  printf("other types: %g %Lg\n", (double)(single + 2), extended + 2);
  return 0;
}
