// Whichever file comes first, each runs the inline code that was compiled its own way.
// DEFINE: %{compile} = -fverify-intermediate-code -fPIC -c %S/Inputs/reporter.cpp
// RUN: %clangxx -O1 %{compile} -DREPORTER=plain_report -o %t.plain.o
// RUN: %cxx -O1 %{compile} -DREPORTER=other_report %format=fp16 -o %t.other.o
// RUN: %cxx -O2 %format=bf16 -c %s -o %t.main.o
// RUN: %cxx -O1 %{compile} %format=bf16 -o %t.instances.o
// DEFINE: %{check} = 2>&1 | FileCheck %s --implicit-check-not=warning
//
// RUN: for flags in -O0 -O2 '-O0 -DDECLARES_INSTANTIATION' '-O2 -DDECLARES_INSTANTIATION'; do \
// RUN:   %cxx $flags %{compile} -DREPORTER=narrow_report %format=bf16 -o %t.narrow.o && \
// RUN:   %clangxx %t.plain.o %t.other.o %t.narrow.o %t.main.o %t.instances.o -o %t && %t %{check} && \
// RUN:   %clangxx -fuse-ld=lld %t.narrow.o %t.main.o %t.other.o %t.plain.o %t.instances.o -o %t && \
// RUN:   %t %{check} || exit; \
// RUN: done
//
// The dynamic loader merges copies too.
// RUN: %clangxx -shared %t.narrow.o %t.instances.o -o %t.so
// RUN: %clangxx -rdynamic %t.plain.o %t.other.o %t.main.o %t.so -o %t && %t %{check}
//
// CHECK:      plain_report: 0.333333 0.333333 0.333333 0.333333 0.333333 0.333333, call 1
// CHECK-NEXT: narrow_report: 0.333984 0.333984 0.333984 0.333984 0.333984 0.333984, call 2
// CHECK-NEXT: other_report: 0.333252 0.333252 0.333252 0.333252 0.333252 0.333252, call 3
// CHECK-NEXT: 3 triangles
//
// Where only a plain instantiation exists, the program says so.
// RUN: %clangxx %t.plain.o %t.other.o %t.narrow.o %t.main.o -o %t
// RUN: %t 2>&1 >/dev/null | FileCheck %s --check-prefix=MISSING
// MISSING-DAG: warning: 'Solver<double>::outside(double) const' is instantiated in a file that was not compiled for bf16
// MISSING-DAG: warning: 'vtable for Solver<double>' is instantiated
#include "Inputs/shared.h"

#include <initializer_list>

int main() {
  int triangles = 0;
  for (Shape *shape : {plain_report(), narrow_report(), other_report()}) {
    triangles += static_cast<int>(dynamic_cast<Triangle *>(shape) != nullptr);
    delete shape;
  }
  std::printf("%d triangles\n", triangles);
}
