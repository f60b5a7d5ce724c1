// fp_custom is modelled with the C library's scaling and rounding, and :ieee with MPFR.
#include "model.h"

#include <math.h>
#include <mpfr.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static format sized(int exponent, int mantissa) {
  const int bias = (1 << (exponent - 1)) - 1;
  format f = {"",     exponent, mantissa, 1 - bias, bias, ldexp(2 - ldexp(1, -mantissa), bias),
              CUSTOM, false,    true,     true};
  (void)snprintf(f.name, sizeof f.name, "e%dm%d", exponent, mantissa);
  return f;
}

static format *add_modes(format *next, const format *base) {
  static const char *const modifiers[] = {"", "ieee", "rz", "ru", "rd", "ra", "ro"};
  for (int saturates = 0; saturates < 2; saturates++)
    for (rounding mode = NEAREST; mode <= TO_ODD; mode++, next++) {
      *next = *base;
      next->mode = mode;
      next->saturates |= saturates;
      (void)snprintf(next->name, sizeof next->name, "%.8s:%s%s", base->name, modifiers[mode],
                     saturates ? ":sat" : "");
    }
  return next;
}

const format *all_formats(void) {
  // From the OCP's FP8 and microscaling specifications, and ONNX's for FNUZ.
  static const format named[] = {{"e4m3fn", 4, 3, -6, 8, 448, NEAREST, false, false, true},
                                 {"e4m3fnuz", 4, 3, -7, 7, 240, NEAREST, false, false, false},
                                 {"e5m2fnuz", 5, 2, -15, 15, 57344, NEAREST, false, false, false},
                                 {"e3m2fn", 3, 2, -2, 4, 28, NEAREST, true, false, true},
                                 {"e2m3fn", 2, 3, 0, 2, 7.5, NEAREST, true, false, true},
                                 {"e2m1fn", 2, 1, 0, 2, 6, NEAREST, true, false, true}};
  static format formats[ALL_FORMATS];
  if (formats->exponent)
    return formats;
  format *next = formats + CUSTOM_FORMATS;
  for (int i = 0; i < CUSTOM_FORMATS; i++) {
    formats[i] = sized(2 + i / 53, i % 53);
    next = add_modes(next, &formats[i]);
  }
  for (size_t i = 0; i < sizeof named / sizeof *named; i++)
    next = add_modes(next, &named[i]);
  return formats;
}

const format *format_named(const char *name) {
  for (const format *f = all_formats(); f < all_formats() + ALL_FORMATS; f++)
    if (strcmp(f->name, name) == 0)
      return f;
  printf("the model has no format '%s'\n", name);
  exit(1);
}

static double reduce(const format *f, double x) {
  if (!isfinite(x) || x == 0)
    return x;
  const int binade = ilogb(x) < -1022 ? -1022 : ilogb(x);
  if (f->exponent < 11 && (binade > f->highest || binade < f->lowest))
    return copysign(binade > f->highest ? INFINITY : 0, x);
  const double units = ldexp(x, f->mantissa - binade);
  // With no mantissa, a tie goes to the even exponent field, which is the odd binade.
  const bool tie_goes_down = f->mantissa == 0 && fabs(units) == 1.5 && binade % 2;
  return ldexp(tie_goes_down ? trunc(units) : nearbyint(units), binade - f->mantissa);
}

static double custom_operate(const format *f, shape operation, double a, double b, double c) {
  switch (operation) {
  case ADD: return reduce(f, a + b);
  case SUB: return reduce(f, a - b);
  case MUL: return reduce(f, a * b);
  case DIV: return reduce(f, a / b);
  case SQRT: return reduce(f, sqrt(a));
  default: return reduce(f, fma(a, b, c));
  }
}

// Holds a result rounded to odd, which any rounding to two bits fewer treats as the exact one.
enum { WORKING_BITS = 63 };

static double beyond_range(const format *f, bool stops_short) {
  if (stops_short || f->saturates)
    return f->largest;
  return f->has_infinity ? INFINITY : NAN;
}

static double round_magnitude(const format *f, mpfr_t x, bool inward, bool outward) {
  const long binade = mpfr_get_exp(x) - 1;
  const long unit = (binade < f->lowest ? f->lowest : binade) - f->mantissa;
  MPFR_DECL_INIT(units, WORKING_BITS);
  mpfr_abs(x, x, MPFR_RNDN);
  mpfr_div_2si(x, x, unit, MPFR_RNDN);
  int inexact;
  if (f->mode == TIES_AWAY)
    inexact = mpfr_round(units, x);
  else if (f->mode == NEAREST)
    inexact = mpfr_roundeven(units, x);
  else
    inexact = outward ? mpfr_ceil(units, x) : mpfr_floor(units, x);
  const unsigned long whole = mpfr_get_ui(units, MPFR_RNDN) | (f->mode == TO_ODD && inexact);
  const double rounded = ldexp((double)whole, (int)unit);
  return rounded > f->largest ? beyond_range(f, inward) : rounded;
}

