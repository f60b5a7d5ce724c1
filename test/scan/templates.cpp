// A template is judged by its instantiations, and a library's code at the line that uses it.
// RUN: %scan_expecting %s --format fp32 -std=c++20 | FileCheck %s
#include <bit>
#include <cmath>
#include <complex>
#include <cstdint>
#include <limits>

namespace model {
template <class T> T fires(T x) {
  x += std::exp(x);                       // finds: math-call
  x *= T(1) / T(3);                       // finds: folded
  x += std::numeric_limits<T>::epsilon(); // finds: tolerance
  x += std::numeric_limits<T>::max();     // finds: range
  return x < T(1e-12) ? x : -x;           // finds: tolerance
}

template <class T> T only_with_float(T x) {
  x += std::exp(x) * (T(1) / T(3)) + std::numeric_limits<T>::epsilon();
  return x < T(1e-12) ? x : -x;
}

template <class T> struct solver {
  explicit solver(T goal) : abs_tol(goal) {}
  solver() : abs_tol(1e-13) {} // finds: tolerance
  virtual ~solver() = default;
  virtual T never_called(T x) {
    return std::log(x); // finds: math-call
  }
  T abs_tol;
};
template struct solver<double>;

constexpr double square(double x) {
  return x * x;
}
constexpr double area = square(0.1); // finds: folded

double gamma(double x);

double use(double x, std::complex<double> z) {
  const auto generic = [](auto y) { return std::tanh(y); }; // finds: math-call
  // CHECK: templates.cpp:[[#@LINE+1]]:{{.*}} 'std::abs' calls 'cabs', which computes in double, not in fp32
  x += std::abs(z); // finds: math-call
  x += std::norm(z * z) + std::abs(x) + square(0.1) + gamma(x);
#if __cplusplus >= 202002L
  x += static_cast<double>(std::bit_cast<std::uint64_t>(x)); // finds: bit-trick
#endif
  x += static_cast<double>(reinterpret_cast<std::int64_t &>(x)); // finds: bit-trick
  return fires(x) + fires(1.0F) + only_with_float(1.0F) + generic(x) + area;
}
} // namespace model
