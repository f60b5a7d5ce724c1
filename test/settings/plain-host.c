// A program that knows nothing of the plugin, as an interpreter, opens libraries built with it.
// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{library} = %cc -O2 -fPIC -shared -DNAME=third %S/Inputs/library.c
// RUN: %{library} -o first.so && cp first.so second.so
// RUN: %{library} %format=fp32 -o fixed.so
// RUN: %clang %s -o host
// RUN: FPNARROW_FORMAT=e11m3 ./host ./first.so ./fixed.so ./second.so | FileCheck %s --match-full-lines
// CHECK: 0x1.6p-2 0x1.56p-2
// CHECK-NEXT: 0x1.555556p-2 0x1.555556p-2
// CHECK-NEXT: 0x1.56p-2 0x1.56p-2
// RUN: ./host ./first.so ./fixed.so | FileCheck %s --check-prefix=UNSET
// UNSET: 0x1.5555555555555p-2 0x1.56p-2
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    double (*third)(int) = (double (*)(int))dlsym(dlopen(argv[i], RTLD_NOW), "third");
    const double as_found = third(0);
    printf("%a %a\n", as_found, third(7));
  }
  return 0;
}
