// FPNARROW_USE on a kernel, in a file whose SPEC says nothing of it.
// REQUIRES: ptxas, llvm-22
// DEFINE: %{compile} = %nvcxx -O2 -fpnarrow-format=fp64 --cuda-device-only -S -emit-llvm %s -o %t.ll
// RUN: %{compile} 2>&1 | FileCheck %s
// CHECK-DAG: FPNARROW_USE("dynamic") will not follow the host's setting
// CHECK-DAG: FPNARROW_USE("bf16:sr") will not follow FPNARROW_SEED

// The library's own code stays out of the kernel, where it would be taken for the program's.
// RUN: grep 'define .*@__nv_lgamma' %t.ll

// RUN: %{compile} -fpnarrow-device-format=dynamic 2>&1 | not grep 'will not follow'
#include <fpnarrow.h>

FPNARROW_USE("dynamic") __global__ void chosen_later(double *x) {
  x[0] *= x[1];
}

FPNARROW_USE("bf16:sr") __global__ void stochastic(double *x) {
  x[0] *= x[1];
}

FPNARROW_USE("float-float") __global__ void in_pairs(double *x) {
  x[0] *= lgamma(x[1]);
}
