// Under :ieee a program behaves as if it had been retyped. fp_custom differs in each of these.
// RUN: %clang -Dreal=float %s -lm -o %t && %t | FileCheck %s --match-full-lines
// RUN: for level in -O0 -O2 "-O2 -fno-math-errno" "-O2 -ffp-model=strict"; do \
// RUN:   %cc $level -w %format=fp32:ieee %s -lm -o %t && %t | FileCheck %s --match-full-lines && \
// RUN:   %cc $level -w %s -lm -o %t && FPNARROW_FORMAT=fp32:ieee %t | FileCheck %s --match-full-lines && \
// RUN:   FPNARROW_FORMAT=fp32 %t | FileCheck %s --match-full-lines --check-prefix=CUSTOM || exit 1; done
#include <stdio.h>
#include <tgmath.h>

#ifndef real
#define real double
#endif

static int count_steps(real end, real step) {
  int steps = 0;
  for (real t = 0; t < end && steps < 1000; steps++)
    t += t + step > end ? end - t : step; // NOLINT(bugprone-float-loop-counter)
  return steps;
}

int main(void) {
  real a = 4097, small = 0x1p-30, odd = 16777217, even = 16777216, below_one = 0x1.fffffff8p-1;
  real tiny = 0x1p-140, huge = 1e300, lost = 1e-300;

  // CHECK: one rounding: 16785410
  // CUSTOM: one rounding: 16785408
  printf("one rounding: %.0f\n", fma(a, a, small));
  // CHECK-NEXT: subnormal: 0x1p-141
  // CUSTOM-NEXT: subnormal: 0x0p+0
  printf("subnormal: %a\n", tiny / 2);
  // CHECK-NEXT: time loop: 4 steps
  // CUSTOM-NEXT: time loop: 1000 steps
  printf("time loop: %d steps\n", count_steps(0.01, 0.003));
  // CHECK-NEXT: comparisons: 1 0 1 1 0
  // CUSTOM-NEXT: comparisons: 0 1 0 0 1
  printf("comparisons: %d %d %d %d %d\n", odd == even, odd > even, below_one >= 1, lost == 0,
         (_Bool)lost);
  // CHECK-NEXT: conversions: 16777216 16777216 1 16777216
  // CUSTOM-NEXT: conversions: 16777217 16777217 0 16777217
  printf("conversions: %ld %lu %d %.0Lf\n", (long)odd, (unsigned long)odd, (int)below_one,
         (long double)odd);
  // CHECK-NEXT: to integers: 1 1 16777216
  // CUSTOM-NEXT: to integers: 0 0 16777217
  printf("to integers: %g %g %ld\n", floor(below_one), trunc(below_one), lround(odd));
  // CHECK-NEXT: classes: 1 0 1 0
  // CUSTOM-NEXT: classes: 0 1 0 1
  printf("classes: %d %d %d %d\n", isinf(huge) != 0, isfinite(huge) != 0,
         fpclassify(lost) == FP_ZERO, isnormal(lost) != 0);

  real two = 2, fraction = 0.1, whole;
  // CHECK-NEXT: remainders: 0.0999999717 -2.98023224e-08 0
  // CUSTOM-NEXT: remainders: 0.1 -1.11022302e-16 0.999999999
  printf("remainders: %.9g %.9g %.9g\n", fmod(two, fraction), remainder(two, fraction),
         _Generic(whole, float: modff, double: modf)(below_one, &whole));
  int exponent;
  // CHECK-NEXT: parts: 0.5 0 inf
  // CUSTOM-NEXT: parts: 0.999999999 -1 0.0933264
  printf("parts: %.9g %d %g\n", frexp(below_one, &exponent), ilogb(below_one), ldexp(huge, -1000));
  return 0;
}
