// acos x within 18 u^2.
#include "math/arc.h"

fpn_pair fpn_acos(fpn_pair x) {
  return fpn_atan2(other_leg(x), x);
}
