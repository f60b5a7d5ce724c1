// atan x within 14 u^2.
#include "math/common.h"

fpn_pair fpn_atan(fpn_pair x) {
  return fpn_atan2(x, pair_of(1));
}
