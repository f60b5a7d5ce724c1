#include <cmath>

template <typename Real> Real decay(Real x) {
  return std::exp(-x);
}
