// A file that calls a setter, and has no arithmetic.
#include "others.h"

#include <fpnarrow.h>

int switch_to(const char *spec) {
  return fpnarrow_set_format(spec);
}
