// On zeros of both signs, infinities, NaNs and numbers far outside float's range, each operation
// gives on the boards what native double gives here, to a float's precision.
// REQUIRES: m4f && rv32
// RUN: %clang -O1 -w -ffp-contract=off %s -lm -o %t.native && %t.native > %t.expected
// RUN: for build in 'm4f -O2' 'm4f -Oz' 'rv32 -O2 -ffp-contract=fast'; do set -- $build; board=$1; \
// RUN:   %cross $2 $3 -w %format=float-float -c %s -o %t.o && %board check %t.o && \
// RUN:   %board link %t.o -o %t && %board run %t | diff %t.expected - || exit; done
#include "../float-float/Inputs/operations.c" // NOLINT(bugprone-suspicious-include)

#include <stdint.h>
#include <stdio.h>

static const double values[] = {0,   -0.0,     1,         -1,  0.5,     -3,
                                2.5, HUGE_VAL, -HUGE_VAL, NAN, 0x3p900, -0x5p-900};
enum { COUNT = sizeof values / sizeof *values };

static uint32_t rough_bits(double x) {
  int exponent;
  const union {
    float real;
    uint32_t bits;
  } fraction = {(float)frexp(x, &exponent)};
  if (isnan(x))
    return 1;
  // A fraction that rounds up to 1 must look like 1/2 in the next binade.
  return fraction.bits + (isinf(x) ? 0 : (uint32_t)exponent << 23);
}

static void show(const char *name, void (*operation)(const Operands *, double *)) {
  static Operands operands;
  double results[BATCH];
  uint32_t digest = 0;
  for (int row = 0; row < COUNT; row++) {
    operands.fixed = values[row];
    for (int k = 0; k < BATCH; k++) {
      operands.f[k] = (float)(operands.x[k] = values[k % COUNT]);
      operands.g[k] = (float)(operands.y[k] = values[row]);
      operands.z[k] = values[k / COUNT];
      operands.i[k] = k / COUNT - 1;
    }
    operation(&operands, results);
    for (int k = 0; k < BATCH; k++)
      digest = (digest ^ digest >> 15) * 2654435761U + rough_bits(results[k]);
  }
  printf("%s %lx\n", name, (unsigned long)digest);
}

int main(void) {
#undef X
#define X(name, ...) show(#name, lowered_##name);
  OPERATIONS(X)
  return 0;
}
