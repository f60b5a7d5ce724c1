// What stays in double is said beside the verdict, once.
// RUN: %enter
// RUN: fpnarrow sweep --digits 3 --json r.json %s -Wall | FileCheck %s
// CHECK:      Compiler warnings
// CHECK-NEXT: warnings.c:[[@LINE+11]]:{{.*}}erf
// CHECK-EMPTY:
// CHECK-NEXT: For 3 digits{{.*}} warnings name arithmetic that this does not cover
// RUN: %json r.json 'len(warnings) == 1'
// RUN: fpnarrow run --format bf16 %s 2>&1 | grep 'warning: .*erf'

#include <math.h>
#include <stdio.h>

int main(int argc, char **argv) {
  (void)argv;
  printf("%.17g\n", erf(argc / 3.0) / 7);
  return 0;
}
