// What compiled code and the checker, which is built without the plugin, know of each other.
#ifndef SUBJECT_H
#define SUBJECT_H

#include <stddef.h>

// Expressions in a, b and c. The later ones use a result as an operand.
#define SHAPES(X)                            \
  X(ADD, a + b)                              \
  X(SUB, a - b)                              \
  X(MUL, (a * b))                            \
  X(DIV, a / b)                              \
  X(SQRT, sqrt(a))                           \
  X(FMA, fma(a, b, c))                       \
  X(MUL_ADD, (a * b) + c)                    \
  X(MUL_SUB, c - (a * b))                    \
  X(SIGNS, fabs(a + c) / -(a - b))           \
  X(CHOICE, (a < b ? a + b : c) * -a)        \
  X(IDENTITIES, ((a + 0.0) * 1.0) - 0.0)     \
  X(CONSTANTS, (a * 0.1) + (b / 65520.0))    \
  X(SCALES, (a * 0.5) - (b * 1024 / 0x1p-9)) \
  X(LESS, a < b)                             \
  X(EQUAL, (a * b) == c)                     \
  X(TO_FLOAT, (float)a)                      \
  X(NEGATED, (float)-(a - b))

typedef enum {
#define X(name, expression) name,
  SHAPES(X)
#undef X
      SHAPE_COUNT
} shape;

enum { MOST_LANES = 64 };

typedef struct {
  const char *format, *label;
  int shapes; // it has the first so many
  int lanes;  // the count that `run` expects
  void (*run)(shape which, double *out, const double *a, const double *b, const double *c,
              int count);
} subject;

// For constructors.
void add_subjects(const subject *first, int count);

#endif
