// sqrt sets errno for an operand that is negative once it has been reduced, and for no other.
// RUN: for level in -O0 -O2; do \
// RUN:   %cc $level %format=fp16 %s -lm -o %t && %t | FileCheck %s --check-prefixes=CHECK,NARROW && \
// RUN:   %cc $level %s -lm -o %t && %t | FileCheck %s --check-prefixes=CHECK,WIDE && \
// RUN:   FPNARROW_FORMAT=fp16:ieee %t | FileCheck %s --check-prefixes=CHECK,NARROW || exit 1; done
// RUN: %cc -O2 -fno-math-errno -S -emit-llvm %s -o - | not grep sqrtf
#include <errno.h>
#include <math.h>
#include <stdio.h>

static void show(volatile double x) {
  errno = 0;
  const double root = sqrt(x);
  printf("%g: %g, %s\n", x, isnan(root) ? NAN : root, errno == EDOM ? "EDOM" : "no error");
}

int main(void) {
  show(4);         // CHECK: 4: 2, no error
  show(-4);        // CHECK-NEXT: -4: nan, EDOM
  show(-0.0);      // CHECK-NEXT: -0: -0, no error
  show(-INFINITY); // CHECK-NEXT: -inf: nan, EDOM
  show(-NAN);      // CHECK-NEXT: nan: nan, no error
  // NARROW-NEXT: -1e-30: -0, no error
  // WIDE-NEXT: -1e-30: nan, EDOM
  show(-1e-30);

  volatile double negative = -1;
  errno = 0;
  (void)sqrt(negative);
  printf("unused: %d\n", errno == EDOM); // CHECK-NEXT: unused: 1
  return 0;
}
