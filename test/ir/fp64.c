// Static fp64 leaves the arithmetic as it is, contraction and vectorisation included.
// DEFINE: %{code} = -S %s -o - | sed -n '/^kernel:/,/^.Lfunc_end0/p'
// RUN: for flags in -O0 -O2 "-O3 -ffast-math"; do \
// RUN:   %clang $flags %{code} > %t.plain && test -s %t.plain && \
// RUN:   %cc -Werror $flags %format=fp64 %{code} | diff - %t.plain || exit 1; done
// RUN: %cc -O2 %format=e11m52 -S -emit-llvm %s -o - | FileCheck %s --implicit-check-not=__fpn_step
// CHECK: call <2 x double> @llvm.fmuladd.v2f64
#include <math.h>

// NOLINTNEXTLINE(misc-use-internal-linkage)
double kernel(double *restrict y, const double *x, double a, int count) {
  for (int i = 0; i < count; i++)
    y[i] = a * x[i] + y[i];
  return sqrt(a) / 3 + sin(a) + (a < 1e300);
}
