// Rules that a program sets apply from that point, even in the function that sets them.
// RUN: %cc %verify -O0 %scopes %s -o %t && %t | FileCheck %s --match-full-lines
// RUN: %cc %verify -O3 %scopes %s -o %t && %t | FileCheck %s --match-full-lines
// RUN: %cc -O2 -flto -fuse-ld=lld -static -Wl,--gc-sections %scopes %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
#include "Inputs/bits.h"

#include <fpnarrow.h>

static inline double helper(double x) {
  return THIRD(x);
}

double callee(double x) {
  return THIRD(x);
}

FPNARROW_USE("e8m3") double pinned(double x) {
  return helper(x);
}

static inline void report(int status) {
  const double x = 1;
  printf("%d %d ", status, fpnarrow_get_mantissa());
  show("helper", helper(x));
  show("callee", callee(x));
  show("pinned", pinned(x));
}

int main(void) {
  // CHECK: 0 7 helper=9
  // CHECK-NEXT: callee=7
  // CHECK-NEXT: pinned=3
  report(fpnarrow_set_format("bf16;helper=e8m9"));
  // CHECK-NEXT: 0 23 helper=23
  // CHECK-NEXT: callee=23
  // CHECK-NEXT: pinned=3
  report(fpnarrow_set_format("bf16;tree:main=fp32"));
  // CHECK-NEXT: 0 23 helper=23
  // CHECK-NEXT: callee=7
  report(fpnarrow_set_format("bf16;main=fp32"));
  // A size setter changes the default and keeps the rules.
  // CHECK: 0 23 helper=23
  // CHECK-NEXT: callee=5
  report(fpnarrow_set_mantissa(5));
  // CHECK: -1 23 helper=23
  // CHECK-NEXT: callee=5
  report(fpnarrow_set_format("fp64;main=e8m9;callee=float-float"));
  // CHECK: 0 52 helper=52
  // CHECK-NEXT: callee=52
  report(fpnarrow_set_format("fp64"));
}
