// A power of two that saturates is one no longer, so a product or quotient with it needs rounding.
// RUN: for level in -O0 -O2; do %cc $level -fverify-intermediate-code %s -o %t \
// RUN:   && FPNARROW_FORMAT=e4m3fn:sat %t | FileCheck %s || exit 1; done
// RUN: %cc -O2 -w %format=e4m3fn:sat %s -o %t && %t | FileCheck %s
#include <stdio.h>

enum { COUNT = 64 };

static __attribute__((noinline)) void scale(int count, double *restrict up, double *restrict down) {
  for (int i = 0; i < count; i++) {
    up[i] *= 1024;
    down[i] /= 1024;
  }
}

int main(int argc, char **argv) {
  (void)argv;
  double up[COUNT], down[COUNT];
  for (int i = 0; i < COUNT; i++) {
    up[i] = 0.15625;
    down[i] = 96;
  }
  scale(COUNT - 1 + argc, up, down);
  // 1024 acts as 448, and the exact results are 70 and 0.2142...
  // CHECK: {{^}}72 0.21875{{$}}
  printf("%g %g\n", up[0], down[0]);
}
