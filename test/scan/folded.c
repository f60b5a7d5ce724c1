// RUN: %scan_expecting %s --format bf16 | FileCheck %s
#define THIRD (1.0 / 3)
enum { STEPS = 7 };
static const double length = 0.7;

// CHECK: :[[#@LINE+1]]:22: warning: the compiler folds this to 0.1 in double; bf16 would give 0.10009765625 [folded]
const double width = length / STEPS;       // finds: folded
const double table[] = {1.0 / 3, 1.0 / 4}; // finds: folded

double fires(double x) {
  const double local = 0.3;
  x += x * (1.0 / 3.0);         // finds: folded
  x += 2 * length * x;          // finds: folded
  x += local * local;           // finds: folded
  x += -(0.1 + 0.2) * 3 + 1;    // finds: folded
  x += (int)(0.1 * 33);         // finds: folded
  x += x > 0 ? 256.0 + 1.0 : x; // finds: folded
  // CHECK: :[[#@LINE+1]]:{{.*}} to 1.0000000000000009 in double; bf16 would give 1 [folded]
  x += 1 + 0x1p-50; // finds: folded
  // CHECK: :[[#@LINE+1]]:14: warning: {{.*}} (from the macro 'THIRD') [folded]
  return x * THIRD; // finds: folded
}

double quiet(double x, const double parameter) {
  double variable = 0.3;
  const volatile double hidden = 0.3;
  x += x * 1.0 / 3.0;
  x += x * 2 * length;
  x += variable * variable + hidden * hidden + parameter * parameter;
  x += 0.5 * 4 + 1;
  x += -0.1;
  x += 1.0F / 3;
  return x + (STEPS * 3 + 1);
}
