// A recursive fast Fourier transform on std::complex.
#include <complex>
#include <cstdio>
#include <vector>

namespace {

using Complex = std::complex<double>;
constexpr size_t size = 4096;

// NOLINTNEXTLINE(misc-no-recursion): twelve deep
void transform(const Complex *in, Complex *out, size_t count, const std::vector<Complex> &roots) {
  if (count == 1) {
    *out = *in;
    return;
  }
  const size_t half = count / 2, stride = size / count;
  transform(in, out, half, roots);
  transform(in + stride, out + half, half, roots);
  for (size_t k = 0; k < half; k++) {
    const Complex even = out[k], odd = roots[k * stride] * out[k + half];
    out[k] = even + odd;
    out[k + half] = even - odd;
  }
}

} // namespace

int main() { // NOLINT(bugprone-exception-escape): out of memory may end a benchmark
  std::vector<Complex> roots(size), signal(size), spectrum(size);
  for (size_t k = 0; k < size; k++) {
    roots[k] = std::polar(1.0, -2 * M_PI * static_cast<double>(k) / size);
    signal[k] = static_cast<double>(k * k % 17);
  }
  for (int round = 0; round < 600; round++) {
    transform(signal.data(), spectrum.data(), size, roots);
    for (size_t k = 0; k < size; k++)
      signal[k] = spectrum[k] / 64.0;
  }
  std::printf("%g\n", signal[3].real());
}
