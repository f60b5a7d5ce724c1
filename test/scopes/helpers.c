// A rule covers a function's inline helpers and no other callee, at any optimisation level.
// RUN: %expect %cc %verify -O0
// RUN: %expect %cc %verify -O2 -g
// RULES: bf16;solve=fp32 -> solve=23 helper=23 nested=23
// RULES: bf16;inner=e8m9;solve=fp32 -> solve=23 helper=23 nested=9 outside=9
// RULES: bf16;s*=fp32;solve=fp64;local=e8m9 -> solve=52 helper=52 nested=52 local=9 shared=23
// RULES: bf16;file:*/helpers.c=e8m9;solve=fp32;main=bf16;shared=bf16 -> solve=23 helper=23 nested=23 local=9 pointer=9
// LATER: BF16 ; solve = FP32 ; -> solve=23 helper=23 nested=23
// LATER: bf16;solve(void)=fp32 -> solve=23 helper=23 nested=23
// TREES: bf16;tree:solve=fp32 -> solve=23 helper=23 nested=23 local=23 shared=23 pointer=23
// TREES: bf16;local=e8m9;tree:solve=fp32;shared=e8m5 -> solve=23 helper=23 nested=23 local=23 shared=5 pointer=23
#include "Inputs/bits.h"

static inline double inner(double x) {
  return THIRD(x);
}

static inline void helper(void) {
  show("helper", THIRD(one));
  show("nested", inner(one));
}

static double local(double x) {
  return THIRD(x);
}

double shared(double x) {
  return THIRD(x);
}

static double through_pointer(double x) {
  return THIRD(x);
}

void solve(void) {
  helper();
  show("local", local(one));
  show("shared", shared(one));
  double (*const pointer)(double) = through_pointer;
  show("pointer", pointer(one));
  show("solve", THIRD(one));
}

int main(void) {
  solve();
  show("outside", inner(one));
  show("main", THIRD(one));
}
