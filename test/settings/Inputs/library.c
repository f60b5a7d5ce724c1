// Built many times over, with NAME as its entry.
#include <fpnarrow.h>

// Sets the mantissa if asked, and returns a third.
double NAME(int bits) { // NOLINT(misc-use-internal-linkage)
  volatile double three = 3;
  if (bits)
    fpnarrow_set_mantissa(bits);
  return 1 / three;
}
