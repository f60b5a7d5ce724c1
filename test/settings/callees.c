// The format is read again after a call, unless the file shows that no setter can run in it.
// RUN: %cc -O2 -DOVERRIDE -c %s -o %t.o
// RUN: %cc -O2 %s %t.o -o %t && %t | FileCheck %s --match-full-lines
// RUN: %cc -O2 -mllvm -fpnarrow-scopes %s %t.o -o %t && %t | FileCheck %s --match-full-lines
// RUN: %cc -O2 -S -emit-llvm %s -o - | FileCheck %s --check-prefix=IR
// NOLINTBEGIN(misc-use-internal-linkage): this is two files
#include <fpnarrow.h>
#include <setjmp.h>
#include <stdio.h>

#define APART __attribute__((noinline))

extern jmp_buf back;
void replaceable(void);
__attribute__((noreturn, nothrow)) void leave(void);

#ifdef OVERRIDE
jmp_buf back;

void replaceable(void) {
  fpnarrow_set_mantissa(3);
}

void leave(void) {
  fpnarrow_set_mantissa(5);
  longjmp(back, 1);
}
#else
static volatile double one = 1;
static volatile int depth = 3;
__attribute__((used)) static int calls;

__attribute__((weak)) void replaceable(void) {}

// NOLINTBEGIN(misc-no-recursion): the setter hides in a cycle
APART static void even(int left);

APART static void odd(int left) {
  if (left)
    even(left - 1);
  else
    fpnarrow_set_mantissa(1);
  calls++;
}

APART static void even(int left) {
  odd(left);
  calls++;
}

APART static void harmless(int left) {
  if (left)
    harmless(left - 1);
  calls = calls * 3 + left;
}
// NOLINTEND(misc-no-recursion)

APART static void through_weak(void) {
  replaceable();
}

APART static void through_jump(int wanted) {
  if (wanted)
    leave();
}

// IR-LABEL: define {{.*}} @reads_once
// IR: load i32, ptr @__fpn_own_settings
// IR-NOT: @__fpn_own_settings
// IR: {{^}}}
__attribute__((used)) static double reads_once(double x, int left) {
  x = x / 3;
  harmless(left);
  return x / 3;
}

int main(void) {
  const double x = one;
  const int left = depth;
  const double before = x / 3;
  even(left);
  const double after_cycle = x / 3;
  through_weak();
  // CHECK: 0x1.5555555555555p-2 0x1.8p-2 0x1.6p-2
  printf("%a %a %a\n", before, after_cycle, x / 3);
  if (!setjmp(back))
    through_jump(left);
  // CHECK: 0x1.58p-2
  printf("%a\n", one / 3);
}
#endif
// NOLINTEND(misc-use-internal-linkage)
