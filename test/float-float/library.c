// A program gets only the routines that it uses. Functions that the runtime lacks are flagged, and
// go to the C library.
// RUN: %cc -O2 -g %format=float-float -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: llvm-nm %t.o > %t.symbols
// RUN: grep -q '_exp$' %t.symbols
// RUN: not grep -E '_(log|sin|pow|erf|sqrt|div|fmod|floor)| U exp' %t.symbols
// RUN: %clang %t.o -lm -o %t && %t | FileCheck %s --check-prefix=OUTPUT
// RUN: not %cc -O2 %format=float-float -mllvm -fpnarrow-math=error -c %s -o %t.o
// RUN: echo 'int next(int n) { return n + 1; }' | %pairs -O2 -xc -c - -o %t.o
// RUN: llvm-nm %t.o | not grep fpn
#include <math.h>
#include <stdio.h>

int main(int argc, char **argv) {
  (void)argv;
  const double x = argc * 1.5 + 0.25;
  // CHECK: library.c:[[@LINE+1]]:{{.*}} warning: {{.*}}'tgamma' {{.*}} target's own double
  const double gamma = tgamma(x);
  // CHECK: library.c:[[@LINE+1]]:{{.*}} warning: {{.*}}'remainder' {{.*}} target's own double
  const double rest = remainder(x, 0.5);
  // OUTPUT: 5.754602676006 0.919062526849 -0.25
  printf("%.12f %.12f %g\n", exp(x), gamma, rest);
  return 0;
}
