// Complex multiplication and division, in place of the compiler's __muldc3 and __divdc3. Unlike the
// rest of the runtime, the pass rewrites this code as it does the program's.
#ifndef FPN_COMPLEX_PARTS_H
#define FPN_COMPLEX_PARTS_H

#include <stdbool.h>

typedef struct {
  double real, imaginary;
} fpn_complex;

// Of a + bi and c + di, with the infinities and zeros that C's Annex G asks for.
fpn_complex fpn_complex_multiply(double a, double b, double c, double d);
fpn_complex fpn_complex_divide(double a, double b, double c, double d);

// For rare cases, which then get no hot path.
#define RARE __attribute__((cold, minsize, noinline))

static inline bool is_lost(fpn_complex z) {
  return __builtin_isnan(z.real) && __builtin_isnan(z.imaginary);
}

static inline bool is_infinite(double real, double imaginary) {
  return __builtin_isinf(real) || __builtin_isinf(imaginary);
}

// One part of the direction of an infinite number.
static inline double direction(double part) {
  return __builtin_copysign(__builtin_isinf(part) ? 1 : 0, part);
}

#endif
