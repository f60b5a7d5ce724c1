// Pointers to functions, atomic updates, matrix types and constant powers.
// RUN: %S/Inputs/formats %t %clang '%cc' -fenable-matrix %s
#include "Inputs/check.h"

typedef double matrix23 __attribute__((matrix_type(2, 3)));
typedef double matrix31 __attribute__((matrix_type(3, 1)));

static double (*const volatile unary[])(double) = {sqrt, floor, fabs};

static __attribute__((noinline)) double apply(double (*function)(double, double, double)) {
  return function(a[0], b[0], c[0]);
}

static void check_pointers(void) {
  CHECK_SCALAR(unary[0](a[0]), sqrt(a[0]));
  CHECK_SCALAR(unary[1](a[0]), floor(a[0]));
  CHECK_SCALAR(unary[2](a[0]), fabs(a[0]));
  CHECK_SCALAR(apply(fma), fma(a[0], b[0], c[0]));
  CHECK_SCALAR(unary[0] == sqrt, 1);
}

static void check_atomics(void) {
  static _Atomic double shared;
  shared = a[0];
  shared += b[0];
  CHECK_SCALAR(shared, a[0] + b[0]);
  shared = a[0];
  shared /= b[0];
  CHECK_SCALAR(shared, a[0] / b[0]);
  static double plain;
  plain = a[0];
  CHECK_SCALAR(__atomic_fetch_sub(&plain, b[0], __ATOMIC_RELAXED), a[0]);
  CHECK_SCALAR(plain, a[0] - b[0]);
  plain = 0.1;
  __atomic_fetch_max(&plain, b[0], __ATOMIC_RELAXED);
  CHECK_SCALAR(plain, fmax(0.1, b[0]));
}

// On integers, whose products float-float has exactly and the narrow formats do not.
static void check_products(void) {
  for (int lane = 0; lane < LANES; lane++)
    a[lane] = (double)(random_bits() >> 56), b[lane] = (double)(random_bits() >> 56);
  const matrix23 left = __builtin_matrix_column_major_load(a, 2, 3, 2);
  const matrix31 right = __builtin_matrix_column_major_load(b, 3, 1, 3);
  for (int row = 0; row < 2; row++)
    CHECK_SCALAR((left * right)[row][0], a[row] * b[0] + a[2 + row] * b[1] + a[4 + row] * b[2]);
  CHECK_SCALAR(__builtin_powi(a[0], 3), a[0] * (a[0] * a[0]));
  CHECK_SCALAR(__builtin_powi(a[0], -2), 1 / (a[0] * a[0]));
}

static void check_all(void) {
  check_pointers();
  check_atomics();
  check_products();
}

int main(void) {
  return run_rounds(check_all);
}
