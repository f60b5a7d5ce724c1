// Counts are exact, and the same with and without the vectoriser.
// RUN: %enter
// RUN: fpnarrow profile --format fp16 --json 0.json -O0 -fverify-intermediate-code %s
// RUN: fpnarrow profile --format fp16 --json 3.json -O3 -march=native -fno-math-errno -fverify-intermediate-code %s
// RUN: %counts 0.json && %counts 3.json
// RUN: %json 3.json 'first_fault["kind"] == "overflow" and first_fault["function"] == "grow"' \
// RUN:   'first_fault["expression"] == "256 * 256" and not first_fault["also_in_fp64"]' \
// RUN:   'status == "ok" and exponent_bits == 8 and exponent_bits_against_overflow == 6'

// A fixed format keeps a profile too.
// RUN: fpnarrow-cc -O2 -fpnarrow-format=fp16 -fpnarrow-profile %s -lm -o app && mkdir kept
// RUN: env FPNARROW_REPORT=kept ./app && fpnarrow profile --from kept --json f.json
// RUN: %counts f.json
// RUN: ./app 2>&1 | grep 'keeps no profile'
#include <complex.h>
#include <math.h>

enum { N = 301 };
static double x[N], y[N];
static volatile double one = 1, tiny = 0x1p-100, sink;

static void grow(void) {
  for (int i = 0; i < N; i++)
    // COUNTS: operations=301 mul=301 overflows=45 lowest=0 highest=16
    y[i] = x[i] * x[i];
}

static void choose(void) {
  for (int i = 0; i < N; i++)
    if (x[i] < 100)
      // COUNTS: operations=200 mul=100 add=100 lowest=0 highest=9
      y[i] = 9 * x[i] + 1;
}

static void shrink(void) {
  for (int i = 0; i < N; i++)
    // COUNTS: div=602 flushes=63 lowest=-20 highest=10
    y[i] = x[i] / 1024 / 1024;
}

static void stall(void) {
  double sum = 0;
  for (int i = 0; i < 3000; i++)
    // COUNTS: add=3000 absorbed=952
    sum += 1;
  sink = sum;
}

static void cancel(void) {
  for (int i = 0; i < N; i++)
    // COUNTS: sub=301 cancellations=7
    y[i] = x[i] - 200;
}

static void specials(void) {
  // COUNTS: nans=1 sqrt=1
  sink = sqrt(-one);
  // COUNTS: add=1
  sink = sink + 1;
  // COUNTS: divisions_by_zero=1
  sink = one / x[0];
  // COUNTS: nans=1 cancellations=1
  sink = x[0] / (x[1] - 1);
  // COUNTS: flushes=1 lowest=-100
  sink = tiny * one;
  for (int i = 0; i < 3; i++)
    // COUNTS: overflows=3 div=3
    sink = x[0] / 1e6;
  // COUNTS: overflows=1 highest=16
  sink = 65504 * one + 16;
  for (int i = 0; i < 3; i++)
    // The sum is finite, and becomes infinite as an operand.
    // COUNTS: overflows=3 nans=3
    sink = (65504 * one + 16) * x[0];
  // COUNTS: fma=1 absorbed=1
  sink = fma(one, 0.25, 2048);
  // COUNTS: div=3
  sink = creal(__builtin_complex(one, 1.0) / __builtin_complex(2.0, one));
}

int main(void) {
  for (int i = 0; i < N; i++)
    x[i] = i;
  grow();
  choose();
  shrink();
  stall();
  cancel();
  specials();
}
