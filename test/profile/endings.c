// A profile survives every ending, and names the loop of a hang.
// RUN: %enter
// RUN: fpnarrow-cc -O2 -fpnarrow-profile %s -o app
// RUN: for ending in abort kill exit; do \
// RUN:   fpnarrow profile --format bf16 --json $ending.json -- ./app $ending && %counts $ending.json || exit 1; \
// RUN: done
// RUN: %json abort.json 'status == "crash"' && %json exit.json 'status == "exit"'

// RUN: fpnarrow profile --format bf16 --timeout 1 --json hang.json -- ./app hang | FileCheck %s
// RUN: %json hang.json 'status == "timeout" and spinning_loop["fp64"]["taken"] == 1000'
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static volatile double sink;

static void hang(void) {
  double time = 0;
  // CHECK: The loop at {{.*}}endings.c:[[@LINE+1]], in hang, spins: {{.*}} against 1000 in fp64
  while (time < 1000) {
    for (int i = 0; i < 20000; i++)
      sink = time * i;
    time += 1;
  }
}

int main(int count, char **arguments) {
  double sum = 0;
  for (int i = 0; i < 300; i++)
    // COUNTS: add=300 absorbed=44
    sum += 1;
  const char *ending = arguments[count - 1];
  // CHECK: Branches whose counts differ from fp64
  // CHECK: endings.c:[[@LINE+1]] comparison 0 true of 1 1 true of 1 main
  if (sum == 300 && strcmp(ending, "hang") != 0)
    return 0;
  if (strcmp(ending, "abort") == 0)
    abort();
  if (strcmp(ending, "kill") == 0)
    (void)raise(SIGKILL);
  if (strcmp(ending, "exit") == 0)
    _exit(3);
  hang();
}
