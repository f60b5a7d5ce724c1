// What stays in binary64 is reported at the user's line, and a library's insides stay as they are.
// REQUIRES: ptxas, llvm-22
// DEFINE: %{compile} = %nvcxx -O3 -gline-tables-only --cuda-device-only -S -emit-llvm %s -o %t.ll
// RUN: %{compile} -fpnarrow-format=bf16 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=BOTH,REDUCED --implicit-check-not=warning:
// RUN: llvm-extract -func=__nv_lgamma -recursive -S %t.ll | FileCheck %s --check-prefix=LIBRARY
// RUN: %{compile} -fpnarrow-format=float-float 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=BOTH,PAIRS --implicit-check-not=warning:
// RUN: llvm-extract -func=__nv_lgamma -recursive -S %t.ll | FileCheck %s --check-prefix=LIBRARY
// LIBRARY-NOT: __fpn
// LIBRARY:     fadd {{.*}}double
// LIBRARY-NOT: __fpn

// RUN: not %nvcxx -fpnarrow-format=bf16 -fpnarrow-math=error --cuda-device-only -S %s -o %t.ptx

__global__ void kernel(double *x, float *y) {
  // BOTH-DAG: findings.cu:[[@LINE+1]]:{{.*}} 'lgamma' computes at full precision
  x[0] = lgamma(x[0]);
  // BOTH-DAG: findings.cu:[[@LINE+1]]:{{.*}} 'erfcinv' computes at full precision
  x[1] = erfcinv(x[1]);
  // REDUCED-DAG: findings.cu:[[@LINE+1]]:{{.*}} 'sin' computes at full precision
  x[2] = sin(x[2]);
  // REDUCED-DAG: findings.cu:[[@LINE+1]]:{{.*}} 'rsqrt' computes at full precision
  x[3] = rsqrt(x[3]);
  // PAIRS-DAG: findings.cu:[[@LINE+1]]:{{.*}} 'remainder' computes at full precision
  x[4] = remainder(x[4], x[5]);
  // PAIRS-DAG: findings.cu:[[@LINE+1]]:{{.*}} 'sinf' uses the target's own double arithmetic
  y[0] = sinf(y[0]) + expf(y[1]);
  // BOTH-DAG: findings.cu:[[@LINE+1]]:{{.*}} inline assembly computes at full precision
  asm("add.f64 %0, %0, %0;" : "+d"(x[6]));
  x[7] = fmod(__ldcg(x + 7), x[8]) + ldexp(x[9], 3);
}
