// Threads, forks, libraries and ranks add up, and threads that come and go reuse their counters.
// REQUIRES: mpirun.mpich, openmp
// RUN: %enter
// RUN: fpnarrow-cc -O2 -fpnarrow-profile -fPIC -shared %S/../scopes/Inputs/library.c -o library.so
// RUN: fpnarrow-cc -O2 -fopenmp -fpnarrow-profile %s -o app
// RUN: fpnarrow profile --format fp32 --json r.json -- mpirun.mpich -n 2 ./app
// RUN: %counts r.json
// RUN: %json r.json '[f["operations"] for f in functions if f["function"] == "matmul"] == [2]'
// RUN: mkdir kept && env FPNARROW_REPORT=kept ./app && test $(ls kept | grep -c profile-) -le 6
#include <dlfcn.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

static _Thread_local volatile double value = 3;

static void *briefly(void *unused) {
  // COUNTS: mul=1000
  value = value * 2;
  return unused;
}

int main(void) {
  for (int i = 0; i < 1000; i++)
    // COUNTS: mul=2000
    value = value * 1;
  const pid_t child = fork();
  for (int i = 0; i < 100000; i++)
    // COUNTS: div=400000
    value = value / 1;
  if (!child)
    _exit(0);
  waitpid(child, NULL, 0);

  for (int i = 0; i < 500; i++) {
    pthread_t thread;
    pthread_create(&thread, NULL, briefly, NULL);
    pthread_join(thread, NULL);
  }
#pragma omp parallel for num_threads(4)
  for (int i = 0; i < 400000; i++)
    // COUNTS: mul=800000
    value = value * 1;

  void *library = dlopen("./library.so", RTLD_NOW);
  ((double (*)(void))dlsym(library, "matmul"))();
  return dlclose(library);
}
