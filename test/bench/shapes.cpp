// Loop shapes and data that kernels.cpp lacks: irregular, full of special values, or cut up by calls.
#include "harness.hpp"

#include <algorithm>

namespace {

unsigned scattered(int i) {
  return static_cast<unsigned>(i) * 2654435761U >> 7;
}

// The copies of `a` that a kernel reads are made once, in its first repeat.
template <int Kind, class Change> const Real *changed(int n, const Real *a, Change change) {
  static std::vector<Real> values;
  for (int i = static_cast<int>(values.size()); i < n * n; i++)
    values.push_back(change(i, a[i]));
  return values.data();
}

__attribute__((noinline)) Real lerp(Real from, Real to, Real t) {
  return from + t * (to - from);
}

struct Complex {
  Real re, im;
  Complex operator*(Complex z) const { return {re * z.re - im * z.im, re * z.im + im * z.re}; }
  Complex operator+(Complex z) const { return {re + z.re, im + z.im}; }
  Complex operator-(Complex z) const { return {re - z.re, im - z.im}; }
};

struct State {
  Real x, y, z;
  State plus(State d, Real h) const { return {x + h * d.x, y + h * d.y, z + h * d.z}; }
};

State lorenz(State s) {
  return {Real(10.0) * (s.y - s.x), s.x * (Real(28.0) - s.z) - s.y, s.x * s.y - Real(2.7) * s.z};
}

} // namespace

KERNEL(gather) {
  for (int row = 0; row < n * n / 8; row++) {
    Real sum = Real(0.0);
    for (int k = 8 * row; k < 8 * row + 3 + row % 5; k++)
      sum += a[k] * b[scattered(k) % 65536];
    c[row] = sum;
  }
}

KERNEL(half_zeros) {
  const Real *x = changed<0>(n, a, [](int i, Real v) { return scattered(i) & 64 ? v : Real(0.0); });
  for (int i = 0; i < n * n; i++)
    c[i] = x[i] * b[i] + x[i] * x[i];
}

KERNEL(zeros_sum) {
  const Real *x = changed<1>(n, a, [](int i, Real v) { return scattered(i) & 64 ? v : Real(0.0); });
  for (int row = 0; row < n; row++) {
    Real sum = Real(0.0);
    for (int i = 0; i < n; i++)
      sum += x[row * n + i] * b[i];
    c[row] = sum;
  }
}

KERNEL(specials) {
  const Real *x = changed<2>(n, a, [](int i, Real v) {
    const Real choices[] = {v, Real(HUGE_VAL), Real(NAN), Real(-HUGE_VAL)};
    return choices[scattered(i) >> 5 & 3];
  });
  for (int i = 0; i < n * n; i++)
    c[i] = x[i] * b[i] + a[i];
}

KERNEL(nan_sum) {
  const Real *x = changed<5>(n, a, [](int, Real) { return Real(NAN); });
  for (int row = 0; row < n; row++) {
    Real sum = x[row];
    for (int i = 0; i < n; i++)
      sum += a[row * n + i] * b[i];
    c[row] = sum;
  }
}

KERNEL(all_nans) {
  const Real *x = changed<3>(n, a, [](int, Real) { return Real(NAN); });
  for (int row = 0; row < n; row++) {
    Real y = x[row];
    for (int i = 0; i < n; i++)
      y = y * x[row * n + i] + x[i];
    c[row] = y;
  }
}

KERNEL(underflow) {
  const Real *x = changed<4>(n, a, [](int, Real) { return Real(1e-200); });
  for (int i = 0; i < n * n; i++)
    c[i] = x[i] * b[i] + a[i];
}

KERNEL(inf_sum) {
  const Real *x = changed<6>(n, a, [](int, Real) { return Real(HUGE_VAL); });
  for (int row = 0; row < n; row++) {
    Real sum = x[row];
    for (int i = 0; i < n; i++)
      sum += a[row * n + i] * b[i];
    c[row] = sum;
  }
}

KERNEL(tiny_filter) {
  const Real *x = changed<7>(n, a, [](int, Real) { return Real(1e-200); });
  Real y = Real(0.0);
  for (int i = 0; i < n * n; i++)
    c[i] = y = y * a[i] + x[i];
}

KERNEL(inf_filter) {
  Real y = Real(HUGE_VAL);
  for (int i = 0; i < n * n; i++)
    c[i] = y = y * a[i] + b[i];
}

