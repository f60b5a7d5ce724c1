// Threads and a forked child hand over full-precision results, in any order.
// RUN: %enter
// RUN: fpnarrow sweep --formats e11m40,fp32 --json r.json %s -pthread
// RUN: %json r.json '11 < runs[0]["digits"] < 14' '6 < runs[1]["digits"] < 9' 'not left_out' \
// RUN:   'runs[0]["numbers"] == 4 * 50 * 3 + 3' 'runs[0]["worst"]["name"].endswith("]")' \
// RUN:   'native["identical"]'
// RUN: fpnarrow-cc %s -pthread -o app
// RUN: fpnarrow sweep --formats e11m40 --select printed --json r.json -- ./app
// RUN: %json r.json 'runs[0]["identical"]' '"printed precision limits" in notes[0]'

// Outside a sweep it does nothing.
// RUN: ./app && ls -A | count 2

#include <fpnarrow.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static void observe(const char *name, double x) {
  fpnarrow_observe(name, (double[]){x / 3, x / 7, x / 11}, 3);
}

static void *work(void *start) {
  for (int i = 0; i < 50; i++)
    observe("part", *(int *)start + i);
  return NULL;
}

int main(void) {
  if (fork() == 0) {
    observe("child", 5);
    _exit(0);
  }
  pthread_t threads[4];
  int starts[] = {100, 200, 300, 400};
  for (int i = 0; i < 4; i++)
    pthread_create(&threads[i], NULL, work, &starts[i]);
  for (int i = 0; i < 4; i++)
    pthread_join(threads[i], NULL);
  wait(NULL);
  printf("printed %g\n", starts[0] / 3.0);
  return 0;
}
