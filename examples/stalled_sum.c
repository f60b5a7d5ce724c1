// Adds 0.001 a hundred thousand times. Rounded to nearest, a narrow sum stops growing once the term
// is less than half its last place. Stochastic rounding keeps it right on average:
//
//     fpnarrow-cc -O2 stalled_sum.c -o stalled_sum
//     FPNARROW_FORMAT=fp16:ieee ./stalled_sum
//     FPNARROW_FORMAT=fp16:sr FPNARROW_SEED=1 ./stalled_sum
#include <stdio.h>

int main(void) {
  double sum = 0;
  for (int terms = 1; terms <= 100000; terms++) {
    sum += 0.001;
    if (terms % 25000 == 0)
      printf("%6d terms: %g\n", terms, sum);
  }
  return 0;
}
