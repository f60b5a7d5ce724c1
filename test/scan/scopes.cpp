// Rules and FPNARROW_USE choose the format that a function is checked against.
// RUN: %scan_expecting %s --format 'fp16;model::wide*=fp64;medium(double)=fp32;grid<2>::*=fp64'
// RUN: fpnarrow scan %s --format 'fp16;file:*/scopes.cpp=fp64' 2>&1 | FileCheck %s
// CHECK: warning: {{.*}} bf16
// CHECK: {{^}}1 finding in 1 file
#include <fpnarrow.h>

namespace model {
double narrow(double x) {
  return x * 1e30; // finds: range
}

double wide_enough(double x) {
  return [x](auto y) { return x * y * 1e300; }(x);
}

double medium(double x) {
  x *= 1e30;
  return x * 1e300; // finds: range
}

FPNARROW_USE("bf16") double annotated(double x) {
  x *= 1e30;
  return x * 1e300; // finds: range
}

double medium(double x, int /*overload*/) {
  return x * 1e30; // finds: range
}

template <int rank> struct grid {
  static double step(double x) { return x * (rank * 4e4 * 2); } // finds: range folded
};

double both(double x) {
  return grid<1>::step(x) + grid<2>::step(x);
}
} // namespace model