KERNEL(calls) {
  for (int i = 0; i < n * n; i++)
    c[i] = lerp(a[i], b[i], a[n * n - 1 - i]);
}

KERNEL(butterfly) {
  for (int i = 0; i < n * n; i += 4) {
    const Complex even = {a[i], a[i + 1]},
                  odd = Complex{a[i + 2], a[i + 3]} * Complex{b[i], b[i + 1]};
    const Complex sum = even + odd, difference = even - odd;
    c[i] = sum.re, c[i + 1] = sum.im, c[i + 2] = difference.re, c[i + 3] = difference.im;
  }
}

KERNEL(runge_kutta) {
  for (int start = 0; start < 16; start++) {
    State s = {a[start], b[start], Real(20.0)};
    const Real h = Real(0.01), half = Real(0.005), sixth = Real(0.01 / 6), third = Real(0.01 / 3);
    for (int step = 0; step < n; step++) {
      const State k1 = lorenz(s), k2 = lorenz(s.plus(k1, half)), k3 = lorenz(s.plus(k2, half));
      s = s.plus(k1, sixth).plus(k2, third).plus(k3, third).plus(lorenz(s.plus(k3, h)), sixth);
    }
    c[start] = s.x;
  }
}

KERNEL(thomas) {
  Real upper = Real(0.0), right = upper;
  for (int i = 0; i < n * n; i++) {
    const Real pivot = Real(4.0) - a[i] * upper;
    upper = b[i] / pivot;
    c[i] = right = (Real(1.0) - a[i] * right) / pivot;
  }
}

KERNEL(kahan) {
  for (int row = 0; row < n; row++) {
    Real sum = Real(0.0), lost = sum;
    for (int i = 0; i < n; i++) {
      const Real term = a[row * n + i] - lost, next = sum + term;
      lost = (next - sum) - term;
      sum = next;
    }
    c[row] = sum;
  }
}

KERNEL(upwind) {
  for (int i = 1; i < n * n - 1; i++)
    c[i] = b[i] > Real(0.0) ? a[i] - b[i] * (a[i] - a[i - 1]) : a[i] - b[i] * (a[i + 1] - a[i]);
}

KERNEL(max_norm) {
  for (int row = 0; row < n; row++) {
    Real largest = Real(0.0);
    for (int i = 0; i < n; i++)
      largest = std::max(largest, Real(fabs(a[row * n + i] - b[i])));
    c[row] = largest;
  }
}

KERNEL(histogram) {
  std::fill(c, c + 64, Real(0.0));
  for (int i = 0; i < n * n; i++)
    c[scattered(i) % 64] += a[i];
}

KERNEL(strided) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      c[i * n + j] = Real(0.5) * (a[j * n + i] + a[i * n + j]);
}

KERNEL(short_rows) {
  const int length = n / 64 - 1;
  for (int row = 0; row + length < n * n; row += length)
    for (int i = 0; i < length; i++)
      c[row + i] = a[row + i] * b[i] + a[row];
}

KERNEL(newton) {
  for (int i = 0; i < 16 * n; i++) {
    const Real square = fabs(a[i]);
    Real x = Real(1.0);
    for (int step = 0; step < 20 && fabs(x * x - square) > Real(0.01); step++)
      x = Real(0.5) * (x + square / x);
    c[i] = x;
  }
}

KERNEL(fused) {
  for (int i = 0; i < n * n; i++)
    c[i] = fma(fma(a[i], b[i], Real(0.5)), a[i], b[i]);
}

int main() {
  return time_kernels({{"gather", gather},
                       {"half_zeros", half_zeros},
                       {"zeros_sum", zeros_sum},
                       {"specials", specials},
                       {"nan_sum", nan_sum},
                       {"all_nans", all_nans},
                       {"underflow", underflow},
                       {"inf_sum", inf_sum},
                       {"tiny_filter", tiny_filter},
                       {"inf_filter", inf_filter},
                       {"calls", calls},
                       {"butterfly", butterfly},
                       {"runge_kutta", runge_kutta},
                       {"thomas", thomas},
                       {"kahan", kahan},
                       {"upwind", upwind},
                       {"max_norm", max_norm},
                       {"histogram", histogram},
                       {"strided", strided},
                       {"short_rows", short_rows},
                       {"newton", newton},
                       {"fused", fused}});
}
