// The code of an operation belongs to the operation's line, on the hot path and off it.
// RUN: for format in bf16 dynamic float-float; do for level in -O0 -O2; do \
// RUN:   %cc -g $level %format=$format -c %s -o %t.o && llvm-dwarfdump --verify --quiet %t.o && \
// RUN:   %cc -g $level %format=$format -S -emit-llvm %s -o - | FileCheck %s || exit; \
// RUN: done; done

// NOLINTNEXTLINE(misc-use-internal-linkage)
double ratio(double a, double b, double c) {
  // CHECK-LABEL: define {{.*}}@ratio(
  // CHECK: call {{.*}}@__fpn_step.mul{{.*}}, !dbg ![[PRODUCT:[0-9]+]]
  // CHECK: call {{.*}}@__fpn_step.div{{.*}}, !dbg ![[QUOTIENT:[0-9]+]]
  // CHECK-DAG: ![[PRODUCT]] = !DILocation(line: [[@LINE+1]], column: 28,
  const double product = a * b;
  // CHECK-DAG: ![[QUOTIENT]] = !DILocation(line: [[@LINE+1]], column: 18,
  return product / c;
}
