// Strict code has hot paths too. They follow the rounding mode and raise no flag of their own.
// RUN: %cc -O2 -ffp-model=strict -fverify-intermediate-code %s -lm -o %t
// RUN: %t | FileCheck %s --check-prefix=FP64
// RUN: FPNARROW_FORMAT=bf16 %t | FileCheck %s --check-prefix=BF16
// RUN: %cc -O2 -ffp-model=strict %format=bf16 -S -emit-llvm %s -o - | FileCheck %s --check-prefix=IR
#include <fenv.h>
#include <stdio.h>

// IR-LABEL: define {{.*}}@third
// IR: @llvm.experimental.constrained.fdiv
__attribute__((noinline)) static double third(int mode) {
  double one = 1, three = 3;
  (void)fesetround(mode);
  const double quotient = one / three;
  (void)fesetround(FE_TONEAREST);
  return quotient;
}

int main(void) {
  // FP64: 0x1.5555555555556p-2 0x1.5555555555555p-2
  // BF16: 0x1.56p-2 0x1.56p-2
  printf("%a %a\n", third(FE_UPWARD), third(FE_DOWNWARD));
  const volatile double x = 1.5;
  (void)feclearexcept(FE_ALL_EXCEPT);
  const volatile double sum = x + x;
  // FP64: 3 flags 0
  // BF16: 3 flags 0
  printf("%g flags %d\n", sum, fetestexcept(FE_ALL_EXCEPT));
}
