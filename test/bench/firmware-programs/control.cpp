// What firmware does besides long loops of arithmetic: it converts, compares, clamps and calls.
#include "harness.hpp"

namespace {

int64_t reading(int i) {
  return static_cast<int64_t>(i) * 2654435761 - 5000000000000;
}

struct Controller {
  Real proportional, integral, derivative, sum, last;
};

Controller controller = {0.8, 0.01, 0.3, 0, 0};

} // namespace

// Another file could call these, so they take and return binary64.
// NOLINTBEGIN(misc-use-internal-linkage)
__attribute__((noinline)) Real add_outside(Real x, Real y) {
  return x + y;
}

__attribute__((noinline)) Real multiply_outside(Real x, Real y) {
  return x * y;
}

__attribute__((noinline)) Real control(Controller *pid, Real error) {
  pid->sum = fmin(fmax(pid->sum + error, -10.0), 10.0);
  const Real change = error - pid->last;
  pid->last = error;
  return pid->proportional * error + pid->integral * pid->sum + pid->derivative * change;
}
// NOLINTEND(misc-use-internal-linkage)

#define EACH(name, value)           \
  KERNEL(name) {                    \
    (void)a, (void)b;               \
    for (int i = 0; i < 8 * n; i++) \
      c[i] = (value);               \
  }

EACH(one_add, add_outside(a[i], b[i]))
EACH(one_mul, multiply_outside(a[i], b[i]))
EACH(pid, control(&controller, a[i]))
EACH(compare, a[i] < b[i] ? a[i] : b[i])
EACH(threshold, a[i] * b[i] > 0.3 ? 1 : 0)
EACH(equality, a[i] * 2 == a[i] + a[i] && a[i] * b[i] != 0.5 ? 1 : 2)
EACH(from_int16, static_cast<int16_t>(reading(i)) * 0.001 + a[i])
EACH(from_int32, static_cast<int32_t>(reading(i)) * a[i])
EACH(from_int64, static_cast<Real>(reading(i)) * 1e-6)
EACH(to_int32, static_cast<int32_t>(a[i] * 1e6))
EACH(to_uint32, static_cast<uint32_t>(fabs(a[i]) * 4e9))
EACH(to_int64, static_cast<Real>(static_cast<int64_t>(a[i] * 1e12)))
EACH(to_float, static_cast<float>(a[i]))
EACH(rounded, static_cast<Real>(lround(a[i] * 1000)))
EACH(wrap_angle, a[i] * 20 - floor(a[i] * 20 / 6.283185307179586) * 6.283185307179586)
EACH(tiny, a[i] * 6.62607015e-34 * b[i])
EACH(huge, a[i] * 1e200 + b[i] * 1e199)

#define LISTED(name) {#name, name}

int main() {
  return time_kernels({LISTED(one_add), LISTED(one_mul), LISTED(pid), LISTED(compare),
                       LISTED(threshold), LISTED(equality), LISTED(from_int16), LISTED(from_int32),
                       LISTED(from_int64), LISTED(to_int32), LISTED(to_uint32), LISTED(to_int64),
                       LISTED(to_float), LISTED(rounded), LISTED(wrap_angle), LISTED(tiny),
                       LISTED(huge)});
}
