// Optimised code skips most values with quick tests. It must count what -O0 counts, which has none.
// RUN: %enter
// DEFINE: %{build} = fpnarrow-cc -fpnarrow-profile -fverify-intermediate-code -fno-math-errno %s -lm
// RUN: %{build} -O0 -o careful && %{build} -O2 -o plain && %{build} -O3 -march=native -o wide
// RUN: for format in fp64 fp32 fp16 e11m9 e4m3fn; do \
// RUN:   for program in careful plain wide; do \
// RUN:     rm -rf kept && mkdir kept && FPNARROW_REPORT=kept FPNARROW_FORMAT=$format ./$program && \
// RUN:     fpnarrow profile --from kept --json all.json > /dev/null && \
// RUN:     sed -n '/^  "lines"/,$p' all.json > $program.json && grep -q absorbed $program.json && \
// RUN:     diff careful.json $program.json || exit 1; \
// RUN:   done; \
// RUN: done
#include <math.h>
#include <stddef.h>

enum { N = 67, USUAL_ROUNDS = 2 };
static double x[N], y[N], z[N];
static volatile double sink;

// Each lies at or just beyond the edge of what the lines have seen before it.
static const double surprises[] = {
    0,         -0.0,           2,         0x1.fffffp0, 0x1.fffffffffffffp-2,
    -1.25,     -0x1.4000001p0, -0x1.41p0, 0x1p-12,     0x1p-26,
    0x1p-28,   0x1p-53,        0x1p-60,   0x1p-1022,   0x1p-1043,
    0x1p-1074, 65504,          65520,     0x1p60,      1e308,
    INFINITY,  -INFINITY,      NAN};

__attribute__((noinline)) static double without_loop(double a, double b) {
  return (a - b) / (a + b);
}

__attribute__((noinline)) static void compute(double scale) {
  for (int i = 0; i < N; i++)
    z[i] = x[i] + y[i];
  for (int i = 0; i < N; i++)
    z[i] = (scale * x[i] + 16) * (y[i] - 1.25);
  for (int i = 0; i < N; i++)
    z[i] = fma(x[i], y[i], 1.5625) + sqrt(x[i]);
  for (int i = 0; i < N; i++)
    if (x[i] != 1.5)
      z[i] = y[i] / x[i] - 1;
  // The constant of each arm must be seen, although the line has run before.
  for (int i = 0; i < N; i++)
    sink = x[i] == 2 ? (sink = 0, y[0] + 0x1p-300) : y[i] * 1.5;
  double sum = 0;
  for (int i = 0; i < N; i++)
    sum += x[i] * y[i];
  for (int i = 0; i < N; i++)
    sink = without_loop(x[i], y[i]);
  sink = sum - scale;
}

static void reset(void) {
  for (int i = 0; i < N; i++) {
    x[i] = i % 3 ? 1.5 : 0.5;
    y[i] = 1.25;
  }
}

int main(void) {
  for (size_t next = 0; next < sizeof surprises / sizeof *surprises; next++) {
    reset();
    for (int round = 0; round < USUAL_ROUNDS; round++)
      compute(1);
    x[next * 7 % N] = surprises[next];
    compute(1);
    y[next * 5 % N] = surprises[next];
    compute(surprises[next]);
  }
}
