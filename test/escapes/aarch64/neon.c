// REQUIRES: qemu-aarch64
// RUN: env RUNNER=qemu-aarch64 %S/../Inputs/formats %t %clang '%cc' %aarch64 -march=armv8.3-a %s
// RUN: %cc %aarch64 -march=armv8.3-a -O1 %format=float-float -S %s -o - \
// RUN:   | not grep -E '^\s(f(add|sub|mul|div|sqrt|ab[d]|ml|cm|ca|cvt|m[ai][xn]|rint|rec|rsq|ac))\S*\s.*(\.2d|\bd[0-9])'
#include "../Inputs/check.h"

#include <arm_neon.h>

#define A vld1q_f64(a)
#define B vld1q_f64(b)
#define C vld1q_f64(c)

static int is_undefined(double x, double y) {
  return (x == 0 && isinf(y)) || (isinf(x) && y == 0);
}

static void check_arithmetic(void) {
  CHECK_LANES(vpaddq_f64(A, B), i ? b[0] + b[1] : a[0] + a[1]);
  CHECK_SCALAR(vaddvq_f64(A), a[0] + a[1]);
  CHECK_SCALAR(vpaddd_f64(B), b[0] + b[1]);
  CHECK_LANES(vabdq_f64(A, B), fabs(a[i] - b[i]));
  CHECK_SCALAR(vabdd_f64(a[0], b[0]), fabs(a[0] - b[0]));
  CHECK_LANES(vfmaq_laneq_f64(A, B, C, 1), fma(c[1], b[i], a[i]));
  CHECK_LANES(vsqrt_f64(vget_low_f64(A)), sqrt(a[i]));
  CHECK_LANES(vcaddq_rot90_f64(A, B), i ? a[1] + b[0] : a[0] - b[1]);
  CHECK_LANES(vcaddq_rot270_f64(A, B), i ? a[1] - b[0] : a[0] + b[1]);
  CHECK_LANES(vcmlaq_f64(C, A, B), fma(a[0], b[i], c[i]));
  CHECK_LANES(vcmlaq_rot90_f64(C, A, B), fma(a[1], i ? b[0] : -b[1], c[i]));
  CHECK_LANES(vcmlaq_rot180_f64(C, A, B), fma(a[0], -b[i], c[i]));
  CHECK_LANES(vcmlaq_rot270_f64(C, A, B), fma(a[1], i ? -b[0] : b[1], c[i]));
}

// Large numbers act as infinities in some formats and not in others.
static void check_steps(void) {
  for (int lane = 0; lane < 2; lane++)
    if ((isfinite(a[lane]) && fabs(a[lane]) > 1e3) || (isfinite(b[lane]) && fabs(b[lane]) > 1e3))
      return;
  CHECK_LANES(vmulxq_f64(A, B),
              is_undefined(a[i], b[i]) ? copysign(2, a[i]) * copysign(1, b[i]) : a[i] * b[i]);
  CHECK_LANES(vrecpsq_f64(A, B), is_undefined(a[i], b[i]) ? 2 : fma(-a[i], b[i], 2));
  CHECK_LANES(vrsqrtsq_f64(A, B), is_undefined(a[i], b[i]) ? 1.5 : fma(-a[i], b[i], 3) * 0.5);
  if (isfinite(a[0]) && isfinite(a[1])) {
    CHECK_LANES(vcvtmq_s64_f64(A), (double)(int64_t)floor(a[i]));
    CHECK_LANES(vcvtaq_u64_f64(A), a[i] < 0 ? 0 : (double)(int64_t)round(a[i]));
  }
}

static void check_assembly(void) {
  float64x2_t sum = C, difference = C;
  __asm__("fmla %0.2d, %1.2d, %2.d[1]\n" : "+w"(sum) : "w"(A), "w"(B));
  __asm__("fmls %0.2d, %1.2d, %2.2d" : "+w"(difference) : "w"(A), "w"(B));
  CHECK_LANES(sum, fma(a[i], b[1], c[i]));
  CHECK_LANES(difference, fma(-a[i], b[i], c[i]));
  double quotient;
  __asm__("fdiv %d0, %d1, %d2" : "=w"(quotient) : "w"(a[0]), "w"(b[0]));
  CHECK_SCALAR(quotient, a[0] / b[0]);
}

static void check_exact(void) {
  CHECK_LANES(vreinterpretq_f64_u64(vcagtq_f64(A, B)), mask(fabs(a[i]) > fabs(b[i])));
  CHECK_LANES(vld2q_f64(a).val[1], a[2 * i + 1]);
  if (a[0] == 0 || b[0] == 0 || isnan(a[0]) || isnan(a[1]))
    return;
  CHECK_SCALAR(vmaxvq_f64(A), fmax(a[0], a[1]));
  CHECK_LANES(vpminnmq_f64(A, B), i ? fmin(b[0], b[1]) : fmin(a[0], a[1]));
  CHECK_SCALAR(vminnmq_f64(A, B)[0], fmin(a[0], b[0]));
}

static void check_all(void) {
  check_arithmetic();
  check_steps();
  check_assembly();
  check_exact();
}

int main(void) {
  return run_rounds(check_all);
}
