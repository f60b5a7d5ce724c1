// One setting serves the program, its other files, its libraries, and those that it opens later.
// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{part} = %cc -O2 -fPIC %S/Inputs/library.c
// RUN: %{part} -DNAME=in_object -c -o object.o
// RUN: %{part} -DNAME=in_fixed %format=fp32 -c -o fixed.o
// RUN: %{part} -DNAME=in_library -shared -o liblinked.so
// RUN: %{part} -DNAME=in_opened -shared -o first.so
// RUN: %{part} -DNAME=in_opened -shared -Wl,-Bsymbolic,--gc-sections -s -o second.so
// DEFINE: %{link} = %s object.o fixed.o liblinked.so -Wl,-rpath,%t -o program && \
// DEFINE:   FPNARROW_FORMAT=e11m3 ./program | FileCheck %s --match-full-lines
// RUN: %cc -O2 %{link}
// RUN: %cc -O2 -no-pie -fuse-ld=lld -ffunction-sections -Wl,--gc-sections %{link}
// RUN: %cc -O2 -rdynamic %{link}
// The main file need not have seen the plugin.
// RUN: %clang -O2 -I%runtime %{link}
#include <dlfcn.h>
#include <fpnarrow.h>
#include <stdio.h>

typedef double entry(int bits);
entry in_object, in_fixed, in_library;

static entry *open_entry(const char *path) {
  return (entry *)dlsym(dlopen(path, RTLD_NOW | RTLD_LOCAL), "in_opened");
}

static void show(entry *first, entry *second) {
  printf("m%d %a %a %a %a fixed %a\n", fpnarrow_get_mantissa(), in_object(0), in_library(0),
         first(0), second(0), in_fixed(0));
}

int main(void) {
  entry *first = open_entry("./first.so");
  show(first, first); // CHECK: m3 0x1.6p-2 0x1.6p-2 0x1.6p-2 0x1.6p-2 fixed 0x1.555556p-2

  // A library that comes later joins the setting, and does not read the environment again.
  fpnarrow_set_mantissa(7);
  entry *second = open_entry("./second.so");
  show(first, second); // CHECK-NEXT: m7 0x1.56p-2 0x1.56p-2 0x1.56p-2 0x1.56p-2 fixed 0x1.555556p-2

  second(11);
  // CHECK-NEXT: m11 0x1.556p-2 0x1.556p-2 0x1.556p-2 0x1.556p-2 fixed 0x1.555556p-2
  show(first, second);
  in_library(3);
  show(first, second); // CHECK-NEXT: m3 0x1.6p-2 0x1.6p-2 0x1.6p-2 0x1.6p-2 fixed 0x1.555556p-2
  return 0;
}
