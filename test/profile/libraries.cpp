// Arithmetic in a library's header leads back to the program's own line.
// REQUIRES: x86_64
// RUN: %enter
// RUN: fpnarrow profile --format fp16 --json r.json -fverify-intermediate-code %s | FileCheck %s
// RUN: %counts r.json
#include <emmintrin.h>
#include <numeric>

namespace {
volatile double sink = 40000;
}

int main() {
  const double values[] = {sink, sink};
  // CHECK: First overflow: {{.*}}numeric.h:{{.*}} called from libraries.cpp:[[@LINE+1]].
  sink = std::accumulate(values, values + 2, 0.0);
  // COUNTS: mul=2 overflows=1
  const __m128d products = _mm_mul_pd(_mm_loadu_pd(values), _mm_set_pd(1, 2));
  sink = products[0];
}
