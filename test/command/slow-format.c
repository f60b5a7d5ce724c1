// A format that is slow to emulate is not taken for a loop that spins. The pause stands for its
// cost: longer than the limit of a plain format, and well within that of :sr.
// RUN: %enter && fpnarrow-cc -fpnarrow-profile %s -o app
// RUN: fpnarrow sweep --formats fp32:sr --samples 1 --json r.json -- ./app
// RUN: %json r.json 'runs[0]["status"] == "ok"'
// RUN: fpnarrow profile --format fp32:sr --json r.json -- ./app
// RUN: %json r.json 'status == "ok"'

#include <stdio.h>
#include <threads.h>

int main(int argc, char **argv) {
  (void)argv;
  const double third = argc / 3.0;
  const struct timespec pause = {.tv_sec = third == 1.0 / 3 ? 0 : 4, .tv_nsec = 10000000};
  printf("%.17g\n", third);
  return thrd_sleep(&pause, NULL);
}
