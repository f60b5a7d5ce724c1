// What both builds of the generated programs share with the code that compares them.
#ifndef COMPARE_H
#define COMPARE_H

#ifdef __cplusplus
extern "C" {
#endif

#include "model.h"

enum { SIZE = 40 };

// Run program `index` and return true, if there is one.
bool run_with_plugin(int index, const double *x, double *y, int k);
bool run_with_class(int index, const double *x, double *y, int k);

void record_double(double value);

// The class's format. Setting a size does nothing if the other build has a static format.
extern const format *class_format;
void resize_class(int exponent, int mantissa);

#ifdef __cplusplus
}
#endif

#endif
