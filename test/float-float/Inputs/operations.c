// Each operation in a loop, for the plugin to lower.
#include "operations.h"

#include <math.h>

void sincos(double x, double *sine, double *cosine);

static double sine_of(double x) {
  double sine, cosine;
  sincos(x, &sine, &cosine);
  return sine;
}

static double cosine_of(double x) {
  double sine, cosine;
  sincos(x, &sine, &cosine);
  return cosine;
}

#define X(name, reference, first, second, value)                            \
  void lowered_##name(const Operands *operands, double *restrict results) { \
    for (int k = 0; k < BATCH; k++) {                                       \
      NAME_OPERANDS(operands, k);                                           \
      results[k] = value;                                                   \
    }                                                                       \
  }
OPERATIONS(X)
