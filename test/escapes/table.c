// A file with no code of its own can still point to sqrt.
// RUN: %cc %format=bf16 -DTABLE -c %s -o %t.o && %clang %s %t.o -o %t -lm && %t | FileCheck %s
#include <math.h>
#include <stdio.h>

extern double (*const root)(double);

#ifdef TABLE
double (*const root)(double) = sqrt;
#else
int main(void) {
  // CHECK: 1.4140625{{$}}
  printf("%.9g\n", root(2));
}
#endif
