// Inlined code has one form for when its functions agree on a format, and one for when they do not.
// RUN: %expect %cc %verify -O3
// LATER: bf16 ->
// LATER: bf16;main=fp32 -> direct=23 helper=23 last=23 nested=23
// LATER: bf16;main=fp32;apart=fp32 -> direct=23 helper=23 last=23 nested=23 apart=23
// LATER: bf16;helper=e8m9 -> helper=9 last=9 nested=9 second=9 long-helper=9
// LATER: bf16;main=fp32;helper=e8m9 -> direct=23 helper=9 last=9 nested=9 second=9 long-helper=9
// LATER: bf16;straight=e8m9;helper=e8m9 -> helper=9 last=9 nested=9 first=9 second=9 long-helper=9
// LATER: bf16;straight=e8m9 -> first=9 second=9
// LATER: bf16;tree:between=e8m9 -> nested=9
// LATER: bf16;apart=e8m9 -> apart=9
// A long loop keeps its words, and has a plain copy for when all of them are fp64.
// LATER: bf16;lengthy=fp64 -> long-own=52 long-helper=52
// LATER: bf16;lengthy=fp64;helper=e8m9 -> long-own=52 long-helper=9 helper=9 last=9 nested=9 second=9
// LATER: bf16;helper=fp64 -> long-helper=52 helper=52 last=52 nested=52 second=52

// In the first form, a nest of loops has a single word.
// RUN: %cc -O2 -Xclang -disable-llvm-passes -emit-llvm -c %s -o %t.bc
// RUN: %opt -fpnarrow-scopes -passes='fpnarrow-rewrite<dynamic>,default<O2>' -S %t.bc | FileCheck %s
#include "Inputs/bits.h"

static inline double helper(double x) {
  return THIRD(x);
}

static inline double between(double x) {
  return helper(x);
}

static double apart(double x) {
  return THIRD(x);
}

static volatile int count = 40;
double inputs[40] = {[20] = 1, [39] = 1}, direct[40], helped[40], nested[40], unhelped[40];

__attribute__((noinline)) void straight(double x, double *first, double *second) {
  *first = THIRD(x);
  *second = helper(x);
}

// CHECK-LABEL: define {{.*}} @nest(
// CHECK: @fpnarrow.mul.dynamic.word.f64({{.*}}, i32 [[WORD:%[0-9]+]])
// CHECK-NEXT: @fpnarrow.div.dynamic.word.f64({{.*}}, i32 [[WORD]])
// CHECK-NEXT: @fpnarrow.div.dynamic.word.f64({{.*}}, i32 [[WORD]])
double nest(double x, int a, int b, int c) {
  for (int i = 0; i < a; i++)
    for (int j = 0; j < b; j++)
      for (int k = 0; k < c; k++)
        x = between(helper(x * x));
  return x;
}

#define TIMES_4(x, by) ((x) * (by) * (by) * (by) * (by))
#define TIMES_16(x, by) TIMES_4(TIMES_4(TIMES_4(TIMES_4(x, by), by), by), by)

__attribute__((noinline)) void lengthy(int end, double unit) {
  for (int i = 0; i < end; i++) {
    direct[i] = THIRD(TIMES_16(TIMES_16(inputs[i], unit), unit));
    helped[i] = helper(inputs[i]);
  }
}

int main(void) {
  double last = 0, first, second;
  for (int i = 0, end = count; i < end; i++) {
    direct[i] = THIRD(inputs[i]);
    last = helped[i] = helper(inputs[i]);
  }
  for (int i = 0, end = count; i < end; i++)
    for (int j = 0; j <= i; j++) {
      nested[j] = between(inputs[j]);
      unhelped[j] = apart(inputs[j]);
    }
  straight(one, &first, &second);
  show("direct", direct[20]);
  show("helper", helped[20]);
  show("last", last);
  show("nested", nested[20]);
  show("apart", unhelped[20]);
  show("first", first);
  show("second", second);
  lengthy(count, one);
  show("long-own", direct[20]);
  show("long-helper", helped[20]);
}
