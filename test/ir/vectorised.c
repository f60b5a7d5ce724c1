// Loops that native code cannot vectorise, or that a thin link would leave too late.
// REQUIRES: x86_64, llvm-22
// DEFINE: %{check} = %cc -O2 -mavx2 -Rpass=loop-vectorize -fverify-intermediate-code %s -lm -o %t
// RUN: %{check} 2>&1 | FileCheck %s
// RUN: FPNARROW_FORMAT=bf16 %t | FileCheck %s --check-prefix=BF16
// RUN: %{check} %format=bf16 2>&1 | FileCheck %s
// RUN: %t | FileCheck %s --check-prefix=BF16
// RUN: %{check} %format=bf16 -flto=thin -fuse-ld=lld 2>&1 | FileCheck %s
// RUN: %t | FileCheck %s --check-prefix=BF16
#include <errno.h>
#include <math.h>
#include <stdio.h>

enum { COUNT = 1003 };

static __attribute__((noinline)) double ordered_sum(int count, const double *terms) {
  double sum = 0;
  // CHECK-DAG: vectorised.c:[[@LINE+1]]:{{.*}}vectorized loop
  for (int i = 0; i < count; i++)
    sum += terms[i] * terms[i];
  return sum;
}

static __attribute__((noinline)) double sum_of_steps(int count, double step) {
  double x = 0, sum = 0;
  // CHECK-DAG: vectorised.c:[[@LINE+1]]:{{.*}}vectorized loop
  for (int i = 0; i < count; i++) {
    sum += x * x;
    x += step;
  }
  return sum;
}

static __attribute__((noinline)) int errno_of_roots(int count, const double *restrict squares,
                                                    double *restrict roots) {
  errno = 0;
  // CHECK-DAG: vectorised.c:[[@LINE+1]]:{{.*}}vectorized loop
  for (int i = 0; i < count; i++)
    roots[i] = sqrt(squares[i]);
  return errno;
}

static __attribute__((noinline)) int count_before_error(int count, const double *restrict squares,
                                                        double *restrict roots) {
  int clean = 0;
  errno = 0;
  for (int i = 0; i < count; i++) {
    roots[i] = sqrt(squares[i]);
    clean += errno == 0;
  }
  return clean;
}

int main(int argc, char **argv) {
  (void)argv;
  static double values[COUNT], roots[COUNT];
  const int count = COUNT - 1 + argc;
  for (int i = 0; i < count; i++)
    values[i] = 1;
  // In order, the sum stalls at 256. Four partial sums would reach 1000.
  // BF16: sum 256
  printf("sum %g\n", ordered_sum(count, values));
  // 0 + 1 + 4 + ... + 64, every step of which is exact.
  // BF16: steps 204
  printf("steps %g\n", sum_of_steps(8 + argc, argc));
  // A NaN is no domain error, and neither is a negative number that the format flushes.
  // BF16: errno 0 1
  values[5] = NAN;
  values[6] = -1e-300;
  const int before = errno_of_roots(count, values, roots);
  values[17] = -1;
  printf("errno %d %d\n", before, errno_of_roots(count, values, roots) == EDOM && isnan(roots[17]));
  // A loop that reads errno sees each root's error in its turn.
  // BF16: clean 17
  printf("clean %d\n", count_before_error(count, values, roots));
}
