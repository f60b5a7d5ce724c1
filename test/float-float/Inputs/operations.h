// The operations whose bounds are checked, as a program spells them.
#ifndef FPNARROW_TEST_OPERATIONS_H
#define FPNARROW_TEST_OPERATIONS_H

// X(name, reference, first, second, value). The value is over the doubles x, y and z, the floats f
// and g, and the integers i and s (a short). `fixed` is a double that stays the same in a loop. MPFR's
// `reference` takes `first` and `second`, which are exact, and z if it has a third operand.
// clang-format off
#define ARITHMETIC(X)                                                                             \
  X(add, add, x, y, x + y) X(sub, sub, x, y, x - y) X(mul, mul, x, y, x * y)                      \
  X(div, div, x, y, x / y) X(sqrt, sqrt, x, 0, sqrt(x))                                           \
  X(add_like, add, fabs(x), fabs(y), fabs(x) + fabs(y))                                           \
  X(sub_like, sub, fabs(x), fabs(y), fabs(x) - fabs(y))                                           \
  X(add_unlike, add, fabs(x), -fabs(y), fabs(x) + -fabs(y))                                       \
  X(add_float, add, x, g, x + g) X(sub_from_float, sub, f, y, f - y)                              \
  X(sub_float, sub, x, g, x - g) X(sub_floats, sub, f, g, (double)f - g)                          \
  X(add_one, add, x, 1, x + 1) X(sub_from_zero, sub, 0, x, 0 - x) X(add_zero, add, x, 0, x + 0)   \
  X(add_int, add, x, i, x + i) X(add_short, add, s, x, s + x)                                     \
  X(square, mul, x, x, x * x) X(mul_float, mul, f, y, f * y)                                      \
  X(mul_floats, mul, f, g, (double)f * g) X(square_float, mul, f, f, (double)f * f)               \
  X(mul_three, mul, x, 3, x * 3) X(mul_zero, mul, x, 0, x * 0) X(mul_int, mul, i, y, i * y)       \
  X(double, mul, 2, x, 2 * x) X(scale_down, mul, x, -0x1p-90, x * -0x1p-90)                       \
  X(scale_far, mul, x, 0x1p300, x * 0x1p300) X(mul_tiny, mul, x, 0x3p-120, x * 0x3p-120)          \
  X(halve, div, x, 2, x / 2) X(div_float, div, x, g, x / g) X(div_three, div, x, 3, x / 3)        \
  X(div_zero, div, x, 0, x / 0.0) X(div_long, div, x, 0x1.123456789p3, x / 0x1.123456789p3)       \
  X(div_huge, div, x, 0x3p400, x / 0x3p400) X(div_fixed, div, x, fixed, x / fixed)                \
  X(reciprocal, div, 1, x, 1 / x) X(div_of_float, div, f, y, f / y)                               \
  X(div_short, div, x, s, x / s) X(negated_product, mul, -x, y, -(x * y))                         \
  X(negated_quotient, div, -x, y, -(x / y)) X(minus_product, sub, z, x * 0, z - x * 0)

#define FUSED(X)                                                                                  \
  X(fma, fma, x, y, fma(x, y, z)) X(fma_negated, fma, -x, y, fma(-x, y, z))                       \
  X(fma_square, fma, x, x, fma(x, x, z))

#define UNARY(X, name) X(name, name, x, 0, name(x))
#define BINARY(X, name) X(name, name, x, y, name(x, y))
#define FUNCTIONS(X)                                                                              \
  UNARY(X, exp) UNARY(X, exp2) UNARY(X, expm1) UNARY(X, log) UNARY(X, log2) UNARY(X, log10)       \
  UNARY(X, log1p) UNARY(X, sin) UNARY(X, cos) UNARY(X, tan) UNARY(X, asin) UNARY(X, acos)         \
  UNARY(X, atan) UNARY(X, sinh) UNARY(X, cosh) UNARY(X, tanh) UNARY(X, cbrt) UNARY(X, erf)        \
  BINARY(X, pow) BINARY(X, atan2) BINARY(X, hypot)                                                \
  X(sincos_sine, sin, x, 0, sine_of(x)) X(sincos_cosine, cos, x, 0, cosine_of(x))                 \
  X(pow_2, pow, x, 2, pow(x, 2)) X(pow_3, pow, x, 3, pow(x, 3)) X(pow_4, pow, x, 4, pow(x, 4))    \
  X(pow_half, pow, x, 0.5, pow(x, 0.5)) X(pow_of_ten, pow, 10, x, pow(10, x))                     \
  X(powi, pow, x, (s >> 11), __builtin_powi(x, s >> 11))
// clang-format on

#define OPERATIONS(X) ARITHMETIC(X) FUSED(X) FUNCTIONS(X)

enum { BATCH = 37 };

typedef struct {
  double x[BATCH], y[BATCH], z[BATCH], fixed;
  float f[BATCH], g[BATCH];
  int i[BATCH];
} Operands;

#define NAME_OPERANDS(operands, k)                                               \
  const double x = (operands)->x[k], y = (operands)->y[k], z = (operands)->z[k]; \
  const double fixed = (operands)->fixed;                                        \
  const float f = (operands)->f[k], g = (operands)->g[k];                        \
  const int i = (operands)->i[k];                                                \
  const short s = (short)i;                                                      \
  (void)x, (void)y, (void)z, (void)fixed, (void)f, (void)g, (void)s

#define X(name, ...) void lowered_##name(const Operands *operands, double *restrict results);
OPERATIONS(X)
#undef X

#endif
