// Values worked out from the standards, so that the model and the runtime cannot err together.
// RUN: %cc -O2 %s -o %t && %t | FileCheck %s --match-full-lines
#include <fpnarrow.h>
#include <math.h>
#include <stdio.h>

static void show(const char *format, double a, double b) {
  if (fpnarrow_set_format(format) != 0)
    return;
  const double sum = a + b, negative = -a - b;
  if (isnan(sum) && isnan(negative))
    printf("%s nan\n", format);
  else
    printf("%s %.17g %.17g\n", format, sum, negative);
}

int main(void) {
  show("fp32:ru", 1, 0x1p-100);  // CHECK: fp32:ru 1.0000001192092896 -1
  show("fp32:rd", 1, 0x1p-100);  // CHECK-NEXT: fp32:rd 1 -1.0000001192092896
  show("fp32:rz", 1, -0x1p-100); // CHECK-NEXT: fp32:rz 0.99999994039535522 -0.99999994039535522
  show("fp32:ro", 1, 0x1p-100);  // CHECK-NEXT: fp32:ro 1.0000001192092896 -1.0000001192092896
  show("fp64:ru", 1, 0x1p-100);  // CHECK-NEXT: fp64:ru 1.0000000000000002 -1
  show("fp16:ieee", 2048, 1);    // CHECK-NEXT: fp16:ieee 2048 -2048
  show("fp16:ra", 2048, 1);      // CHECK-NEXT: fp16:ra 2050 -2050

  show("fp16:ieee", 1, -1);   // CHECK-NEXT: fp16:ieee 0 0
  show("fp16:rd", 1, -1);     // CHECK-NEXT: fp16:rd -0 -0
  show("e4m3fnuz:rd", 1, -1); // CHECK-NEXT: e4m3fnuz:rd 0 0

  show("fp16:ieee", 65504, 15); // CHECK-NEXT: fp16:ieee 65504 -65504
  show("fp16:ieee", 65504, 16); // CHECK-NEXT: fp16:ieee inf -inf
  show("fp16:rz", 65504, 64);   // CHECK-NEXT: fp16:rz 65504 -65504
  show("fp16:ru", 65504, 64);   // CHECK-NEXT: fp16:ru inf -65504
  show("fp16:sat", 65504, 64);  // CHECK-NEXT: fp16:sat 65504 -65504

  show("e4m3:ieee", 240, 8);    // CHECK-NEXT: e4m3:ieee inf -inf
  show("e4m3fn", 448, 16);      // CHECK-NEXT: e4m3fn 448 -448
  show("e4m3fn", 448, 18);      // CHECK-NEXT: e4m3fn nan
  show("e4m3fn:sat", 448, 18);  // CHECK-NEXT: e4m3fn:sat 448 -448
  show("e4m3fn", 0x1p-9, 0);    // CHECK-NEXT: e4m3fn 0.001953125 -0.001953125
  show("e4m3fnuz", 240, 8);     // CHECK-NEXT: e4m3fnuz nan
  show("e4m3fnuz", 0x1p-10, 0); // CHECK-NEXT: e4m3fnuz 0.0009765625 -0.0009765625
  show("e5m2fnuz", 57344, 1);   // CHECK-NEXT: e5m2fnuz 57344 -57344
  show("e3m2fn", 28, 28);       // CHECK-NEXT: e3m2fn 28 -28
  show("e2m3fn", 7.5, 1);       // CHECK-NEXT: e2m3fn 7.5 -7.5
  show("e2m1fn", 4, 1);         // CHECK-NEXT: e2m1fn 4 -4
  show("e2m1fn", INFINITY, 0);  // CHECK-NEXT: e2m1fn 6 -6
  return 0;
}
