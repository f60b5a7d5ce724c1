// The C library's functions, each from memory to memory.
#include "harness.hpp"

// The arguments are spread over a few periods or binades, so that range reduction has work to do.
#define FUNCTION(name, call)                                   \
  KERNEL(with_##name) {                                        \
    static Real spread[8 * SIDE];                              \
    for (int i = 8 * n; spread[0] == 0 && i-- > 0;)            \
      spread[i] = ldexp(a[i], i % 5);                          \
    for (int i = 0; i < 8 * n; i++) {                          \
      [[maybe_unused]] const Real x = spread[i], small = b[i]; \
      c[i] = call;                                             \
    }                                                          \
  }

FUNCTION(exp, exp(x))
FUNCTION(log, log(fabs(x)))
FUNCTION(sin, sin(x))
FUNCTION(cos, cos(x))
FUNCTION(tan, tan(x))
FUNCTION(atan2, atan2(x, small))
FUNCTION(asin, asin(small))
FUNCTION(tanh, tanh(x))
FUNCTION(pow, pow(fabs(x), small))
FUNCTION(cbrt, cbrt(x))
FUNCTION(hypot, hypot(x, small))
FUNCTION(erf, erf(x))
FUNCTION(fmod, fmod(x, small))
FUNCTION(floor, floor(x))

#define LISTED(name) {#name, with_##name}

int main() {
  return time_kernels({LISTED(exp), LISTED(log), LISTED(sin), LISTED(cos), LISTED(tan),
                       LISTED(atan2), LISTED(asin), LISTED(tanh), LISTED(pow), LISTED(cbrt),
                       LISTED(hypot), LISTED(erf), LISTED(fmod), LISTED(floor)});
}
