// fp_custom compares t with an unrounded 0.01, which it never reaches. Retyped, the loop ends.
// RUN: %enter && fpnarrow-cc -O1 %s -o app
// RUN: fpnarrow sweep --formats fp32 --timeout 1 --json r.json -- ./app | FileCheck %s
// CHECK: fp32{{.*}} timeout
// CHECK: The program spins in fp32 but ends in fp32:ieee.{{.*}} Use the :ieee forms
// RUN: %json r.json 'len(runs) == 1' 'checks[0]["status"] == "ok"'

// The search then goes on in those forms, or it would ask for all 52 bits.
// RUN: fpnarrow sweep --formats fp32 --digits 5 --timeout 1 --json r.json -- ./app || test $? = 1
// RUN: %json r.json 'verdict["format"].endswith(":ieee")' 'verdict["mantissa"] < 23' \
// RUN:   'verdict["hardware"] == "fp32"'

// So does tune, or it would keep the loop's function in fp64.
// RUN: fpnarrow tune --digits 5 --timeout 1 --json r.json -O1 %s | FileCheck %s --check-prefix=TUNE
// TUNE: The program spins in fp32 but ends in fp32:ieee.
// RUN: %json r.json 'spec == "fp32:ieee"'

#include <stdio.h>

int main(void) {
  volatile double t = 0;
  double y = 1;
  while (t < 0.01) {
    const double step = t + 0.003 > 0.01 ? 0.01 - t : 0.003;
    y -= step * y;
    t += step;
  }
  printf("y = %.17g\n", y);
  return 0;
}
