// Goes before generated programs. They are compiled twice: over double with the plugin, and over
// Ball, which says what the first may give.
#pragma once
#include <math.h>

// A program reads LENGTH + 2 numbers and 8 integers, and writes some of SCALARS + LENGTH numbers.
constexpr int SCALARS = 12, LENGTH = 40;
template <class Number> using Program = void (*)(const Number *in, const int *n, Number *out);

#define PROGRAM(name) static void name(const Real *in, const int *n, Real *__restrict out)
#define HELPER(name) \
  __attribute__((noinline)) static Real name(const Real *in, const int *n, Real x, Real y)

// These are not lowered.
double outside(double x);
void report_two_meanings(int line);

#ifndef WITH_BALLS

using Real = double;
#define PROGRAMS lowered_programs

#define isnan_of __builtin_isnan
#define isinf_of __builtin_isinf
#define isfinite_of __builtin_isfinite
#define signbit_of __builtin_signbit

static inline double through_float(double x) {
  return static_cast<float>(x);
}

static inline double through_int(double x) {
  return fabs(x) < 1e9 ? static_cast<int>(x) : 0;
}

// A comparison and a computation must both see the value that was stored.
#define EXPECT_ONE_MEANING(x)                                     \
  do {                                                            \
    volatile double stored = x;                                   \
    if (fabs(stored) < 1e30 && fabs(stored) > 1e-25 &&            \
        !((x) == stored && !((x) < stored) && (x) - stored == 0)) \
      report_two_meanings(__LINE__);                              \
  } while (0)

#endif
