// Workers follow the scope that made their region or task, and forget it afterwards.
// REQUIRES: openmp
// RUN: %expect %cc %verify -O0 -fopenmp
// RUN: %expect %cc %verify -O2 -g -fopenmp
// RULES: bf16;first=fp32;second=e8m9 -> first=23 first-task=23 first-loop=23 first-sum=23 second=9 second-task=9 second-loop=9 second-sum=9
// TREES: bf16;tree:first=fp32 -> first=23 first-task=23 first-loop=23 first-sum=23 first-callee=23
#include "Inputs/bits.h"

double callee(void) {
  return THIRD(one);
}

static inline void spread(const char *const names[]) {
  const double third = 1.0 / 3;
  double sum = 0;
#pragma omp parallel num_threads(3) reduction(+ : sum)
  {
    show(names[0], THIRD(one));
    show(names[1], callee());
#pragma omp masked filter(2)
    sum = third;
#pragma omp task
    show(names[2], THIRD(one));
#pragma omp single
#pragma omp taskloop
    for (int i = 0; i < 6; i++)
      show(names[3], THIRD(one));
  }
  show(names[4], sum);
}

#define NAMES(name) (const char *[]){name, name "-callee", name "-task", name "-loop", name "-sum"}

void first(void) {
  spread(NAMES("first"));
}

void second(void) {
  spread(NAMES("second"));
}

int main(void) {
  first();
  second();
  spread(NAMES("main"));
}
