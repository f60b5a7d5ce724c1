// The back end may fold a negation into an fma, which would lose the sign of a zero in splitting.
// REQUIRES: qemu-aarch64
// RUN: %cc %aarch64 -O2 %format=bf16 %s -o %t && qemu-aarch64 %t | FileCheck %s
#include <arm_neon.h>
#include <stdio.h>

double zeros[] = {-0.0, -0.0};

int main(void) {
  const float64x2_t both = vld1q_f64(zeros);
  // CHECK: {{^}}-0 -0{{$}}
  printf("%g %g\n", vaddvq_f64(both), vgetq_lane_f64(vaddq_f64(both, both), 1));
}
