// REQUIRES: x86_64, avx512f
// RUN: %cc -O2 -mavx512f -Werror=pass-failed %s -o %t
// RUN: %t | FileCheck %s --check-prefix=FP64
// RUN: env FPNARROW_FORMAT=bf16 %t | FileCheck %s --check-prefix=BF16
// RUN: %cc -mavx512f %format=float-float -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=PAIRS
#include <immintrin.h>
#include <stdio.h>

int main(void) {
  const volatile double one = 1, three = 3;
  enum { UP = _MM_FROUND_TO_POS_INF | _MM_FROUND_NO_EXC };
  // PAIRS: 'x86.avx512.div.pd.512' computes at full precision
  const __m512d packed = _mm512_div_round_pd(_mm512_set1_pd(one), _mm512_set1_pd(three), UP);
  // PAIRS: 'x86.avx512.mask.div.sd.round' computes at full precision
  const __m128d low = _mm_div_round_sd(_mm_setr_pd(one, 0.1), _mm_set1_pd(three), UP);
  // FP64: 0x1.5555555555556p-2 0x1.5555555555556p-2 0x1.999999999999ap-4
  // BF16: 0x1.56p-2 0x1.56p-2 0x1.999999999999ap-4
  printf("%a %a %a\n", packed[7], low[0], low[1]);
}
