// log10 x within 20 u^2, and exact for powers of ten.
#include "math/logarithm.h"

fpn_pair fpn_log10(fpn_pair x) {
  fpn_pair result = logarithm_to_base(x, log10_2, log10_e);
  return result.hi == nearest_integer(result.hi) ? snapped(result) : result;
}
