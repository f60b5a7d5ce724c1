// Pairs live across calls that may throw, and complex and library types work unchanged.
// RUN: for level in -O0 -O2; do %cxx $level -fverify-intermediate-code %format=float-float -w %s \
// RUN:   -o %t && %t | FileCheck %s || exit; done
// CHECK: 12.75 0x1.5555555555555p+0 (-5,10)
#include <complex>
#include <cstdio>

namespace {

__attribute__((noinline)) double checked_half(double x) {
  if (x < 0)
    throw x; // NOLINT(misc-throw-by-value-catch-by-reference)
  return x / 2;
}

volatile double start = 0x1.5555555555555p+0, step = 3;

} // namespace

int main() {
  double sum = 0, kept = 0;
  for (int i = 0; i < 6; i++) {
    double term = i * step + 0.25;
    try {
      kept = i < 2 ? term : start;
      term = checked_half(i % 2 ? term : -term) - 6;
    } catch (double thrown) {
      term += thrown / 2;
    }
    sum += term + 1.25;
  }
  const std::complex<double> z = std::complex<double>(1, 2) * std::complex<double>(step, 4);
  std::printf("%g %a (%g,%g)\n", sum, kept, z.real(), z.imag());
}
