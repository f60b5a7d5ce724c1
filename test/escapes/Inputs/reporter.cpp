#include "shared.h"

#ifdef REPORTER
Shape *REPORTER() {
  return report(__func__);
}
#else
template struct Solver<double>;
#endif
