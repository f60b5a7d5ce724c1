// The names of library routines that compute in binary64, for the pass and the source scanner.
#ifndef FPN_LIBRARIES_H
#define FPN_LIBRARIES_H

#include <stdbool.h>

// The numerical library that has a routine of this name, or NULL.
const char *fpn_numerical_library(const char *name);

// Whether `name` is the C library's `function`, or its twin for a type that may be double too, as
// sinl and sinf64 are.
bool fpn_is_math_spelling(const char *name, const char *function);

#endif
