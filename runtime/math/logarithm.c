// The polynomial behind every logarithm: log1p(f) = 2 atanh(s), with s = f / (2 + f).
#include "math/logarithm.h"

fpn_pair fpn_log1p_reduced(fpn_pair f) {
  if (is_negligible(f.hi))
    return f;
  fpn_pair s = loose_quotient(f, sum_with_float(f, 2));
  return scaled(pair_product(s, POLYNOMIAL(atanh, pair_square(s))), 2);
}
