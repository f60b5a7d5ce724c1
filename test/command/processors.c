// On one processor runs take turns, however many the machine has. Sharing it would stretch them
// towards their time limit.
// RUN: %enter && first=$(taskset -pc $$ | grep -oE ': [0-9]+' | cut -c 3-)
// RUN: taskset -c $first fpnarrow sweep --formats fp32,tf32,bf16 --json r.json %s -- %t/lock
// RUN: %json r.json 'all(r["status"] == "ok" for r in runs)'

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

int main(int argc, char **argv) {
  if (mkdir(argv[1], 0700) != 0)
    return 1;
  printf("%.17g\n", argc / 3.0);
  usleep(100000);
  return rmdir(argv[1]);
}
