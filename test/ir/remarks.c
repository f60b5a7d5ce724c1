// -Rpass=fpnarrow says what was rewritten in each function.
// RUN: %cc -O2 -w %format=bf16 -Rpass=fpnarrow -c %s -o %t.o 2>&1 | FileCheck %s -DFORMAT=bf16 --implicit-check-not=remark:
// RUN: %cc -w -Rpass=fpnarrow -c %s -o %t.o 2>&1 | FileCheck %s -DFORMAT=dynamic --implicit-check-not=remark:
// RUN: %cc -w -c %s -o %t.o 2>&1 | count 0
#include <math.h>

// NOLINTBEGIN(misc-use-internal-linkage)
// CHECK: remarks.c:[[#@LINE+1]]:{{.*}} remark: fpnarrow: 'all' in [[FORMAT]]: 2 add, 1 sub, 1 mul, 1 div, 1 sqrt, 1 fma rewritten, 0 left at full precision
double all(double a, double b) {
  return fma(a * b + a, sqrt(a - b), a / b) + 1;
}

// CHECK: remarks.c:[[#@LINE+1]]:{{.*}} remark: fpnarrow: 'wave' in [[FORMAT]]: nothing rewritten, 1 left at full precision
double wave(double a) {
  return sin(a);
}

float single(float a) {
  return a * a;
}
// NOLINTEND(misc-use-internal-linkage)
