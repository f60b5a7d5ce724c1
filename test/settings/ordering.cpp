// A setter takes effect at its point of the program, whatever the optimiser would like to merge,
// hoist or sink.
// RUN: for flags in -O0 -O1 -O2 -O3 -Oz "-O2 -flto -fuse-ld=lld"; do \
// RUN:   %cxx $flags -pthread %s -o %t && FPNARROW_FORMAT=e11m3 %t | FileCheck %s --match-full-lines \
// RUN:   || exit 1; done
#include <fpnarrow.h>
#include <pthread.h>
#include <stdio.h>

namespace {

volatile double opaque_three = 3;

double third(double x) {
  return 1 / x;
}

__attribute__((const, noinline)) double const_third(double x) {
  return 1 / x;
}

__attribute__((const, noinline)) int third_in_4096ths(int three) {
  return (int)(4096.0 / three);
}

// Start-up code comes before the program's own.
const double at_start = third(opaque_three); // NOLINT(bugprone-throwing-static-initialization)

struct Narrowing {
  explicit Narrowing(int bits) { fpnarrow_set_mantissa(bits); }
  ~Narrowing() { fpnarrow_set_mantissa(52); }
};

__attribute__((noinline)) void set_and_throw(int bits) {
  if (fpnarrow_set_mantissa(bits) == 0)
    throw bits;
}

template <double (*compute)(double)> void twins(double three) {
  fpnarrow_set_mantissa(3);
  const double before = compute(three);
  fpnarrow_set_mantissa(7);
  const double after = compute(three);
  fpnarrow_set_mantissa(52);
  if (opaque_three != 0)
    printf("twins: %a %a\n", before, after);
}

void loops(double three) {
  double results[12];
  for (int i = 0; i < 12; i++) {
    if (i % 4 == 0)
      fpnarrow_set_mantissa(3 + i);
    results[i] = 1 / three;
  }
  printf("invariant: %a %a %a\n", results[3], results[4], results[11]);

  fpnarrow_set_mantissa(52);
  double carried = 1 / three;
  for (int bits = 11; bits > 0; bits -= 4) {
    fpnarrow_set_mantissa(bits);
    carried = carried * 1;
    printf("carried: %a\n", carried);
  }
}

// Only this flag orders the two threads.
int turn;

void *set_in_thread(void * /*unused*/) {
  while (__atomic_load_n(&turn, __ATOMIC_ACQUIRE) != 1) {
  }
  printf("in a thread: %a\n", third(opaque_three));
  fpnarrow_set_mantissa(7);
  __atomic_store_n(&turn, 2, __ATOMIC_RELEASE);
  return nullptr;
}

void threads(double three) {
  pthread_t thread;
  fpnarrow_set_mantissa(3);
  pthread_create(&thread, nullptr, set_in_thread, nullptr);
  const double before = 1 / three;
  __atomic_store_n(&turn, 1, __ATOMIC_RELEASE);
  while (__atomic_load_n(&turn, __ATOMIC_ACQUIRE) != 2) {
  }
  const double after = 1 / three;
  pthread_join(thread, nullptr);
  printf("set by a thread: %a %a\n", before, after);
}

} // namespace

int main() {
  const double three = opaque_three;
  printf("at start: %a\n", at_start); // CHECK: at start: 0x1.6p-2

  // CHECK-COUNT-3: twins: 0x1.6p-2 0x1.56p-2
  twins<third>(three);
  twins<third>(3);
  twins<const_third>(three);

  fpnarrow_set_mantissa(3);
  const int before = third_in_4096ths(3);
  fpnarrow_set_mantissa(7);
  printf("integers: %d %d\n", before, third_in_4096ths(3)); // CHECK-NEXT: integers: 1408 1368

  // CHECK-NEXT: invariant: 0x1.6p-2 0x1.56p-2 0x1.556p-2
  // CHECK-NEXT: carried: 0x1.556p-2
  // CHECK-NEXT: carried: 0x1.56p-2
  // CHECK-NEXT: carried: 0x1.6p-2
  loops(three);

  try {
    const Narrowing scope(11);
    printf("in a scope: %a\n", 1 / three); // CHECK-NEXT: in a scope: 0x1.556p-2
    set_and_throw(3);
  } catch (int) {
    printf("unwound: %a\n", 1 / three); // CHECK-NEXT: unwound: 0x1.5555555555555p-2
  }
  try {
    set_and_throw(7);
  } catch (int) {
    printf("caught: %a\n", 1 / three); // CHECK-NEXT: caught: 0x1.56p-2
  }

  // CHECK-NEXT: in a thread: 0x1.6p-2
  // CHECK-NEXT: set by a thread: 0x1.6p-2 0x1.56p-2
  threads(three);
}
