// Every shape as ordinary C, once as scalar code and once as a loop for the vectoriser.
#include "subject.h"

#include <math.h>

#ifndef FORMAT
#define FORMAT "dynamic"
#endif
#ifndef LABEL
#define LABEL ""
#endif

#define X(name, expression)                                           \
  static inline double compute_##name(double a, double b, double c) { \
    (void)b, (void)c;                                                 \
    return expression;                                                \
  }
SHAPES(X)
#undef X

static void scalar(shape which, double *out, const double *a, const double *b, const double *c,
                   int count) {
  (void)count;
  switch (which) {
#define X(name, expression) \
  case name: *out = compute_##name(*a, *b, *c); break;
    SHAPES(X)
#undef X
  default: break;
  }
}

// NOLINTNEXTLINE(readability-function-cognitive-complexity): one loop, repeated by the macro
static void loop(shape which, double *restrict out, const double *a, const double *b,
                 const double *c, int count) {
  switch (which) {
#define X(name, expression)                      \
  case name:                                     \
    for (int i = 0; i < count; i++)              \
      out[i] = compute_##name(a[i], b[i], c[i]); \
    break;
    SHAPES(X)
#undef X
  default: break;
  }
}

__attribute__((constructor)) static void announce(void) {
  static const subject subjects[] = {{FORMAT, "scalar " LABEL, SHAPE_COUNT, 1, scalar},
                                     {FORMAT, "loop " LABEL, SHAPE_COUNT, 32, loop}};
  add_subjects(subjects, 2);
}
