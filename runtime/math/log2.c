// log2 x within 18 u^2, and exact for powers of two.
#include "math/logarithm.h"

fpn_pair fpn_log2(fpn_pair x) {
  return logarithm_to_base(x, pair_of(1), log2_e);
}
