#include <cstdio>

extern "C" double third(double x);

namespace {
double ninth(double x, int /*unused*/) {
  return third(x) / 3;
}
} // namespace

int main(int count, char ** /*words*/) {
  std::printf("third = %.17g\nninth = %.17g\n", third(count), ninth(count, 0));
}
