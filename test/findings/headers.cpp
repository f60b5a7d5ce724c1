// RUN: %cxx -gline-tables-only -O2 -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %cxx -O0 -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=BARE
#include "Inputs/own.h"

#include <complex>
#include <random>

// NOLINTBEGIN(misc-use-internal-linkage)
double twice(std::complex<double> z) {
  // CHECK-DAG: headers.cpp:[[@LINE+2]]:24: warning: fpnarrow: 'cabs' {{.*}} (in {{.*}}/complex:{{[0-9:]+}}, reached from here)
  // BARE-DAG: in 'twice(std::complex<double>)': 'cabs' {{.*}} (in 'std::__complex_abs{{.*}}', reached from here)
  const double first = std::abs(z);
  // CHECK-DAG: headers.cpp:[[@LINE+1]]:18: warning: fpnarrow: 'cabs'
  return first + std::abs(z * z);
}

double deep(std::mt19937 &engine) {
  // CHECK-DAG: headers.cpp:[[@LINE+1]]:10: warning: fpnarrow: 'log' {{.*}} (in {{.*}}/random.tcc:
  return std::normal_distribution<double>()(engine);
}

double own(double x) {
  // CHECK-DAG: own.h:4:10: warning: fpnarrow: 'exp' {{.*}} (reached from {{.*}}headers.cpp:[[@LINE+1]]:10)
  return decay(x) + decay(2 * x);
}
// NOLINTEND(misc-use-internal-linkage)
