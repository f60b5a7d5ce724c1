// The back end may fold a negation into an fma, which would lose the sign of a zero in splitting.
// REQUIRES: qemu-aarch64
// RUN: %cc %aarch64 -O2 %format=bf16 %s -o %t && qemu-aarch64 %t | FileCheck %s
#include <arm_neon.h>
#include <stdio.h>

__attribute__((noinline, used)) static double add_lanes(float64x2_t both) {
  return vgetq_lane_f64(both, 0) + vgetq_lane_f64(both, 1);
}

int main(void) {
  const volatile double zero = -0.0;
  // CHECK: {{^}}-0{{$}}
  printf("%g\n", add_lanes(vdupq_n_f64(zero)));
}
