// Every function of the pair library prints the right digits on both boards, at both levels, and
// brings in no soft-double routine. The check itself must notice a plain build.
// REQUIRES: m4f && rv32
// RUN: %clang -O2 %s -lm -o %t.native && %t.native > %t.expected
// RUN: for board in m4f rv32; do for format in float-float float-float:fast; do \
// RUN:   %cross -Werror -O2 %format=$format -c %s -o %t.o && %board check %t.o && \
// RUN:   %board link %t.o -o %t && %board run %t | diff %t.expected - || exit; done; \
// RUN:   %clang $(%board flags) -c %s -o %t.o && not %board check %t.o || exit; done
#include <math.h>
#include <stdio.h>

static volatile double arguments[] = {0.3, 0.8125, 2.7, 31.4};

#define SHOW(value) printf("%s %.10e\n", #value, value)

int main(void) {
  for (int i = 0; i < 4; i++) {
    const double x = arguments[i], small = x / (1 + x);
    SHOW(exp(x)), SHOW(exp2(x)), SHOW(expm1(-x)), SHOW(log(x)), SHOW(log2(x)), SHOW(log10(x));
    SHOW(log1p(x)), SHOW(pow(x, small)), SHOW(sin(x)), SHOW(cos(x)), SHOW(tan(x));
    SHOW(asin(small)), SHOW(acos(small)), SHOW(atan(x)), SHOW(atan2(small, -x)), SHOW(sinh(x));
    SHOW(cosh(x)), SHOW(tanh(x)), SHOW(cbrt(x)), SHOW(hypot(x, small)), SHOW(erf(small));
    SHOW(fmod(x, 0.23)), SHOW(ldexp(x, i)), SHOW(frexp(x, &(int){0})), SHOW(sqrt(x));
    SHOW(fma(x, small, 1)), SHOW((1 + x * 1e-9) - 1 > 0 ? x : 0);
  }
  return 0;
}
