// What the program itself says of arithmetic left in double stands beside the verdict too.
// RUN: %enter && clang++ -DINSTANTIATE -c %s -o plain.o
// RUN: fpnarrow sweep --digits 3 %s plain.o | FileCheck %s
// CHECK:      Compiler warnings
// CHECK-NEXT: third<double>{{.*}} is instantiated in a file that was not
// CHECK:      For 3 digits{{.*}} warnings name arithmetic that this does not cover

#include <cstdio>

// NOLINTNEXTLINE(misc-use-internal-linkage): the other object instantiates it
template <class Real> Real third(Real x) {
  return x / 3;
}

#ifdef INSTANTIATE
template double third(double);
#else
extern template double third(double);

int main(int count, char ** /*words*/) {
  std::printf("%.17g\n", third<double>(count) / 7);
}
#endif
