// RUN: %scan_expecting %s --format fp16 | FileCheck %s
// RUN: fpnarrow scan --format fp16:ieee %s | FileCheck %s --check-prefix=IEEE
// RUN: fpnarrow scan --format fp16:sat %s | FileCheck %s --check-prefix=SAT
#include <float.h>
#include <math.h>

static const double avogadro = 6.02e23; // finds: range

double fires(double x) {
  // CHECK: :[[#@LINE+2]]:8: warning: 65520 is above fp16's largest value, 65504, and becomes inf in arithmetic [range]
  // SAT: :[[#@LINE+1]]:8: {{.*}} becomes 65504
  x += 65520.0; // finds: range
  // CHECK: :[[#@LINE+2]]:8: warning: -1e-05 is below fp16's smallest value, 6.10352e-05, and becomes -0
  // IEEE-NOT: -1e-05 is
  x += -1e-5; // finds: range
  // IEEE: :[[#@LINE+1]]:8: warning: 1e-08 is below fp16:ieee's smallest value, 5.96046e-08
  x += 1e-8;                   // finds: range
  x += sizeof x > 4 ? 1e9 : 1; // finds: range
  x *= 100000;                 // finds: range
  x *= 1024.0 * 1024;          // finds: range folded
  // CHECK: :[[#@LINE+1]]:14: {{.*}} (from the macro 'DBL_MAX')
  return x + DBL_MAX; // finds: range
}

double quiet(double x, int count) {
  float single = (float)1e30;
  count += 100000 + (int)1e6;
  x += 65519.0;
  x += 0x1p-14;
  x *= avogadro;
  return x + 0.0 + HUGE_VAL + NAN + single + count;
}
