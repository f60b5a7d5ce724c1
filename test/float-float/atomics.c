// Atomic updates from several threads lose nothing, and need no binary64 instruction.
// RUN: for level in -O0 -O2; do %pairs $level -S -emit-llvm %s -o %t.ll && %no_double %t.ll && \
// RUN:   %clang -pthread %t.ll -o %t && %t | FileCheck %s || exit; done
// CHECK: sum 20000000000 rest -60000 product 0x1p+200 least 0x1.5555555555555p+0 most 20000
#include <pthread.h>
#include <stdio.h>

enum { THREADS = 4, ROUNDS = 20000 };

static _Atomic double sum, product = 1;
static double rest, least = 2, most;

static void *work(void *unused) {
  for (int i = 1; i <= ROUNDS; i++) {
    sum += 250000;
    product *= i <= 50 ? 2 : 1;
    __atomic_fetch_sub(&rest, 0.75, __ATOMIC_RELAXED);
    __atomic_fetch_min(&least, i == 7 ? 0x1.5555555555555p+0 : 1.5, __ATOMIC_RELAXED);
    __atomic_fetch_max(&most, i, __ATOMIC_SEQ_CST);
  }
  return unused;
}

int main(void) {
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++)
    pthread_create(&threads[i], NULL, work, NULL);
  for (int i = 0; i < THREADS; i++)
    pthread_join(threads[i], NULL);
  printf("sum %.0f rest %.0f product %a least %a most %.0f\n", sum, rest, product, least, most);
  return 0;
}
