// Prints the bits of results that every flag could disturb.
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>

namespace {

constexpr int size = 67;
volatile double tenth = 0.1, large = 1e200, tiny = 0x1p-1030, small = 0x1.8p-135;

void show(const char *name, double value) {
  std::uint64_t bits;
  std::memcpy(&bits, &value, sizeof bits);
  const bool is_nan = bits << 1 > UINT64_C(0x7ff) << 53;
  std::printf("%s %llx\n", name, is_nan ? 0x7ff8ULL : static_cast<unsigned long long>(bits));
}

struct Early {
  double subnormal = tiny * 0.75;
} const early;

struct Diverged {
  double last;
};

double iterate(double x) {
  for (int i = 0;; i++) {
    x = x * 1.5 + std::sqrt(x);
    if (i == 9)
      throw Diverged{x};
  }
}

void show_loops() {
  double x[size], y[size], sum = 0;
  for (int i = 0; i < size; i++)
    x[i] = tenth * i - 3;
  for (int i = 0; i < size; i++)
    y[i] = std::fma(x[i], x[i], 0.3) / 7 - x[i] * 0.9;
  for (int i = 0; i < size; i++)
    sum += x[i] * y[i];
  show("sum", sum);
}

} // namespace

extern "C" void show_kernels() {
  const double x = tenth, huge = large;
  show("cancelled", (x + 1000) - 1000);
  show("identities", x * 1.0 + 0.0);
  show("negative-zero", -x * 0.0);
  show("overflow", huge * huge);
  show("invalid", huge * huge - huge * large);
  show("unordered", static_cast<double>(huge * huge * 0 < 1));
  show("early", early.subnormal);
  show("subnormal", tiny * 0.75);
  show("narrowed", static_cast<float>(small * 0.5) == 0 ? 0 : 1);
  show_loops();
  try {
    iterate(x);
  } catch (const Diverged &diverged) {
    show("caught", diverged.last / 3);
  }
}
