// Runs of special values take shortcuts past the hot path. They give the bits of -O0, which has none,
// and a loop comes back to its hot path afterwards.
// RUN: for format in fp16 e11m23 fp16:ieee e8m40:ieee e4m3fn dynamic; do \
// RUN:   %cc -O0 -w %format=$format %s -o %t.slow && %cc -O2 -w %format=$format %s -o %t || exit 1; \
// RUN:   [ $format != dynamic ] || export FPNARROW_FORMAT=fp16; \
// RUN:   %t.slow > %t.expected && %t | diff %t.expected - || exit 1; done
// RUN: unset FPNARROW_FORMAT
// RUN: FileCheck %s --input-file=%t.expected

// RUN: %cc -O2 -w %format=fp16 -S -emit-llvm %s -o %t.ll
// RUN: FileCheck %s --check-prefix=TREE --input-file=%t.ll
// TREE: call {{.*}}@__fpn_step.add_mul_operand_x_operand_x_operand_x.stored.fp16.x{{[1-9]}}
// RUN: sed '/^define .*@__fpn_step\./a call void @went_cold()' %t.ll | %llc -o %t.o
// RUN: %clang %t.o -o %t && %t count | FileCheck %s --check-prefix=COLD
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { COUNT = 100000, RUN = 1000 };
static double a[COUNT], b[COUNT], c[COUNT], out[COUNT];
static volatile long cold_calls;

void went_cold(void) { // NOLINT(misc-use-internal-linkage): the test adds its calls
  cold_calls++;
}

static uint64_t bits_of(double x) {
  uint64_t bits;
  memcpy(&bits, &x, sizeof bits);
  return bits;
}

__attribute__((noinline)) static uint64_t combine(void) {
  for (int i = 0; i < COUNT; i++)
    out[i] = a[i] * b[i] + c[i];
  uint64_t hash = 0;
  for (int i = 0; i < COUNT; i++)
    hash = hash * 1000003 + bits_of(out[i]) + (hash >> 40);
  return hash;
}

__attribute__((noinline)) static double recur(double x) {
  for (int i = 0; i < COUNT; i++)
    x = x * b[i] + c[i];
  return x;
}

// Its cold path is inline. The run of special inputs ends, but what it did to x may not.
__attribute__((noinline)) static double filter(double x) {
  for (int i = 0; i < 2 * RUN; i++)
    x = x * b[i] + (i % 35 < 14 ? a[i] : 0);
  return x;
}

int main(int count, char **arguments) {
  (void)arguments;
  static const double specials[] = {1e-200, -3e-6, 1e300, -INFINITY, __builtin_nan("0x123")};
  for (int i = 0; i < COUNT; i++) {
    a[i] = i < RUN ? specials[i / 7 % 5] : (float)(i % 97) / 64;
    b[i] = (float)(i % 13 + 3) / 16;
    c[i] = (float)(i % 5 + 1) / 3;
  }
  printf("%llx\n", (unsigned long long)combine());
  const long after_run = cold_calls;
  // A signalling NaN comes out quiet, with its sign and payload.
  // CHECK: fff8000000000123
  printf("%llx\n", (unsigned long long)bits_of(recur(-__builtin_nans("0x123"))));
  const long after_nan = cold_calls;
  for (int i = 0; i < 5; i++)
    printf("%a\n", filter(specials[i]));
  // COLD: the run: 1, the recurrence: 1
  if (count > 1)
    printf("the run: %d, the recurrence: %d\n", after_run > 0 && after_run < RUN,
           after_nan - after_run < 10);
  return 0;
}
