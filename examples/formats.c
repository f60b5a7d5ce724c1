// A tour of the formats, in one program that changes its own format as it runs:
//
//     fpnarrow-cc -O2 formats.c -o formats
//     ./formats
#include <fpnarrow.h>
#include <stdio.h>

// Measured by arithmetic, because DBL_EPSILON describes double whatever the format.
static double epsilon(void) {
  double step = 1;
  while (1 + step / 2 > 1)
    step /= 2;
  return step;
}

static double smallest(void) {
  double x = 1;
  while (x / 2 > 0)
    x /= 2;
  return x;
}

static double harmonic_sum(void) {
  double sum = 0;
  for (int n = 1; n <= 1000; n++)
    sum += 1.0 / n;
  return sum;
}

static void tour_named_formats(void) {
  static const char *const names[] = {"fp64",      "fp32", "tf32",  "fp16",
                                      "fp16:ieee", "bf16", "e4m3fn"};
  puts("format     exponent mantissa 1/3                  epsilon   smallest");
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    fpnarrow_set_format(names[i]);
    // Clang works out arithmetic on constants alone before the plugin sees it.
    double third = 1;
    third /= 3;
    printf("%-10s %-8d %-8d %-20.17g %-9.3g %.3g\n", names[i], fpnarrow_get_exponent(),
           fpnarrow_get_mantissa(), third, epsilon(), smallest());
  }
}

// fp16 tests the range before it rounds, so a result can round up past the largest value, 65504.
static void overflow_at_first_use(const char *format) {
  fpnarrow_set_format(format);
  double sum = 65504;
  sum += 16;
  printf("%-10s 65504 + 16 = %g, and half of that is %g\n", format, sum, sum / 2);
}

static void sweep_mantissa(void) {
  fpnarrow_set_format("fp64");
  const double reference = harmonic_sum();
  puts("mantissa   1 + 1/2 + ... + 1/1000   relative error");
  for (int bits = 4; bits <= 44; bits += 8) {
    fpnarrow_set_mantissa(bits);
    const double sum = harmonic_sum();
    fpnarrow_set_mantissa(52); // the error itself needs all the bits
    printf("%-10d %-24.15g %.1e\n", bits, sum, (sum - reference) / reference);
  }
}

int main(void) {
  if (fpnarrow_set_format("fp64") != 0) {
    (void)fputs("this example needs the default, dynamic format\n", stderr);
    return 1;
  }
  tour_named_formats();
  puts("");
  overflow_at_first_use("fp16");
  overflow_at_first_use("fp16:ieee");
  puts("");
  sweep_mantissa();
  return 0;
}
