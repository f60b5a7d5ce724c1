// The C library has other names for its functions on doubles.
// RUN: %cc -g -fno-caret-diagnostics -Os %format=fp16:ieee %s -lm -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %t | FileCheck %s --check-prefix=RESULTS
// RUN: %cc -w -Os %format=float-float %s -lm -o %t && %t | FileCheck %s --check-prefix=PAIRS
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include <math.h>
#include <stdio.h>

#undef isinf // for the function

static volatile double two = 2, beyond_range = 1e6, between_values = 2049;

int main(void) {
  // RESULTS: root 1.41406
  // PAIRS: root 1.41421
  printf("root %g\n", sqrtf64(two));
  // Under -Os, fpclassify is a call.
  // RESULTS: infinite 1 1, remainder 0
  // PAIRS: infinite 0 0, remainder 1
  printf("infinite %d %d, remainder %g\n", fpclassify(beyond_range) == FP_INFINITE,
         isinf(beyond_range), drem(between_values, 2));

  int sign;
  double sum = sinf64(two);       // CHECK: warning: fpnarrow: 'sin' computes at full precision
  sum += expf32x(two);            // CHECK: warning: fpnarrow: 'exp' computes
  sum += lgammaf64_r(two, &sign); // CHECK: warning: fpnarrow: 'lgamma_r' computes
  sum += fdiv(1, two);            // CHECK: warning: fpnarrow: 'fdiv' computes
  sum += f32sqrtf64(two);         // CHECK: warning: fpnarrow: 'f32sqrtf64' computes
  sum += sinf32(2);
  return sum == 0;
}
