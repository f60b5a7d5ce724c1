// What the setters accept, and that a refusal changes nothing.
// DEFINE: %{check} = %s -o %t && %t | FileCheck %s --match-full-lines --check-prefix
// RUN: %cc -O2 %{check}=BOTH
// RUN: %cxx -O2 -xc++ %{check}=BOTH
// RUN: %cc -O2 -static %{check}=BOTH
// RUN: %cc -O2 %format=e11mdyn %{check}=MANTISSA
// RUN: %cc -O2 %format=edynm23 %{check}=EXPONENT
// RUN: %cc -O2 %format=bf16 %{check}=NEITHER
#include <fpnarrow.h>
#include <limits.h>
#include <stdio.h>

static void show(int status) {
  volatile double three = 3, large = 1e10;
  printf("%d e%dm%d %a %s\n", status, fpnarrow_get_exponent(), fpnarrow_get_mantissa(), 1 / three,
         large * 1 < 2e10 ? "fits" : "overflows");
}

int main(void) {
  // BOTH: 0 e11m52 0x1.5555555555555p-2 fits
  // MANTISSA: 0 e11m52 0x1.5555555555555p-2 fits
  // EXPONENT: 0 e11m23 0x1.555556p-2 fits
  // NEITHER: 0 e8m7 0x1.56p-2 fits
  show(0);
  // BOTH-NEXT: 0 e11m3 0x1.6p-2 fits
  // MANTISSA-NEXT: 0 e11m3 0x1.6p-2 fits
  // EXPONENT-NEXT: -1 e11m23 0x1.555556p-2 fits
  // NEITHER-NEXT: -1 e8m7 0x1.56p-2 fits
  show(fpnarrow_set_mantissa(3));
  // BOTH-NEXT: 0 e5m3 0x1.6p-2 overflows
  // MANTISSA-NEXT: -1 e11m3 0x1.6p-2 fits
  // EXPONENT-NEXT: 0 e5m23 0x1.555556p-2 overflows
  // NEITHER-NEXT: -1 e8m7 0x1.56p-2 fits
  show(fpnarrow_set_exponent(5));
  // BOTH-NEXT: 0 e8m23 0x1.555554p-2 fits
  // MANTISSA-NEXT: -1 e11m3 0x1.6p-2 fits
  // EXPONENT-NEXT: 0 e8m23 0x1.555554p-2 fits
  // NEITHER-NEXT: -1 e8m7 0x1.56p-2 fits
  show(fpnarrow_set_format("fp32:rz"));
  // A size leaves the rounding as it is.
  // BOTH-NEXT: 0 e8m7 0x1.54p-2 fits
  // MANTISSA-NEXT: 0 e11m7 0x1.56p-2 fits
  // EXPONENT-NEXT: -1 e8m23 0x1.555554p-2 fits
  // NEITHER-NEXT: -1 e8m7 0x1.56p-2 fits
  show(fpnarrow_set_mantissa(7));

  // BOTH-NEXT: -14 e8m7 0x1.54p-2 fits
  // MANTISSA-NEXT: -14 e11m7 0x1.56p-2 fits
  // EXPONENT-NEXT: -14 e8m23 0x1.555554p-2 fits
  // NEITHER-NEXT: -14 e8m7 0x1.56p-2 fits
  show(fpnarrow_set_exponent(1) + fpnarrow_set_exponent(12) + fpnarrow_set_exponent(INT_MIN) +
       fpnarrow_set_exponent(256 + 5) + fpnarrow_set_mantissa(-1) + fpnarrow_set_mantissa(53) +
       fpnarrow_set_mantissa(255) + fpnarrow_set_mantissa(INT_MAX) + fpnarrow_set_format(NULL) +
       fpnarrow_set_format("") + fpnarrow_set_format("fp16:up") + fpnarrow_set_format("dynamic") +
       fpnarrow_set_format("float-float") + fpnarrow_set_format("fp16;main=fp32"));
  return 0;
}
