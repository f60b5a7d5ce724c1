// erf x within 12 u^2: a polynomial below 1, and from there 1 - exp(-x^2) times another.
#include "math/exponential.h"

// erfc(x) exp(x^2) for 1 <= x <= 6, with fewer digits as erfc comes to matter less.
static fpn_pair scaled_erfc(fpn_pair x) {
  if (x.hi < 2)
    return POLYNOMIAL(erfc_near, quick_sum(x.hi - 1.5f, x.lo));
  if (x.hi < 3.5f)
    return POLYNOMIAL(erfc_middle, quick_sum(x.hi - 2.75f, x.lo));
  return POLYNOMIAL(erfc_far, quick_sum(x.hi - 4.75f, x.lo));
}

fpn_pair fpn_erf(fpn_pair x) {
  float rough = roughly(x);
  if (is_negligible(rough))
    return fpn_mul(x, erf_head[0]);
  if (magnitude(rough) >= 6)
    return pair_of(sign_of(rough));
  fpn_pair square = pair_square(x);
  if (magnitude(rough) < 1)
    return pair_product(x, POLYNOMIAL(erf, square));
  fpn_pair complement = pair_product(fpn_exp(negated(square)), scaled_erfc(absolute(x)));
  return scaled(one_plus(negated(complement)), sign_of(rough));
}
