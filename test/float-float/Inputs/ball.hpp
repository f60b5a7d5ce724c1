// A native double, and how far float-float may be from it by its stated bounds. With no error the
// two must have the same bits. With an infinite one, nothing is promised.
#pragma once
#define WITH_BALLS
#include "programs.hpp"

#include <float.h>

// Whether the programs were lowered as float-float:fast.
inline bool fast;
// Set when a branch could go either way.
inline bool undecided;

struct Ball {
  double value, error;
  constexpr explicit Ball(double x = 0, double bound = 0)
      : value(x), error(bound == 0 || (x < 0 ? -x : x) + bound < 1e308 ? bound : HUGE_VAL) {}
  bool is_known() const { return error < HUGE_VAL; }
  bool is_nan() const { return is_known() && isnan(value); }
  bool has_sign() const { return error == 0 || error < fabs(value) / 2; }
};

using Real = Ball;
#define PROGRAMS ball_programs
#define EXPECT_ONE_MEANING(x) (void)0

constexpr double EPSILON = 0x1.01p-44, LEAST = 0x1p-1060;
constexpr Ball unknown(0, HUGE_VAL);

inline bool fits(double x, int bits) {
  int exponent;
  const double scaled = ldexp(frexp(x, &exponent), bits);
  return !isfinite(x) || x == 0 || (scaled == trunc(scaled) && fabs(x) >= DBL_MIN);
}

inline bool is_ordinary(double x) {
  return fabs(x) > 0x1p-70 && fabs(x) < 0x1p110;
}

inline Ball rounded(double x, double error, bool exact) {
  if (fast && !is_ordinary(x) && (x != 0 || !exact))
    return unknown;
  if (!isfinite(x))
    return Ball(x, error);
  // :fast promises no sign for a zero.
  if (exact && error == 0 && (!fast || x != 0))
    return Ball(x);
  return Ball(x, error * 1.001 + fabs(x) * EPSILON * (is_ordinary(x) ? 1 : 4) + LEAST);
}

inline Ball operand(Ball x) {
  return rounded(x.value, x.error, fits(x.value, 44));
}

// Short operands and results, where `residual` says whether native double was exact.
inline bool is_exact(Ball a, Ball b, double result, double residual) {
  return fits(a.value, 20) && fits(b.value, 20) && fits(result, 20) && residual == 0 &&
         (fabs(result) > 0x1p-900 || a.value == 0 || b.value == 0 || a.value == -b.value);
}

inline bool both_finite(Ball a, Ball b) {
  return isfinite(a.value) && isfinite(b.value);
}

inline Ball special(Ball a, Ball b, double result) {
  return a.has_sign() && b.has_sign() && !fast ? Ball(result) : unknown;
}

inline Ball operator-(Ball a) {
  return Ball(-a.value, a.error);
}

inline Ball operator+(Ball a, Ball b) {
  a = operand(a), b = operand(b);
  const double sum = a.value + b.value, b_part = sum - a.value;
  if (!isfinite(sum))
    return special(a, b, sum);
  const bool exact = is_exact(a, b, sum, (a.value - (sum - b_part)) + (b.value - b_part));
  const double loose = fast && !exact ? (fabs(a.value) + fabs(b.value)) * EPSILON : 0;
  return rounded(sum, a.error + b.error + loose, exact);
}

inline Ball operator-(Ball a, Ball b) {
  return a + -b;
}

inline Ball operator*(Ball a, Ball b) {
  a = operand(a), b = operand(b);
  const double product = a.value * b.value;
  if (!isfinite(product) || !a.is_known() || !b.is_known())
    return special(a, b, product);
  const double spread = a.error * (fabs(b.value) + b.error) + b.error * fabs(a.value);
  return rounded(product, spread + (a.error + b.error > 0 ? LEAST : 0),
                 is_exact(a, b, product, fma(a.value, b.value, -product)) &&
                     (product != 0 || a.value == 0 || b.value == 0));
}

