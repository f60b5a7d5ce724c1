// RUN: %scan_expecting %s -fopenmp
#include <math.h>

double total(const double *x, int count) {
  double sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < count; i++)
    sum += sin(x[i]); // finds: math-call
#ifdef _OPENMP
  sum *= 1e300; // finds: range
#endif
  return sum;
}
