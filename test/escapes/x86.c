// REQUIRES: x86_64, avx2, fma
// RUN: %S/Inputs/formats %t %clang '%cc' -mavx2 -mfma %s
// RUN: llvm-objdump -d %t.float-float | not grep -E %x86_double_instruction
#include "Inputs/check.h"

#include <immintrin.h>

#define A _mm_loadu_pd(a)
#define B _mm_loadu_pd(b)
#define C _mm_loadu_pd(c)
#define A4 _mm256_loadu_pd(a)
#define B4 _mm256_loadu_pd(b)
#define C4 _mm256_loadu_pd(c)

static void check_arithmetic(void) {
  CHECK_LANES(_mm_hadd_pd(A, B), i ? b[0] + b[1] : a[0] + a[1]);
  CHECK_LANES(_mm256_hadd_pd(A4, B4), i % 2 ? b[i - 1] + b[i] : a[i] + a[i + 1]);
  CHECK_LANES(_mm256_hsub_pd(A4, B4), i % 2 ? b[i - 1] - b[i] : a[i] - a[i + 1]);
  CHECK_LANES(_mm_addsub_pd(A, B), i ? a[i] + b[i] : a[i] - b[i]);
  CHECK_LANES(_mm256_addsub_pd(A4, B4), i % 2 ? a[i] + b[i] : a[i] - b[i]);
}

static void check_products(void) {
  CHECK_LANES(_mm_fmaddsub_pd(A, B, C), fma(a[i], b[i], i ? c[i] : -c[i]));
  CHECK_LANES(_mm256_fmsubadd_pd(A4, B4, C4), fma(a[i], b[i], i % 2 ? -c[i] : c[i]));
  CHECK_LANES(_mm_dp_pd(A, B, 0x31), i ? 0 : a[0] * b[0] + a[1] * b[1]);
  CHECK_LANES(_mm_dp_pd(A, B, 0x23), 0.0 + a[1] * b[1]);
  CHECK_LOW(_mm_div_sd(A, B), a[0] / b[0]);
  CHECK_LOW(_mm_sqrt_sd(A, B), sqrt(b[0]));
  CHECK_LOW(_mm_fnmadd_sd(A, B, C), fma(a[0], -b[0], c[0]));
}

static void check_assembly(void) {
  __m256d sum = C4, quotient;
  __asm__("vfmadd231pd %[a], %[b], %[c]" : [c] "+x"(sum) : [a] "x"(A4), [b] "x"(B4));
  CHECK_LANES(sum, fma(b[i], a[i], c[i]));
  const __m256d divisor = B4;
  __asm__("VDIVPD %2,%1,%0 # from memory\n\t" : "=x"(quotient) : "x"(A4), "m"(divisor));
  CHECK_LANES(quotient, a[i] / b[i]);
  double x = a[0], y = a[0], z = a[0], root;
  __asm__("vfnmadd213sd %2, %1, %0" : "+x"(x) : "x"(b[0]), "x"(c[0]));
  __asm__("vfmsub132sd %2, %1, %0" : "+x"(y) : "x"(b[0]), "x"(c[0]));
  __asm__("subsd %1, %0" : "+x"(z) : "x"(b[0]));
  __asm__("sqrtsd %1, %0" : "=x"(root) : "x"(b[0]));
  CHECK_SCALAR(x, fma(-b[0], a[0], c[0]));
  CHECK_SCALAR(y, fma(a[0], c[0], -b[0]));
  CHECK_SCALAR(z, a[0] - b[0]);
  CHECK_SCALAR(root, sqrt(b[0]));
}

static int32_t to_int(double whole) {
  return fabs(whole) < 0x1p31 ? (int32_t)whole : INT32_MIN;
}

static void check_comparisons(void) {
  CHECK_LANES(_mm256_cmp_pd(A4, B4, _CMP_NLT_UQ), mask(!(a[i] < b[i])));
  CHECK_LOW(_mm_cmple_sd(A, B), mask(a[0] <= b[0]));
  CHECK_SCALAR(_mm_comieq_sd(A, B), a[0] == b[0]);
  CHECK_SCALAR(_mm_ucomineq_sd(A, B), a[0] != b[0]);
  CHECK_SCALAR(_mm_comigt_sd(A, B), a[0] > b[0]);
  CHECK_LANES(_mm256_floor_pd(A4), floor(a[i]));
  CHECK_LOW(_mm_ceil_sd(A, B), ceil(b[0]));
  CHECK_LANES((__v4sf)_mm_cvtpd_ps(A), i < 2 ? (float)a[i] : 0);
  CHECK_LANES(_mm256_cvtpd_ps(A4), (float)a[i]);
  CHECK_SCALAR(_mm_cvtsd_ss(_mm_setzero_ps(), B)[0], (float)b[0]);
  if (fabs(a[0]) < 1e3 && fabs(a[1]) < 1e3) {
    CHECK_LANES((__v4si)_mm_cvtpd_epi32(A), i < 2 ? to_int(rint(a[i])) : 0);
    CHECK_SCALAR(_mm_cvttsd_si64(A), (int64_t)a[0]);
  }
  CHECK_SCALAR(_mm_cvttsd_si32(_mm_set_sd(from_bits(bits_of(3e9) | random_bits() >> 63))),
               INT32_MIN);
}

// Without a comparison of doubles, which :ieee would round.
static int is_less(double x, double y) {
  const int64_t left = (int64_t)bits_of(fabs(x)), right = (int64_t)bits_of(fabs(y));
  return !is_nan(left) && !is_nan(right) &&
         (signbit(x) ? -left : left) < (signbit(y) ? -right : right);
}

static void check_moves(void) {
  CHECK_LANES(_mm256_min_pd(A4, B4), is_less(a[i], b[i]) ? a[i] : b[i]);
  CHECK_LOW(_mm_max_sd(A, B), is_less(b[0], a[0]) ? a[0] : b[0]);
  CHECK_LANES(_mm256_blendv_pd(A4, B4, C4), signbit(c[i]) ? b[i] : a[i]);
  CHECK_LANES(_mm256_i32gather_pd(a, _mm_setr_epi32(7, 6, 5, 4), 8), a[7 - i]);
  CHECK_LANES(_mm_permutevar_pd(A, _mm_set_epi64x(0, 2)), a[1 - i]);
  CHECK_SCALAR(_mm_movemask_pd(A) & 1, !!signbit(a[0]));
}

static void check_all(void) {
  check_arithmetic();
  check_products();
  check_assembly();
  check_comparisons();
  check_moves();
}

int main(void) {
  return run_rounds(check_all);
}
