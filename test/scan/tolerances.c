// RUN: %scan_expecting %s --format fp32 | FileCheck %s
// RUN: fpnarrow scan --format float-float %s | FileCheck %s --check-prefix=PAIR --implicit-check-not=warning
#include <float.h>
#include <math.h>

#define LIMIT 1e-10

struct options {
  double rtol, mass;
};
void solve(double start, double tolerance);

int fires(double error, double scale, struct options *options) {
  // CHECK: :[[#@LINE+1]]:27: warning: the tolerance 1e-12 is below fp32's epsilon, 1.19e-07 [tolerance]
  int met = fabs(error) < 1e-12; // finds: tolerance
  met += 1e-9 * scale >= error;  // finds: tolerance
  met += error > -LIMIT;         // finds: tolerance
  // CHECK: :[[#@LINE+2]]:{{.*}} this is DBL_EPSILON, 2.22e-16, but fp32's epsilon is 1.19e-07
  // PAIR: :[[#@LINE+1]]:{{.*}} warning: this is DBL_EPSILON, 2.22e-16, but float-float's epsilon is 5.68e-14
  met += error < 4 * DBL_EPSILON; // finds: tolerance
  const double tol = 1e-11;       // finds: tolerance
  met += error < tol;
  double goal = 1e-9;
  // CHECK: :[[#@LINE+1]]:{{.*}} the tolerance 1e-09 in 'goal' is below
  met += error < goal;                       // finds: tolerance
  options->rtol = 1e-8;                      // finds: tolerance
  *options = (struct options){.rtol = 1e-8}; // finds: tolerance
  solve(0, 1e-8);                            // finds: tolerance
  met += error < fmax(scale, 1e-11);         // finds: tolerance
  met += error < (scale > 1 ? 1e-3 : 1e-11); // finds: tolerance
  return met;
}

int quiet(double error, float single, struct options *options) {
  const double eps0 = 8.85e-12;
  const double tol = 1e-5;
  double elapsed = 1e-9;
  int met = error < 1e-6 || error < tol || error > 0;
  met += single < 1e-12F || error < FLT_EPSILON;
  elapsed += error * eps0;
  met += elapsed < error;
  options->mass = 1e-20;
  solve(1e-9, 1e-3);
  return met;
}
