// Runs each subject on ordinary data, and then on an infinity. The test has put a call of
// went_cold into every cold routine.
#include "subject.h"

#include <math.h>
#include <stdio.h>

static long cold_calls;

void went_cold(void) { // NOLINT(misc-use-internal-linkage)
  cold_calls++;
}

static long count_cold_calls(const subject *s, double first) {
  double a[MOST_LANES], b[MOST_LANES], c[MOST_LANES], out[MOST_LANES];
  cold_calls = 0;
  for (int round = 0; round < 100; round++) {
    for (int i = 0; i < s->lanes; i++) {
      a[i] = (round + i) % 7 ? 1 + (round + i) / 300.0 : first;
      b[i] = (round + i) % 2 ? -1.3 : 2 - 0x1p-52;
      c[i] = (round + i) % 3 ? 0.7 : -0.0;
    }
    for (shape which = ADD; which <= MUL_SUB; which++)
      s->run(which, out, a, b, c, s->lanes);
  }
  return cold_calls;
}

void add_subjects(const subject *first, int count) {
  for (const subject *s = first; s < first + count; s++)
    printf("%s: %ld cold in range, %ld with an infinity\n", s->label, count_cold_calls(s, 0),
           count_cold_calls(s, INFINITY));
}

int main(void) {
  return 0;
}
