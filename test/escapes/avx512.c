// REQUIRES: x86_64, avx512f
// RUN: %S/Inputs/formats %t %clang '%cc' -mavx512f %s
// RUN: llvm-objdump -d %t.float-float | not grep -E %x86_double_instruction
#include "Inputs/check.h"

#include <immintrin.h>

#define A _mm_loadu_pd(a)
#define B _mm_loadu_pd(b)
#define C _mm_loadu_pd(c)
#define A8 _mm512_loadu_pd(a)
#define B8 _mm512_loadu_pd(b)
#define C8 _mm512_loadu_pd(c)
#define NEAREST (_MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC)

static void check_packed(__mmask8 on) {
  CHECK_LANES(_mm512_mask_mul_pd(C8, on, A8, B8), on >> i & 1 ? a[i] * b[i] : c[i]);
  CHECK_LANES(_mm512_sub_round_pd(A8, B8, NEAREST), a[i] - b[i]);
  CHECK_LANES(_mm512_sqrt_round_pd(A8, NEAREST), sqrt(a[i]));
  CHECK_LANES(_mm512_fmadd_round_pd(A8, B8, C8, NEAREST), fma(a[i], b[i], c[i]));
  CHECK_LANES(_mm512_fmaddsub_pd(A8, B8, C8), fma(a[i], b[i], i % 2 ? c[i] : -c[i]));
  CHECK_SCALAR(_mm512_mask_cmp_pd_mask(on, A8, B8, _CMP_LT_OQ) & 1, on & (a[0] < b[0]));
  CHECK_LANES(_mm512_mask_floor_pd(C8, on, A8), on >> i & 1 ? floor(a[i]) : c[i]);
  CHECK_LANES(_mm512_maskz_cvtpd_ps(on, A8), on >> i & 1 ? (float)a[i] : 0);
}

static void check_scalar(__mmask8 on) {
  CHECK_LOW(_mm_mask_add_round_sd(C, on, A, B, NEAREST), on & 1 ? a[0] + b[0] : c[0]);
  CHECK_LOW(_mm_maskz_div_sd(on, A, B), on & 1 ? a[0] / b[0] : 0);
  CHECK_LOW(_mm_mask_sqrt_round_sd(C, on, A, B, NEAREST), on & 1 ? sqrt(b[0]) : c[0]);
  CHECK_LOW(_mm_fmadd_round_sd(A, B, C, NEAREST), fma(a[0], b[0], c[0]));
  CHECK_SCALAR(_mm_mask_cmp_sd_mask(on, A, B, _CMP_GE_OQ), on & (a[0] >= b[0]));
}

static void check_all(void) {
  check_packed(random_bits() >> 50);
  check_scalar(random_bits() >> 50);
  // Between float-float's operations a value may keep extra bits, which these operands cannot have.
  for (int lane = 0; lane < LANES; lane++)
    a[lane] = (double)(random_bits() >> 44);
  CHECK_SCALAR(_mm512_reduce_add_pd(A8),
               ((a[0] + a[4]) + (a[2] + a[6])) + ((a[1] + a[5]) + (a[3] + a[7])));
}

int main(void) {
  return run_rounds(check_all);
}
