// Scopes leave loops to the vectoriser, with helpers and ordinary callees inlined into them.
// REQUIRES: x86_64
// RUN: %cc %verify -O3 -mavx2 %scopes -Rpass=loop-vectorize -c %s -o %t.o 2>&1 | FileCheck %s
static inline double square(double x) {
  return x * x;
}

double halve(double x) {
  return x / 2;
}

void energies(int rows, int count, const double *restrict speeds, double *restrict results) {
  for (int row = 0; row < rows; row++)
    // CHECK: vectors.c:[[@LINE+1]]:{{.*}}vectorized loop
    for (int i = 0; i < count; i++)
      results[row * count + i] = halve(square(speeds[i])) + row;
}
