// asin x within 18 u^2.
#include "math/arc.h"

fpn_pair fpn_asin(fpn_pair x) {
  return fpn_atan2(x, other_leg(x));
}
