// Every shape as ordinary C, as scalar code, as a loop for the vectoriser, and as a recurrence.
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

#define UNVECTORISED _Pragma("clang loop vectorize(disable)")

// The count is 1, which the optimiser does not know. It rounds b and c before the loop.
// NOLINTNEXTLINE(readability-function-cognitive-complexity): as above
static void recurrence(shape which, double *out, const double *a, const double *b, const double *c,
                       int count) {
  double x = *a;
  switch (which) {
#define X(name, expression) \
  case name: UNVECTORISED for (int i = 0; i < count; i++) x = compute_##name(x, *b, *c); break;
    SHAPES(X)
#undef X
  default: break;
  }
  *out = x;
}

__attribute__((constructor)) static void announce(void) {
  static const subject subjects[] = {{FORMAT, "scalar " LABEL, SHAPE_COUNT, 1, scalar},
                                     {FORMAT, "loop " LABEL, SHAPE_COUNT, 32, loop},
                                     {FORMAT, "recurrence " LABEL, SHAPE_COUNT, 1, recurrence}};
  add_subjects(subjects, 3);
}
