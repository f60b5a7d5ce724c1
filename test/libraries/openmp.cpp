// REQUIRES: openmp
// DEFINE: %{build} = fpnarrow-c++ -fopenmp -Werror=pass-failed %s -o %t
// RUN: %{build} -O2 && %S/Inputs/judge %t 6
// RUN: env KMP_FORCE_REDUCTION=atomic %S/Inputs/judge %t 6
// RUN: %{build} -O0 && env KMP_FORCE_REDUCTION=tree %S/Inputs/judge %t 6
// RUN: %{build} -O2 -fpnarrow-format=float-float && %t | grep -c 'wide, precise' | grep 6
#include "Inputs/narrow.h"

#pragma omp declare reduction(+ : std::complex<double> : omp_out += omp_in)

int main() {
  // The terms 1 / (i (i + 1)) add up to 1 - 1 / (size + 1).
  constexpr int size = 300;
  constexpr double total = 1 - 1.0 / (size + 1);
  static double terms[size];
  double sum = 0, product = 1.0 / 3, largest = 0, atomic = 0, scaled = 1.0 / 3, simd = 0;
  std::complex<double> turned;

#pragma omp parallel for num_threads(3) reduction(+ : sum, turned) reduction(* : product) \
    reduction(max : largest)
  for (int i = 1; i <= size; i++) {
    const double term = terms[i - 1] = 1.0 / (i * (i + 1));
    sum += term;
    turned += std::complex<double>(0, term);
    product *= (i + 1.0) / i;
    largest = std::fmax(largest, term);
#pragma omp atomic
    atomic += term;
#pragma omp atomic
    scaled /= i / (i + 1.0);
  }
#pragma omp simd reduction(+ : simd)
  for (const double term : terms)
    simd += term;

  judge("sum", &sum, 1, sum - total + (largest - 0.5));
  judge("declared", &turned, 1, turned.imag() - total);
  judge("product", &product, 1, product * 3 / (size + 1) - 1);
  judge("atomic sum", &atomic, 1, atomic - total);
  judge("atomic quotient", &scaled, 1, scaled * 3 / (size + 1) - 1);
  judge("simd", &simd, 1, simd - total);
}
