// Dynamic fp64 gives the bits of the system's routines, over the whole range and for special values.
// REQUIRES: x86_64
// RUN: %clang -O2 -ffp-contract=off %s -o %t.plain && %t.plain > %t.expected
// RUN: %cc -O2 -Werror=pass-failed -fverify-intermediate-code %s -o %t && %t | diff %t.expected -
// RUN: llvm-nm %t | not grep -E '__(mul|div)dc3'
//
// RUN: env FPNARROW_FORMAT=fp16 %t narrow | FileCheck %s
// RUN: %cc -O0 -Werror=pass-failed %format=fp16 %s -o %t.fp16 && %t.fp16 narrow | FileCheck %s
// RUN: %cc -O2 -Werror=pass-failed %format=float-float %s -o %t.pairs
// RUN: %t.pairs narrow | FileCheck %s --check-prefix=PAIRS
// RUN: llvm-objdump -d %t.pairs | not grep -E %x86_double_instruction
#include "Inputs/check.h"

#include <complex.h>

static double any_real(void) {
  static const uint64_t binades[] = {0,   1,    30,   500,  767,  768,  970,
                                     971, 1278, 1279, 1993, 1994, 2045, 2046};
  const uint64_t choice = random_bits() >> 40;
  if (choice % 3 == 0)
    return random_real();
  const uint64_t binade = choice % 3 == 1
                              ? choice / 3 % 2047
                              : binades[choice / 3 % (sizeof binades / sizeof *binades)];
  return from_bits((random_bits() & 0x800fffffffffffff) | binade << 52);
}

static uint64_t mixed(uint64_t digest, double x) {
  return (digest ^ digest >> 31 ^ (is_nan(bits_of(x)) ? 0 : bits_of(x))) * 0x100000001b3;
}

static void print_digests(void) {
  uint64_t digest = 0;
  for (int i = 1; i <= 400000; i++) {
    for (int part = 0; part < 4; part++)
      a[part] = any_real();
    const double complex x = __builtin_complex(a[0], a[1]), y = __builtin_complex(a[2], a[3]);
    digest = mixed(mixed(digest, creal(x * y)), cimag(x * y));
    digest = mixed(mixed(digest, creal(x / y)), cimag(x / y));
    if (i % 50000 == 0)
      printf("%llx\n", (unsigned long long)digest);
  }
}

static void show(double complex z) {
  printf("%.12g %.12g\n", creal(z), cimag(z));
}

int main(int count, char **arguments) {
  (void)arguments;
  if (count == 1) {
    print_digests();
    return 0;
  }
  const volatile double one = 1, infinity = INFINITY;
  // CHECK: 0.43994140625 0.0800170898438
  // PAIRS: 0.44 0.08
  show(__builtin_complex(one, 2.0) / __builtin_complex(3.0, 4.0));
  // Neither a zero part nor a divisor whose square overflows is a problem.
  // CHECK-NEXT: 0.5 0.5
  // PAIRS-NEXT: 0.5 0.5
  show(__builtin_complex(0.0, 1000 * one) / __builtin_complex(1000.0, 1000.0));
  // CHECK-NEXT: inf -inf
  // PAIRS-NEXT: inf -inf
  show(__builtin_complex(one, -one) / __builtin_complex(0.0, 0.0));
  // CHECK-NEXT: 0 0
  // PAIRS-NEXT: 0 0
  show(__builtin_complex(one, one) / __builtin_complex(infinity, infinity));
  // CHECK-NEXT: inf inf
  // PAIRS-NEXT: inf inf
  show(__builtin_complex(infinity, (double)NAN) * __builtin_complex(one, one));
}
