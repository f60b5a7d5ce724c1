// Steps that share a call keep their own operands, signs and special cases. All the arithmetic here
// is exact, so each result is native double's.
// RUN: %native -O1 %s -o %t.native && %t.native > %t.expected
// RUN: for flags in -O1 -O2 -Os %if avx2 && fma %{ '-O3 -march=x86-64-v3' %}; do \
// RUN:   %pairs $flags %s -o %t && %t | diff %t.expected - || exit; done
#include <math.h>
#include <stdio.h>

#define APART __attribute__((noinline)) static

typedef double Two __attribute__((vector_size(16), aligned(8)));
enum { LONGEST = 21 };

APART void mixed_signs(double *out, const double *a, const double *b) {
  const double results[] = {a[0] + b[0], a[1] - b[1], 3 - a[2],
                            b[3] - 5,    a[4] - b[4], -a[5] + b[5]};
  for (int i = 0; i < 6; i++)
    out[i] = results[i];
}

APART void three_products(double *restrict out, const double *a, const double *b) {
  out[0] = a[0] * b[1];
  out[1] = a[1] * b[2];
  out[2] = a[2] * b[0];
}

APART void vector_beside_scalar(double *restrict out, const double *a, const double *b) {
  const Two x = *(const Two *)a, y = *(const Two *)b;
  *(Two *)out = x * __builtin_shufflevector(y, y, 1, 0);
  out[2] = a[2] * x[1];
  out[3] = (double)(x * y > y)[0] + 2 * (double)(x * y >= x)[1];
}

// It is called with `out` one ahead of `a`.
APART void overlapping(double *out, const double *a, const double *b) {
  for (int i = 0; i < 4; i++)
    out[i] = a[i] * b[i];
}

APART void each_and_sum(double *restrict out, const double *a, const double *b, int count) {
  double sum = 0;
  for (int i = 0; i < count; i++) {
    out[i + 1] = a[i] * b[i];
    sum += a[i] * b[i];
  }
  out[0] = sum;
}

static void show(const double *results, int count) {
  for (int i = 0; i < count; i++)
    printf("%a ", isnan(results[i]) ? (double)NAN : results[i]);
  putchar('\n');
}

// A sum with a huge or a tiny term is exact too: the smaller operand is lost entirely.
int main(void) {
  static const double odd[] = {7, 0, -0.0, INFINITY, -INFINITY, NAN, 0x1p300, -0x1p-300};
  for (size_t kind = 0; kind < sizeof odd / sizeof *odd; kind++)
    for (int place = 0; place < LONGEST; place++) {
      double a[LONGEST], b[LONGEST], out[LONGEST + 1];
      for (int i = 0; i < LONGEST; i++) {
        a[i] = 1025 + i;
        b[i] = 2049 * i + 3;
      }
      (place % 2 ? a : b)[place / 2] = odd[kind];
      mixed_signs(out, a, b), show(out, 6);
      three_products(out, a, b), show(out, 3);
      vector_beside_scalar(out, a, b), show(out, 4);
      each_and_sum(out, a, b, place + 1), show(out, place + 2);
      overlapping(b + 1, b, (const double[]){2, 3, 5, 7}), show(b, 5);
    }
}
