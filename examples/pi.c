// Integrates 4 / (1 + x*x) from 0 to 1, as in NVIDIA's study of fp64_custom: 2^26 terms, which
// 131072 lanes share. This is ordinary C. The format comes from outside:
//
//     fpnarrow-cc -O2 pi.c -o pi
//     FPNARROW_FORMAT=fp32 ./pi
#include <stdio.h>

enum { LANES = 131072, TERMS_PER_LANE = 512, SIDE_BY_SIDE = 64 };

int main(void) {
  const double h = 0x1p-26, dx = LANES * h;
  // The study adds the lanes outside the format, and fpnarrow leaves long double alone.
  long double total = 0;
  for (int first = 0; first < LANES; first += SIDE_BY_SIDE) {
    double x[SIDE_BY_SIDE], sum[SIDE_BY_SIDE] = {0};
    for (int lane = 0; lane < SIDE_BY_SIDE; lane++)
      x[lane] = (first + lane + 0.5) * h;
    for (int term = 0; term < TERMS_PER_LANE; term++)
      for (int lane = 0; lane < SIDE_BY_SIDE; lane++) {
        sum[lane] += 4 / (1 + x[lane] * x[lane]);
        x[lane] += dx;
      }
    for (int lane = 0; lane < SIDE_BY_SIDE; lane++)
      total += sum[lane];
  }
  printf("pi = %.17g\n", (double)(total * h));
  return 0;
}
