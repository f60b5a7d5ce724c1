// Code that every file may compile for itself, and of which the linker keeps one copy.
#ifndef SHARED_H
#define SHARED_H

#include <cstdio>

#define APART __attribute__((noinline))

APART inline double third(double x) {
  return x / 3;
}

APART inline double third_by_proxy(double x) {
  return third(x);
}

APART inline int count_calls(double x) {
  static int calls;
  return calls += static_cast<int>(x / 3 > 0);
}

struct Shape {
  virtual ~Shape() = default;
  virtual double part(double x) const = 0;
};

struct Triangle final : Shape {
  double part(double x) const override { return x / 3; }
};

template <typename Real> struct Solver {
  virtual ~Solver() = default;
  APART Real in_class(Real x) const { return x / 3; }
  APART Real outside(Real x) const;
  virtual Real dispatched(Real x) const;
};

template <typename Real> Real Solver<Real>::outside(Real x) const {
  return x / 3;
}

template <typename Real> Real Solver<Real>::dispatched(Real x) const {
  return x / 3;
}

#ifdef DECLARES_INSTANTIATION
extern template struct Solver<double>;
#endif

Shape *plain_report();
Shape *narrow_report();
Shape *other_report();

// Each file has its own, which shows whose code it runs.
static inline Shape *report(const char *file) {
  const volatile double one = 1;
  Shape *const volatile shape = new Triangle;
  static Solver<double> *const volatile solver = new Solver<double>;
  std::printf("%s: %.6f %.6f %.6f %.6f %.6f %.6f, call %d\n", file, third(one), third_by_proxy(one),
              shape->part(one), solver->in_class(one), solver->outside(one),
              solver->dispatched(one), count_calls(one));
  return shape;
}

#endif
