// The polynomial behind every exponential.
#include "math/exponential.h"

fpn_pair fpn_expm1_reduced(fpn_pair r) {
  return pair_product(r, POLYNOMIAL(expm1, r));
}
