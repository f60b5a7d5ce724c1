// The types of the generated programs: double, or with WITH_CLASS a number class on the model.
#ifndef PROGRAMS_H
#define PROGRAMS_H

#include "compare.h"

#ifdef WITH_CLASS
#include "number.h"
#define RUN run_with_class
#else
#include <fpnarrow.h>
using real = double;
using four = double __attribute__((vector_size(32)));
#define SHUFFLE __builtin_shufflevector
#define fabs __builtin_fabs
#define sqrt __builtin_sqrt
#define fma __builtin_fma
#define record record_double
#define set_exponent fpnarrow_set_exponent
#define set_mantissa fpnarrow_set_mantissa
#define RUN run_with_plugin
#endif

#define PROGRAMS(...)                                                                \
  bool RUN(int index, const double *x, double *y, int k) {                           \
    real (*const programs[])(const real *, real *, int, real, real) = {__VA_ARGS__}; \
    if (index == sizeof programs / sizeof *programs)                                 \
      return false;                                                                  \
    try {                                                                            \
      record(programs[index]((const real *)x, (real *)y, k, x[0], x[1]));            \
    } catch (real thrown) {                                                          \
      record(thrown);                                                                \
    }                                                                                \
    return true;                                                                     \
  }

#endif
