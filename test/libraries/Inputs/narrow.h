// Tells whether results were computed with a mantissa of 23 bits. A double has 29 more.
#ifndef NARROW_H
#define NARROW_H

#include <cmath>
#include <complex>
#include <cstdint>
#include <cstdio>
#include <cstring>

inline bool is_narrow(double x) {
  std::uint64_t bits;
  std::memcpy(&bits, &x, sizeof bits);
  return bits << 35 == 0;
}

inline bool is_narrow(std::complex<double> z) {
  return is_narrow(z.real()) && is_narrow(z.imag());
}

// `error` is the distance from the true answer, which shows that the result is no nonsense.
template <typename Number>
void judge(const char *name, const Number *values, long count, double error) {
  long wide = 0;
  for (long i = 0; i < count; i++)
    wide += !is_narrow(values[i]);
  const char *accuracy = std::fabs(error) < 1e-3 ? "close" : "wrong";
  std::printf("%s: %s, %s\n", name, wide ? "wide" : "narrow",
              std::fabs(error) < 1e-10 ? "precise" : accuracy);
}

#endif
