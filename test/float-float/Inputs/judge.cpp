// Runs each generated program on many inputs, and checks the lowered results against the balls.
#include "ball.hpp"
#include "random.h"

#include <stdio.h>
#include <string.h>

extern const Program<double> lowered_programs[];
extern const Program<Ball> ball_programs[];

namespace {

constexpr int INPUTS = LENGTH + 2, OUTPUTS = SCALARS + LENGTH, INTEGERS = 8;

long checked, exact, wrong;

// Each kind adds harder numbers to those of the last.
double random_input(int kind) {
  static const double specials[] = {0.0, -0.0, HUGE_VAL, -HUGE_VAL, NAN, 0x1p-1040, 0x1p128};
  switch (random_int(0, 3) ? random_int(0, kind > 0) : random_int(0, kind)) {
  case 0: return random_int(-6, 6);
  case 1: return random_int(0, 1) ? random_number(3, -4, 4) : random_number(53, -4, 4);
  case 2: return specials[random_int(0, sizeof specials / sizeof *specials - 1)];
  case 3: return random_number(random_int(0, 1) ? 3 : 53, -130, 130);
  default: return random_number(random_int(0, 1) ? 3 : 53, -1000, 1000);
  }
}

bool agrees(double got, Ball want) {
  if (want.error > 0)
    return fabs(got - want.value) <= want.error;
  return isnan(want.value) ? isnan(got)
                           : got == want.value && !signbit(got) == !signbit(want.value);
}

void run(int program, int trial) {
  double in[INPUTS], out[OUTPUTS] = {};
  Ball ball_in[INPUTS], ball_out[OUTPUTS];
  int n[INTEGERS];
  for (int i = 0; i < INPUTS; i++)
    ball_in[i] = Ball(in[i] = random_input(trial % (fast ? 2 : 5)));
  for (int &integer : n)
    integer = random_int(0, 7) ? random_int(-8, 24) : static_cast<int>(random_bits());
  undecided = false;
  ball_programs[program](ball_in, n, ball_out);
  lowered_programs[program](in, n, out);
  for (int i = 0; i < OUTPUTS && !undecided; i++) {
    const Ball want = ball_out[i];
    if (!want.is_known())
      continue;
    checked += want.value != 0;
    exact += want.value != 0 && want.error == 0;
    if (!agrees(out[i], want) && ++wrong <= 5)
      printf("program %d, trial %d: out[%d] is %a, not %a within %a\n", program, trial, i, out[i],
             want.value, want.error);
  }
}

} // namespace

double outside(double x) {
  return x;
}

void report_two_meanings(int line) {
  if (++wrong <= 5)
    printf("line %d: a value has two meanings\n", line);
}

int main() {
  fast = strstr(FORMAT, ":fast");
  long runs = 0;
  for (int program = 0; ball_programs[program]; program++)
    for (int trial = 0; trial < TRIALS; trial++, runs++)
      run(program, trial);
  printf("%ld runs, %ld results, %ld exact, %ld wrong\n", runs, checked, exact, wrong);
  return wrong > 0 || checked < runs || exact < runs / 4;
}
