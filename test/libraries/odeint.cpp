// REQUIRES: boost
// RUN: fpnarrow-c++ -O1 %s -o %t 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %S/Inputs/judge %t 2
// RUN: fpnarrow-c++ -O1 -fpnarrow-format=float-float -fpnarrow-math=error %s -o %t
// RUN: %t | grep -c 'wide, precise' | grep 2
// RUN: llvm-objdump -d %t | not grep -E %x86_double_instruction
#include "Inputs/narrow.h"

#include <array>
#include <boost/numeric/odeint/integrate/integrate_adaptive.hpp>
#include <boost/numeric/odeint/integrate/integrate_n_steps.hpp>
#include <boost/numeric/odeint/stepper/generation/generation_controlled_runge_kutta.hpp>
#include <boost/numeric/odeint/stepper/generation/generation_runge_kutta_dopri5.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>

int main() { // NOLINT(bugprone-exception-escape)
  namespace odeint = boost::numeric::odeint;
  using State = std::array<double, 2>;
  constexpr double cosine_of_one = 0.54030230586813972;
  const auto spring = [](const State &x, State &slope, double) { slope = {x[1], -x[0]}; };

  State x = {1, 0};
  odeint::integrate_n_steps(odeint::runge_kutta4<State>(), spring, x, 0.0, 1.0 / 300, 300);
  judge("fixed steps", x.data(), 2, x[0] - cosine_of_one);

  x = {1, 0};
  const double tolerance = is_narrow(x[0] / 3) ? 1e-6 : 1e-12;
  const auto stepper = odeint::make_controlled<odeint::runge_kutta_dopri5<State>>(tolerance, 0.0);
  // The step size comes from a power.
  // CHECK: odeint.cpp:[[@LINE+1]]:3: warning: fpnarrow: 'pow' {{.*}} (in {{.*}}controlled_runge_kutta.hpp:
  odeint::integrate_adaptive(stepper, spring, x, 0.0, 1.0, 0.1);
  judge("adaptive", x.data(), 2, x[0] - cosine_of_one);
}
