// FPNARROW_SEED repeats a run, and nothing else repeats: not threads, nor equal expressions, nor
// the turns of a loop whose operands never change.
// RUN: for flags in "-O0 %format=bf16:sr" "-O3 %format=bf16:sr" "-O3 -DDYNAMIC"; do \
// RUN:   %cc $flags %s -pthread -o %t && \
// RUN:   FPNARROW_SEED=7 %t > %t.first && FileCheck %s < %t.first && \
// RUN:   FPNARROW_SEED=' 7 ' %t | cmp - %t.first && \
// RUN:   FPNARROW_SEED=8 %t > %t.other && not cmp -s %t.first %t.other && FileCheck %s < %t.other && \
// RUN:   %t > %t.unset && %t | cmp - %t.unset || exit 1; done
//
// RUN: for seed in seven 7x 1.5 + 99999999999999999999999; do status=0; \
// RUN:   FPNARROW_SEED=$seed %t 2> %t.error || status=$?; test $status = 2 && \
// RUN:   grep -F "cannot use FPNARROW_SEED='$seed'" %t.error || exit 1; done
#include <fpnarrow.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 1 << 14 };

// Known to the optimiser. Their sum is halfway between two values of bf16.
static double one = 1, half_unit = 0x1p-8;

typedef struct {
  double values[COUNT];
} draws;

static void *draw(void *result) {
  for (int i = 0; i < COUNT; i++)
    ((draws *)result)->values[i] = one + half_unit;
  return NULL;
}

__attribute__((const, noinline)) static double declared_const(double x) {
  return x + 0x1p-8;
}

// Two fair and independent draws agree half the time, give or take five standard deviations.
static void compare(const char *what, const draws *left, const draws *right) {
  int equal = 0;
  for (int i = 0; i < COUNT; i++)
    equal += left->values[i] == right->values[i];
  printf("%s: %s (%d)\n", what, abs(equal - COUNT / 2) < 5 * 64 ? "independent" : "related", equal);
}

int main(void) {
  static draws first, second, ones;
#ifdef DYNAMIC
  fpnarrow_set_format("bf16:sr");
#endif
  draw(&first);
  draw(&second);
  compare("calls", &first, &second); // CHECK: calls: independent

  for (int i = 0; i < COUNT; i++)
    ones.values[i] = 1;
  compare("turns", &first, &ones); // CHECK-NEXT: turns: independent

  for (int i = 0; i < COUNT; i++) {
    first.values[i] = one + half_unit;
    second.values[i] = one + half_unit;
  }
  compare("twins", &first, &second); // CHECK-NEXT: twins: independent

  for (int i = 0; i < COUNT; i++) {
    first.values[i] = declared_const(one);
    second.values[i] = declared_const(one);
  }
  compare("const", &first, &second); // CHECK-NEXT: const: independent

  // One after the other, so that the run still repeats.
  for (int i = 0; i < 2; i++) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, draw, i ? &second : &first) || pthread_join(thread, NULL))
      return 1;
  }
  compare("threads", &first, &second); // CHECK-NEXT: threads: independent
  return 0;
}
