// A time loop that spins under float-float is explained, and the advice ends it.
// RUN: %enter
// RUN: fpnarrow sweep --formats float-float --timeout 1 %s -DLIMIT=end | FileCheck %s
// CHECK: float-float{{ +}}timeout
// CHECK: In float-float, sums keep 48 bits{{.*}}end * (1 - 1e-12)
// RUN: fpnarrow sweep --formats float-float --no-search --digits 10 %s

#include <stdio.h>

#ifndef LIMIT
#define LIMIT (end * (1 - 1e-12))
#endif

static volatile double end = 0.1;

int main(void) {
  double t = 0;
  while (t < LIMIT)
    t += end - t < 0.003 ? end - t : 0.003;
  printf("%.17g\n", t / 3);
  return 0;
}
