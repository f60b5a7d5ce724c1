// Stands in for ../harness.hpp, and for the little of the C++ library that the kernels use: the
// boards have none.
#pragma once
#include "measure.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

// NOLINTBEGIN(bugprone-std-namespace-modification)
namespace std {

using ::memcpy;

template <class T> struct initializer_list {
  const T *first;
  size_t count;
  const T *begin() const { return first; }
  const T *end() const { return first + count; }
};

template <class T> struct vector {
  T items[SIDE * SIDE];
  size_t count;
  size_t size() const { return count; }
  const T *data() const { return items; }
  void push_back(T item) { items[count++] = item; }
};

template <class T> T max(T a, T b) {
  return a < b ? b : a;
}

template <class T> void fill(T *first, T *end, T item) {
  while (first != end)
    *first++ = item;
}

} // namespace std
// NOLINTEND(bugprone-std-namespace-modification)

using Real = double;

#define KERNEL(name)                                                              \
  extern "C" __attribute__((noinline)) void name(int n, const Real *__restrict a, \
                                                 const Real *__restrict b, Real *__restrict c)

struct Kernel {
  const char *name;
  void (*run)(int, const Real *, const Real *, Real *);
};

inline int time_kernels(std::initializer_list<Kernel> kernels) {
  for (const Kernel &kernel : kernels)
    measure(kernel.name, kernel.run);
  return 0;
}
