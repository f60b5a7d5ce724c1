// The formats as the manual defines them. Nothing here comes from the runtime.
#ifndef MODEL_H
#define MODEL_H

#include "subject.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum { CUSTOM, NEAREST, TOWARD_ZERO, UPWARD, DOWNWARD, TIES_AWAY, TO_ODD } rounding;

typedef struct {
  char name[24];
  int exponent, mantissa;
  int lowest, highest; // the binades of the smallest normal value and of the largest value
  double largest;
  rounding mode;
  bool saturates, has_infinity, has_negative_zero;
} format;

// The 530 of fp_custom come first, then every deterministic :ieee format.
enum { CUSTOM_FORMATS = 530, ALL_FORMATS = CUSTOM_FORMATS + (CUSTOM_FORMATS + 6) * 12 };
const format *all_formats(void);
// Ends the program if there is none.
const format *format_named(const char *name);

double model_round(const format *f, double x);
// For the shapes up to FMA.
double model_operate(const format *f, shape operation, double a, double b, double c);
double model_compared(const format *f, double x);
double model_shape(const format *f, shape which, double a, double b, double c);

// Bit for bit, but that any NaN will do for another.
bool same_result(double x, double y);

#endif
