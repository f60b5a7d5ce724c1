// check gradual|flush SAMPLES [GROUP]: tests the runtime that it is linked with.
#include "harness.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

long samples;
static bool flushes;

bool run_flushes(void) {
  return flushes;
}

void set_flushing(bool on) {
  if (!flushes)
    return;
#ifdef __x86_64__
  const unsigned flush_results_and_operands = 0x8040;
  unsigned control = __builtin_ia32_stmxcsr() & ~flush_results_and_operands;
  __builtin_ia32_ldmxcsr(control | (on ? flush_results_and_operands : 0));
#elif defined(__aarch64__)
  const uint64_t flush = 1 << 24;
  __builtin_arm_wsr64("fpcr", (__builtin_arm_rsr64("fpcr") & ~flush) | (on ? flush : 0));
#else
#error "no known way to flush subnormals on this host"
#endif
}

static float flushed(float x) {
  return fabsf(x) < 0x1p-126f ? copysignf(0, x) : x;
}

// The PTX manual allows rcp.approx 1 ulp, taken here from the rounded reciprocal.
float fpn_seed_reciprocal(float x) {
  float seed = 1 / flushed(x);
  if (isnormal(seed) && random_int(0, 4) != 0)
    seed = nextafterf(seed, random_int(0, 1) ? INFINITY : -INFINITY);
  return flushed(seed);
}

// For rsqrt.approx it has allowed an absolute 2^-22.4 on results from 1/2 to 1, which is looser
// than the relative 2^-22.9 of later editions.
float fpn_seed_rsqrt(float x) {
  double exact = 1 / sqrt((double)flushed(x));
  if (!isnormal(exact))
    return (float)exact;
  double slack = ldexp(exp2(-22.4), ilogb(exact) + 1);
  double side = random_int(0, 3) != 0 ? 2 * random_int(0, 1) - 1 : random_int(-8, 8) / 8.0;
  float seed = (float)(exact + side * slack);
  return fabs(seed - exact) > slack ? nextafterf(seed, (float)exact) : seed;
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    void (*check)(void);
  } groups[] = {{"arithmetic", check_arithmetic},
                {"conversions", check_conversions},
                {"bits", check_bits},
                {"math", check_math}};
  if (argc < 3) {
    puts("usage: check gradual|flush SAMPLES [GROUP]");
    return 2;
  }
  flushes = strcmp(argv[1], "flush") == 0;
  samples = strtol(argv[2], NULL, 10);
  volatile float least_normal = 0x1p-126f;
  volatile float half;
  RUN(half = least_normal / 2);
  expect((half == 0) == flushes, "harness", "sets the subnormal mode");
  for (size_t i = 0; i < COUNT(groups); i++)
    if (argc == 3 || strcmp(argv[3], groups[i].name) == 0)
      groups[i].check();
  return report() != 0;
}
