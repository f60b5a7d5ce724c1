// RUN: %scan_expecting %s --format bf16 | FileCheck %s
// RUN: fpnarrow scan --format fp64 %s 2>&1 | FileCheck %s --check-prefix=FP64
// RUN: fpnarrow scan --format float-float %s | FileCheck %s --check-prefix=PAIR
// PAIR-NOT: '{{exp|sincos}}' computes
// PAIR: 'cabs' computes
// FP64: {{^}}0 findings in 1 file
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include <complex.h>
#include <math.h>

#define WAVE(x) (sin(x) + cos(x))
#define SINE(x) _Generic((x), float: sinf, double: sin)(x)

double cblas_ddot(int count, const double *x, int x_step, const double *y, int y_step);
float cblas_sdot(int count, const float *x, int x_step, const float *y, int y_step);
void dscal_(const int *count, const double *factor, double *x, const int *step);

static double rootn(double x) {
  return x * x;
}

double fires(double x, double complex z, int n) {
  // CHECK: math-calls.c:[[#@LINE+1]]:8: warning: 'exp' computes in double, not in bf16 [math-call]
  x += exp(x);                      // finds: math-call
  x += __builtin_pow(x, x);         // finds: math-call
  x += expf64(x);                   // finds: math-call
  sincos(x, &x, &x);                // finds: math-call
  x += cabs(z);                     // finds: math-call
  x += SINE(x);                     // finds: math-call
  x += cblas_ddot(1, &x, 1, &x, 1); // finds: math-call
  dscal_(&n, &x, &x, &n);           // finds: math-call
  double (*const f)(double) = log;  // finds: math-call
  // CHECK: :[[#@LINE+1]]:17: warning: 'cos' {{.*}} (from the macro 'WAVE')
  return f(x) + WAVE(x); // finds: math-call math-call
}

double quiet(double x, float y) {
  x += sqrt(x) + fma(x, x, x);
  x += fabs(x) + floor(x) + fmax(x, 1) + ldexp(x, 2);
  x += sinf(y) + SINE(y) + cblas_sdot(1, &y, 1, &y, 1);
  x += (double)sizeof(sin(x));
  return rootn(x);
}
