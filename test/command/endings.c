// A crash, another exit status and a loop that no longer converges are results.
// RUN: %enter && fpnarrow-cc -O1 %s -o app
// RUN: fpnarrow sweep --formats fp32,e11m9,e11m8,e11m7 -j2 --json r.json -- ./app | FileCheck %s
// CHECK: e11m9{{.*}} exit{{.*}} exit status 3; "did not converge"
// CHECK: e11m8{{.*}} crash{{.*}} signal 6 (Aborted)
// CHECK: e11m7{{.*}} timeout{{.*}} no end after
// CHECK-NOT: spins
// RUN: %json r.json '[r["status"] for r in runs] == ["ok", "exit", "crash", "timeout"]' \
// RUN:   'runs[1]["exit_status"] == 3' 'runs[2]["signal"] == 6' 'runs[3]["digits"] is None'

#include <fpnarrow.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(void) {
  volatile double one = 1;
  printf("third = %.17g\n", one / 3);
  switch (fpnarrow_get_mantissa()) {
  case 9: (void)fputs("did not converge\n", stderr); return 3;
  case 8: abort();
  case 7: return pause();
  default: return 0;
  }
}
