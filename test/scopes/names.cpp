// RUN: %expect %cxx %verify -O1
// RULES: bf16;_ZN2ns5solveEd=fp32;Grid<3>::step=e8m9;operator*=e8m5;apply=e8m3 -> ns=23 grid3=9 times=5 applied=3 hidden=3
// RULES: bf16;lambdas=fp32 -> lambda=23 stored=23 applied=23 hidden=23
// LATER: bf16;solve=fp32 -> ns=23 overload=23 global=23
// LATER: bf16;::solve=fp32 -> global=23
// LATER: bf16;ns::solve=fp32 -> ns=23 overload=23
// LATER: bf16;ns::solve(double)=fp32 -> ns=23
// LATER: bf16;solve(double const *, int)=fp32 -> overload=23
// LATER: bf16;solve(*, int)=fp32 -> overload=23
// LATER: bf16;ns::*=fp32 -> ns=23 overload=23 grid2=23 grid3=23
// LATER: bf16;step=fp32 -> grid2=23 grid3=23
// LATER: bf16;Grid::step=fp32 -> grid2=23 grid3=23
// LATER: bf16;ns::Grid<*>::step()=fp32 -> grid2=23 grid3=23
// LATER: bf16;double hidden<double>(double)=fp32 -> hidden=23
// LATER: bf16;Number::operator+==fp32;operator()=e8m9;operator [] =e8m5 -> plus=23 call=9 index=5
// LATER: bf16;operator<=fp32 -> less=23
// LATER: bf16;main=fp32 -> grid2=23 grid3=23 times=23 plus=23 call=23 index=23 less=23
#include "Inputs/bits.h"

namespace ns {
double solve(double x) {
  return THIRD(x);
}

double solve(const double *x, int i) {
  return THIRD(x[i]);
}

template <int N> struct Grid {
  static double step() { return THIRD(one); }
};
} // namespace ns

double solve(double x) {
  return THIRD(x);
}

struct Number {
  double operator*(double x) const { return THIRD(x); }
  double operator+=(double x) const { return THIRD(x); }
  double operator()(double x) const { return THIRD(x); }
  double operator[](double x) const { return THIRD(x); }
  template <class T> T operator<(T x) const { return THIRD(x); }
};

namespace {
template <class T> T hidden(T x) {
  return THIRD(x);
}
} // namespace

template <class F> double apply(F f) {
  show("hidden", hidden<double>(one));
  return f(one);
}

double (*volatile stored)(double);

void lambdas() {
  show("lambda", [](double x) { return THIRD(x); }(one));
  show("applied", apply([](auto x) { return THIRD(x); }));
  stored = [](double x) { return THIRD(x); };
}

int main() {
  const double x = one;
  show("ns", ns::solve(x));
  show("overload", ns::solve(&x, 0));
  show("global", solve(x));
  show("grid2", ns::Grid<2>::step());
  show("grid3", ns::Grid<3>::step());
  const Number number;
  show("times", number * x);
  show("plus", number += x);
  show("call", number(x));
  show("index", number[x]);
  show("less", number < x);
  lambdas();
  show("stored", stored(x));
}