inline Ball operator/(Ball a, Ball b) {
  a = operand(a), b = operand(b);
  const double quotient = a.value / b.value;
  if (!isfinite(quotient) || !both_finite(a, b) || !a.is_known() || !b.has_sign())
    return special(a, b, quotient);
  const double spread = (a.error + fabs(quotient) * b.error) / (fabs(b.value) - b.error);
  return rounded(quotient, spread + (a.error + b.error > 0 ? LEAST : 0),
                 is_exact(a, b, quotient, fma(quotient, b.value, -a.value)));
}

inline Ball sqrt(Ball a) {
  a = operand(a);
  const double root = sqrt(a.value);
  if (!isfinite(root) || !a.has_sign())
    return special(a, a, root);
  return rounded(root, a.error == 0 ? 0 : a.error / root + LEAST,
                 is_exact(a, a, root, fma(root, root, -a.value)));
}

// The fused product cannot overflow or underflow by itself.
inline Ball fma(Ball a, Ball b, Ball c) {
  const Ball product = a * b, sum = product + c;
  if (isinf(product.value) && both_finite(a, b))
    return unknown;
  const double loose = (fabs(product.value) + fabs(c.value)) * EPSILON * 4;
  return sum.error == 0 ? sum : Ball(sum.value, sum.error + loose);
}

inline Ball fabs(Ball a) {
  return Ball(fabs(a.value), a.error);
}

inline Ball copysign(Ball a, Ball b) {
  return b.has_sign() && !b.is_nan() ? Ball(copysign(a.value, b.value), a.error) : unknown;
}

// C does not say which zero is the less.
inline Ball fmin(Ball a, Ball b) {
  const double least = fmin(a.value, b.value);
  if (!a.is_known() || !b.is_known())
    return unknown;
  if (a.is_nan() || b.is_nan() || fabs(a.value - b.value) > a.error + b.error)
    return least == a.value ? a : b;
  return Ball(least, fmax(a.error, b.error) + (least == 0 ? LEAST : 0));
}

inline Ball fmax(Ball a, Ball b) {
  return -fmin(-a, -b);
}

// For an exact function that never decreases.
template <class Function> Ball monotonic(Ball a, Function function) {
  const double result = function(a.value);
  if (a.error == 0 || !a.is_known())
    return Ball(result, a.error);
  const double spread = function(a.value + a.error * 1.1) - function(a.value - a.error * 1.1);
  return Ball(result, spread + (a.has_sign() ? 0 : LEAST));
}

#define MONOTONIC(name)                                    \
  inline Ball name(Ball a) {                               \
    return monotonic(a, [](double x) { return name(x); }); \
  }
MONOTONIC(floor)
MONOTONIC(ceil)
MONOTONIC(trunc)
MONOTONIC(round)

inline Ball through_float(Ball a) {
  const Ball result = monotonic(a, [](double x) -> double { return static_cast<float>(x); });
  return fast && !is_ordinary(result.value) ? unknown : result;
}

inline Ball outside(Ball a) {
  return a;
}

#define COMPARISON(relation)                                                                    \
  inline bool operator relation(Ball a, Ball b) {                                               \
    const double error = a.error + b.error;                                                     \
    undecided |= error > 0 && !a.is_nan() && !b.is_nan() && !(fabs(a.value - b.value) > error); \
    return a.value relation b.value;                                                            \
  }
COMPARISON(<)
COMPARISON(<=)
COMPARISON(>)
COMPARISON(>=)
COMPARISON(==)
COMPARISON(!=)

inline Ball through_int(Ball a) {
  return fabs(a) < Ball(1e9) ? monotonic(a, [](double x) { return trunc(x) + 0.0; }) : Ball();
}

#define CLASS_TEST(name, is_sure) \
  inline bool name##_of(Ball a) { \
    const bool sure = is_sure;    \
    undecided |= !sure;           \
    return name(a.value);         \
  }
CLASS_TEST(isnan, a.is_known())
CLASS_TEST(isinf, a.is_known())
CLASS_TEST(isfinite, a.is_known())
CLASS_TEST(signbit, a.has_sign() && !a.is_nan())
