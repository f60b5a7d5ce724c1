// A program that calls a setter is built so that the setter works.
// RUN: %enter
// RUN: fpnarrow run --format bf16:rz %s | FileCheck %s
// CHECK: 0.33203125 0.33333333333333331
// RUN: fpnarrow sweep --formats bf16:rz --json r.json %s
// RUN: %json r.json 'runs[0]["status"] == "ok"'

#include <fpnarrow.h>
#include <stdio.h>

int main(int argc, char **argv) {
  (void)argv;
  const double narrow = argc / 3.0;
  const int status = fpnarrow_set_format("fp64");
  printf("%.17g %.17g\n", narrow, argc / 3.0);
  return status;
}
