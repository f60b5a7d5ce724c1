// A loop has one form for when its helpers agree on a format, and one for when they do not.
// RUN: %expect %cc %verify -O3
// LATER: bf16;main=fp32 -> direct=23 helper=23 last=23
// LATER: bf16;helper=e8m9 -> helper=9 last=9
// LATER: bf16;main=fp32;helper=e8m9 -> direct=23 helper=9 last=9
#include "Inputs/bits.h"

static inline double helper(double x) {
  return THIRD(x);
}

static volatile int count = 40;
double inputs[40] = {[20] = 1, [39] = 1}, direct[40], helped[40];

int main(void) {
  double last = 0;
  for (int i = 0, end = count; i < end; i++) {
    direct[i] = THIRD(inputs[i]);
    last = helped[i] = helper(inputs[i]);
  }
  show("direct", direct[20]);
  show("helper", helped[20]);
  show("last", last);
}
