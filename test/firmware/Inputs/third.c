// A second file that computes, and a setter in it.
#include "others.h"

#include <fpnarrow.h>

double third_of(double x) {
  return x / 3;
}

int narrow_to(int bits) {
  return fpnarrow_set_mantissa(bits);
}
