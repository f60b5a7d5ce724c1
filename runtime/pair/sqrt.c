// The square root. A negative operand gives a NaN, which shows in hi.
#include "pair/kernels.h"
#include "pair/wide.h"

fpn_pair fpn_sqrt_hot(fpn_pair a) {
  return pair_root(a);
}

bool fpn_sqrt_surely_holds(fpn_pair a, fpn_pair result) {
  (void)result;
  return a.hi >= LEAST_PLAIN;
}

bool fpn_sqrt_holds(fpn_pair a, fpn_pair result) {
  return fpn_sqrt_surely_holds(a, result) | (a.hi == 0);
}

fpn_pair fpn_sqrt(fpn_pair a) {
  fpn_pair result = pair_root(a);
  return is_finite(result.hi) && fpn_sqrt_holds(a, result) ? result : fpn_wide_sqrt(a);
}
