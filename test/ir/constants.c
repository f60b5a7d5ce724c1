// A constant operand that a static format cannot hold gets a warning.
// RUN: %cc -gline-tables-only %format=fp16 -c %s -o %t.o 2>&1 | FileCheck %s --check-prefixes=CHECK,CUSTOM --implicit-check-not=warning:
// RUN: %cc -O2 -gline-tables-only %format=fp16:ieee -c %s -o %t.o 2>&1 | FileCheck %s --check-prefixes=CHECK,IEEE --implicit-check-not=warning:
// RUN: %cc %format=fp16 -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=BARE
// RUN: %cc -gline-tables-only %format=e4m3fn -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=FP8
// RUN: %cc -gline-tables-only %format=fp16:sat -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=SAT
// RUN: %cc -Werror -c %s -o %t.o
// RUN: %cc -Werror %format=fp32 -c %s -o %t.o
#include <math.h>

void scale(double *x) { // NOLINT(misc-use-internal-linkage)
  // CHECK: constants.c:[[#@LINE+4]]:8: warning: fpnarrow: the constant 1e+06 overflows fp16{{.*}}, where it acts as inf
  // BARE: warning: fpnarrow: in 'scale': the constant 1e+06 overflows fp16
  // FP8: the constant 1e+06 overflows e4m3fn, where it acts as nan
  // SAT: the constant 1e+06 overflows fp16:sat, where it acts as 65504
  x[0] *= 1e6;
  // CHECK: constants.c:[[#@LINE+1]]:8: warning: fpnarrow: the constant -1e-12 is flushed in fp16{{.*}}, where it acts as -0
  x[1] += -1e-12;
  // CUSTOM: constants.c:[[#@LINE+1]]:8: warning: fpnarrow: the constant 1e-06 is flushed in fp16
  x[2] -= 1e-6;
  // IEEE: constants.c:[[#@LINE+1]]:8: warning: fpnarrow: the constant 65520 overflows fp16:ieee
  x[3] /= 65520;
  // IEEE: constants.c:[[#@LINE+1]]:{{[0-9]+}}: warning: fpnarrow: the constant 1e-14 is flushed in fp16:ieee
  x[4] = x[4] < 1e-14;

  x[5] = 1e30;
  x[6] = x[6] * 65504 + 0x1p-14 + 0 - INFINITY;
}
