// RUN: %cc -O2 -g %format=bf16 -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=warning: -DKIND=warning
// RUN: %cc -O0 -g %format=bf16 -fno-builtin -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=warning: -DKIND=warning
// RUN: not %cc -O2 -g -mllvm -fpnarrow-math=error -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=error: -DKIND=error
//
// DEFINE: %{quiet} = -O2 -Werror -fverify-intermediate-code %s -o %t -lm -lmvec
// RUN: %cc %format=bf16 -mllvm -fpnarrow-math=ignore %{quiet} && %t | FileCheck %s --check-prefix=IGNORED
// RUN: %cc %format=bf16 -mllvm -fpnarrow-math=round %{quiet} && %t | FileCheck %s --check-prefix=ROUNDED
// RUN: %cc -mllvm -fpnarrow-math=round %{quiet}
// RUN: env FPNARROW_FORMAT=bf16 %t | FileCheck %s --check-prefix=ROUNDED
// RUN: %cc %format=float-float -mllvm -fpnarrow-math=round %{quiet} && %t | FileCheck %s --check-prefix=IGNORED
// REQUIRES: x86_64
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include <complex.h>
#include <emmintrin.h>
#include <math.h>
#include <stdio.h>

// NOLINTBEGIN(bugprone-reserved-identifier)
__m128d _ZGVbN2v_exp(__m128d x);
void _ZGVbN2vvv_sincos(__m128d x, __m128i sines, __m128i cosines);
// NOLINTEND(bugprone-reserved-identifier)

static void show(double first, double second) {
  printf("%.6f %.6f\n", first, second);
}

int main(void) {
  // In bf16 this is 1.
  const volatile double x = 1.001;
  double sine, cosine;

  // IGNORED: 2.721001 0.842011
  // ROUNDED: 2.718750 0.839844
  // CHECK: policies.c:[[@LINE+1]]:28: [[KIND]]: {{.*}}'exp' computes at full precision, so the result may be better
  const double direct[] = {exp(x), fabs(floor(x)) + fmin(x, 0)};
  // CHECK: policies.c:[[@LINE+1]]:{{.*}}[[KIND]]: {{.*}}'sincos'
  sincos(x, &sine, &cosine);
  show(direct[0], sine);

  // IGNORED-NEXT: 1.467873 2.291113
  // ROUNDED-NEXT: 1.468750 2.281250
  // CHECK: policies.c:[[@LINE+1]]:{{.*}}[[KIND]]: {{.*}}'cexp'
  const double complex z = cexp(__builtin_complex(x, x));
  show(creal(z), cimag(z));

  // IGNORED-NEXT: 2.721001 0.539461
  // ROUNDED-NEXT: 2.718750 0.539062
  // CHECK: policies.c:[[@LINE+1]]:{{.*}}[[KIND]]: {{.*}}'exp'
  const __m128d powers = _ZGVbN2v_exp(_mm_set1_pd(x));
  // CHECK: policies.c:[[@LINE+1]]:{{.*}}[[KIND]]: {{.*}}'sincos'
  _ZGVbN2vvv_sincos(_mm_set1_pd(x), _mm_set1_epi64x((long)&sine), _mm_set1_epi64x((long)&cosine));
  show(powers[1], cosine);

  // IGNORED-NEXT: 1.560839 1.004006
  // ROUNDED-NEXT: 1.554688 1.000000
  double square = x;
  // CHECK: policies.c:[[@LINE+1]]:{{.*}}[[KIND]]: {{.*}}inline assembly computes
  __asm__("mulsd %0, %0; mulsd %0, %0" : "+x"(square));
  // CHECK: policies.c:[[@LINE+1]]:{{.*}}[[KIND]]: {{.*}}'tan' {{.*}} (its address is used here)
  double (*const volatile function)(double) = tan;
  show(function(x), square);
}