static double round_ieee(const format *f, mpfr_t x) {
  const bool negative = mpfr_signbit(x);
  const bool outward = f->mode == (negative ? DOWNWARD : UPWARD);
  const bool inward = !outward && f->mode != NEAREST && f->mode != TIES_AWAY;
  if (mpfr_nan_p(x))
    return NAN;
  double magnitude = mpfr_inf_p(x) ? beyond_range(f, false) : 0;
  if (mpfr_regular_p(x))
    magnitude = round_magnitude(f, x, inward, outward);
  return negative && (magnitude != 0 || f->has_negative_zero) ? -magnitude : magnitude;
}

static int apply(mpfr_t result, shape operation, mpfr_t a, mpfr_t b, mpfr_t c, mpfr_rnd_t mode) {
  switch (operation) {
  case ADD: return mpfr_add(result, a, b, mode);
  case SUB: return mpfr_sub(result, a, b, mode);
  case MUL: return mpfr_mul(result, a, b, mode);
  case DIV: return mpfr_div(result, a, b, mode);
  case SQRT: return mpfr_sqrt(result, a, mode);
  default: return mpfr_fma(result, a, b, c, mode);
  }
}

static double ieee_operate(const format *f, shape operation, double a, double b, double c) {
  MPFR_DECL_INIT(x, 53);
  MPFR_DECL_INIT(y, 53);
  MPFR_DECL_INIT(z, 53);
  MPFR_DECL_INIT(truncated, WORKING_BITS - 1);
  MPFR_DECL_INIT(odd, WORKING_BITS);
  mpfr_set_d(x, a, MPFR_RNDN);
  mpfr_set_d(y, b, MPFR_RNDN);
  mpfr_set_d(z, c, MPFR_RNDN);
  const int inexact = apply(truncated, operation, x, y, z, MPFR_RNDZ);
  if (mpfr_zero_p(truncated) && f->mode == DOWNWARD)
    apply(truncated, operation, x, y, z, MPFR_RNDD);
  mpfr_set(odd, truncated, MPFR_RNDN);
  if (inexact)
    (inexact < 0 ? mpfr_nextabove : mpfr_nextbelow)(odd);
  return round_ieee(f, odd);
}

double model_round(const format *f, double x) {
  if (f->mode == CUSTOM)
    return reduce(f, x);
  // Most operands are values of the format, and MPFR is slow.
  if (isnormal(x) && fabs(x) <= f->largest) {
    const int binade = ilogb(x) < f->lowest ? f->lowest : ilogb(x);
    const double units = ldexp(x, f->mantissa - binade);
    if (units == trunc(units) && units != 0)
      return x;
  }
  MPFR_DECL_INIT(value, WORKING_BITS);
  mpfr_set_d(value, x, MPFR_RNDN);
  return round_ieee(f, value);
}

double model_operate(const format *f, shape operation, double a, double b, double c) {
  return (f->mode == CUSTOM ? custom_operate : ieee_operate)(
      f, operation, model_round(f, a), model_round(f, b), operation == FMA ? model_round(f, c) : 0);
}

double model_compared(const format *f, double x) {
  return f->mode == CUSTOM || x == 0 ? x : model_round(f, x);
}

double model_shape(const format *f, shape which, double a, double b, double c) {
#define OP(operation, x, y) model_operate(f, operation, x, y, 0)
  switch (which) {
  case MUL_ADD: return OP(ADD, OP(MUL, a, b), c);
  case MUL_SUB: return OP(SUB, c, OP(MUL, a, b));
  case SIGNS: return OP(DIV, fabs(OP(ADD, a, c)), -OP(SUB, a, b));
  case CHOICE: return OP(MUL, model_compared(f, a) < model_compared(f, b) ? OP(ADD, a, b) : c, -a);
  case IDENTITIES: return OP(SUB, OP(MUL, OP(ADD, a, 0), 1), 0);
  case CONSTANTS: return OP(ADD, OP(MUL, a, 0.1), OP(DIV, b, 65520));
  case SCALES: return OP(SUB, OP(MUL, a, 0.5), OP(DIV, OP(MUL, b, 1024), 0x1p-9));
  case LESS: return model_compared(f, a) < model_compared(f, b);
  case EQUAL: return model_compared(f, OP(MUL, a, b)) == model_compared(f, c);
  case TO_FLOAT: return (float)model_compared(f, a);
  case NEGATED: return (float)model_compared(f, -OP(SUB, a, b));
  default: return model_operate(f, which, a, b, c);
  }
#undef OP
}

bool same_result(double x, double y) {
  return isnan(x) ? isnan(y) : x == y && !signbit(x) == !signbit(y);
}
