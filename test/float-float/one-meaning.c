// A value that is compared, stored or converted is the same binary64 value to all its uses, though
// its pair could hold more bits.
// RUN: for level in -O0 -O1 -O2 -Oz; do for format in float-float float-float:fast; do \
// RUN:   %cc $level %format=$format %s -lm -o %t && %t | FileCheck %s || exit; done; done
// CHECK: 0 wrong of 168
#include <math.h>
#include <stdio.h>

static volatile double stored;

// 1 + tiny is a pair above 1, and its binary64 value is 1.
__attribute__((noinline)) static double guarded_root(double x) {
  return x <= 1 ? sqrt(1 - x) : 0;
}

__attribute__((noinline)) static double plus_one(double tiny) {
  const double x = 1 + tiny;
  stored = x;
  return x;
}

static int root_is_a_number(double tiny) {
  const double x = 1 + tiny;
  return x > 1 || !isnan(sqrt(1 - x));
}

static int equals_its_copy(double tiny) {
  const double x = 1 + tiny;
  stored = x;
  return x == stored && x - stored == 0;
}

static int converts_as_stored(double tiny) {
  const double x = 3 - tiny;
  stored = x;
  return (int)x == (int)stored && (float)x == (float)stored && x - floor(x) >= 0;
}

static int differs_only_if_unequal(double tiny) {
  const double x = 1 + tiny, y = 1 - tiny;
  return (x == y) == (x - y == 0);
}

static int survives_a_loop(double tiny, int rounds) {
  double x = 1;
  for (int i = 0; i < rounds; i++)
    x += tiny;
  stored = x;
  return x - stored == 0;
}

int main(void) {
  int wrong = 0, count = 0;
  for (volatile int exponent = -69; exponent < -45; exponent++, count += 7) {
    const double tiny = ldexp(1.375, exponent), x = plus_one(tiny);
    wrong += x - stored != 0;
    wrong += isnan(guarded_root(1 + tiny)) + !root_is_a_number(tiny) + !equals_its_copy(tiny) +
             !converts_as_stored(tiny) + !differs_only_if_unequal(tiny) +
             !survives_a_loop(tiny, -exponent);
  }
  printf("%d wrong of %d\n", wrong, count);
  return 0;
}
