// RUN: fpnarrow-c++ -O2 %s -o %t 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: env FPNARROW_FORMAT=fp32 %t | FileCheck %s --check-prefix=FP32
// FP32-COUNT-3: narrow
// FP32-NEXT: library: wide
// RUN: fpnarrow-c++ -O0 -fpnarrow-math=round %s -o %t && %S/Inputs/judge %t 4
// RUN: fpnarrow-c++ -O2 -fpnarrow-format=float-float %s -o %t && %t | grep -c 'wide, precise' | grep 4
#include "Inputs/narrow.h"

int main() {
  using Complex = std::complex<double>;
  const volatile double real = 0.3, imaginary = 0.7;
  const Complex z(real, imaginary), w(imaginary, 1.1);

  const Complex products[] = {z * w, std::pow(z, 5), z * 0.1};
  judge("products", products, 3, products[0].real() + 0.56);
  const Complex quotients[] = {z / w, 1.0 / z, w / 0.1};
  judge("quotients", quotients, 3, quotients[0].real() - 0.98 / 1.7);
  const double norm = std::norm(z * w);
  judge("norm", &norm, 1, norm - 0.986);

  // CHECK: complex.cpp:[[@LINE+1]]:24: warning: fpnarrow: 'csqrt'
  const Complex root = std::sqrt(z);
  judge("library", &root, 1, root.real() - 0.7285524382590421);
}
