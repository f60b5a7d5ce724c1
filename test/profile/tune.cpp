// tune's SPEC gives the same bits at compile time and at run time, with helpers, lambdas and names
// that end alike.
// RUN: %enter
// RUN: fpnarrow-c++ -O2 -fpnarrow-scopes -fpnarrow-profile %s -o app
// RUN: fpnarrow tune --digits 4 --formats bf16,fp32 --json r.json -- ./app | grep '^  [a-z0-9]*;' > spec
// RUN: %json r.json 'confirmation["holds"] and sum(f["share"] for f in formats) > 0.999' \
// RUN:   '{f["name"]: f["format"] for f in functions} == {"gap": "fp64", "twice": "bf16", "whole::gap": "bf16", "Third::operator*": "fp32", "main": "bf16"}'
// RUN: grep "fixed at compile time: 'pinned'" r.json
// RUN: env FPNARROW_REPORT=. FPNARROW_FORMAT="$(cat spec)" ./app > at-run-time
// RUN: fpnarrow run --format "$(cat spec)" %s 2>&1 | diff - at-run-time

// RUN: fpnarrow tune --digits 4 --max-runs 2 --json r.json -- ./app
// RUN: %json r.json 'total_runs <= 2 + 2'
// RUN: %exits 2 fpnarrow tune -- ./app | grep 'needs a goal'
// RUN: %exits 2 fpnarrow tune --digits 4 --formats float-float -- ./app | grep 'only at compile time'
// RUN: fpnarrow-c++ %s -o app
// RUN: %exits 2 fpnarrow tune --digits 4 -- ./app | grep 'needs -fpnarrow-scopes and -fpnarrow-profile'
#include <cstdio>
#include <fpnarrow.h>

namespace {

volatile double one = 1;

template <class T> T twice(T x) {
  return x + x;
}

double gap(double x) {
  return (twice(x) + 1e-9) - 2;
}

namespace whole {
double gap(double x) {
  return 4 - x;
}
} // namespace whole

FPNARROW_USE("fp64") double pinned(double x) {
  return x / 7;
}

struct Third {
  double operator*(double x) const { return x / 3; }
};

} // namespace

int main() {
  const auto half = [](double x) { return x / 2; };
  std::printf("gap %.17e\nwhole %.17e\n", gap(one), whole::gap(one));
  std::printf("pinned %.17e\n", pinned(one));
  std::printf("third %.17e\nhalf %.17e\n", Third() * one, half(one));
}
