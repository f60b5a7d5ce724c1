// The runtime's precompiled part works under every way of building, and beside the other form.
// REQUIRES: x86_64

// RUN: %cc -O2 -S %s -o - | FileCheck %s --check-prefix=ASSEMBLY
// RUN: %cc -O2 -flto -S %s -o - | not grep __fpn_precompiled
// ASSEMBLY: __fpn_precompiled

// DEFINE: %{check} = env FPNARROW_FORMAT=bf16:ru %t | FileCheck %s --match-full-lines
// RUN: for flags in -O0 -g "-masm=intel -fno-integrated-as" -fno-integrated-as "-fno-pic -no-pie" -static \
// RUN:     -mcmodel=large "-fcf-protection -Wl,--gc-sections" -flto "-flto=thin" -save-temps=obj; do \
// RUN:   %cc -O2 -w -fuse-ld=lld -DOTHER $flags -c %s -o %t.other.o && \
// RUN:   %cc -O2 -w -fuse-ld=lld $flags -c %s -o %t.o && \
// RUN:   %clang -fuse-ld=lld $flags %t.o %t.other.o -o %t && %{check} || exit 1; done

// One file of each form, apart and merged, and two precompiled ones merged.
// RUN: %cc -O2 -DOTHER -flto -c %s -o %t.linked.bc
// RUN: %cc -O2 -DOTHER -emit-llvm -c %s -o %t.other.bc
// RUN: %cc -O2 -emit-llvm -c %s -o %t.bc
// RUN: %cc -O2 -fuse-ld=lld %s %t.linked.bc -o %t && %{check}
// RUN: for other in %t.linked.bc %t.other.bc; do \
// RUN:   llvm-link %t.bc $other -o %t.both.bc && %clang %t.both.bc -o %t && %{check} && \
// RUN:   %clang -flto -c %t.bc -o %t.o && %clang -flto -c $other -o %t.other.o && \
// RUN:   %clang -flto -fuse-ld=lld %t.o %t.other.o -o %t && %{check} || exit 1; done
#include <fpnarrow.h>
#include <stdio.h>

// The runtime has a routine of this name too.
double apply(double a, double b);

#ifdef OTHER
double apply(double a, double b) {
  return a + b;
}
#else
int main(int count, char **arguments) {
  (void)arguments;
  printf("%.9g\n", apply(count, 0x1p-20) * 3); // CHECK: 3.03125
  if (fpnarrow_set_mantissa(10) != 0)
    return 1;
  printf("%d %.9g\n", fpnarrow_get_mantissa(), apply(count, 0x1p-20)); // CHECK-NEXT: 10 1.00097656
  return 0;
}
#endif
