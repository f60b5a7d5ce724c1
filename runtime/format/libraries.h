// The numerical libraries whose routines compute in binary64, for the pass and the source scanner.
#ifndef FPN_LIBRARIES_H
#define FPN_LIBRARIES_H

// The library that has a routine of this name, or NULL.
const char *fpn_numerical_library(const char *name);

#endif
