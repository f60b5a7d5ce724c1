// fp32:ieee and fp16:ieee give the bits of float and _Float16, which the plugin leaves alone.
// RUN: %cc -O2 -fno-math-errno %format=fp32:ieee %s -lm -o %t && %t | FileCheck %s
// RUN: %cc -O2 -fno-math-errno %s -lm -o %t && FPNARROW_FORMAT=fp32:ieee %t | FileCheck %s
// RUN: %cc -O2 -fno-math-errno -DHALF %format=fp16:ieee %s -lm -o %t && %t | FileCheck %s
// RUN: %cc -O2 -fno-math-errno -DHALF %s -lm -o %t && FPNARROW_FORMAT=fp16:ieee %t | FileCheck %s
// CHECK: 2097152 pairs, 0 wrong
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifdef HALF
typedef _Float16 native;
typedef uint16_t native_bits;
enum { MANTISSA = 10, OPERATIONS = 6 }; // the C library has no fma for it
#else
typedef float native;
typedef uint32_t native_bits;
enum { MANTISSA = 23, OPERATIONS = 7 };
#endif

enum { BATCH = 1024, BATCHES = 2048 };

static native x[3][BATCH];
static double wide[3][BATCH], results[7][BATCH];

// Any bits in odd batches. Even ones stay near 1, for cancellation and for the hot path.
static native random_native(int batch) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  native_bits bits = (native_bits)(state >> 32);
  const native_bits sign = (native_bits)1 << (8 * sizeof bits - 1);
  if (batch % 2 == 0)
    bits = (bits & (sign | (((native_bits)4 << MANTISSA) - 1))) | sign / 2;
  native value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static void compute_in_double(void) {
  for (int i = 0; i < BATCH; i++) {
    const double a = wide[0][i], b = wide[1][i];
    results[0][i] = a + b;
    results[1][i] = a - b;
    results[2][i] = a * b;
    results[3][i] = a / b;
    results[4][i] = sqrt(fabs(a));
    results[5][i] = a * b + wide[2][i];
  }
  for (int i = 0; i < BATCH; i++)
    results[6][i] = fma(wide[0][i], wide[1][i], wide[2][i]);
}

static int count_wrong(int i) {
  const native a = x[0][i], b = x[1][i], c = x[2][i];
  const volatile native product = a * b;
  const native expected[] = {a + b,
                             a - b,
                             product,
                             a / b,
                             (native)sqrtf(fabsf((float)a)),
                             product + c,
                             (native)fmaf(a, b, c)};
  int wrong = 0;
  for (int operation = 0; operation < OPERATIONS; operation++) {
    // A comparison of doubles would round them, and so hide a result that is not in the format.
    const double widened = expected[operation];
    uint64_t want, got;
    memcpy(&want, &widened, sizeof want);
    memcpy(&got, &results[operation][i], sizeof got);
    wrong += isnan(widened) ? !isnan(results[operation][i]) : want != got;
  }
  return wrong;
}

int main(void) {
  int wrong = 0;
  for (int batch = 0; batch < BATCHES; batch++) {
    for (int operand = 0; operand < 3; operand++)
      for (int i = 0; i < BATCH; i++)
        wide[operand][i] = x[operand][i] = random_native(batch);
    compute_in_double();
    for (int i = 0; i < BATCH; i++)
      wrong += count_wrong(i);
  }
  printf("%d pairs, %d wrong\n", BATCH * BATCHES, wrong);
  return wrong != 0;
}
