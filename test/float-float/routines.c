// What the compiler knows of the operands chooses the routine. For firmware at -Oz each stays a call.
// RUN: %pairs --target=riscv32-unknown-elf -march=rv32imafc -Oz -fno-math-errno -S -emit-llvm %s -o - \
// RUN:   | sed -nE 's/^define .*@([a-z_]+)\(.*/\1:/p; s/.*call .*@"?__fpn_step\.([a-z_0-9]+).*/\1/p' \
// RUN:   | xargs | sed -E 's/ ([a-z_]+:)/\n\1/g' | FileCheck %s --match-full-lines

// NOLINTBEGIN(misc-use-internal-linkage): they must take and return binary64

// CHECK: chain: unpack unpack mul add pack
double chain(double x, double y) {
  return x * y + x;
}

// CHECK: squares: unpack square unpack square add_like pack
double squares(double x, double y) {
  const double first = x * x;
  return first + y * y;
}

// CHECK: powers_of_two: unpack scale scale pack
double powers_of_two(double x) {
  return x * 8 / 2;
}

// CHECK: with_floats: unpack mul_float add_float div_float pack
double with_floats(double x, float f, short s) {
  return (x * f + s) / 3;
}

// CHECK: floats_alone: add_floats mul_floats add pack
double floats_alone(float f, float g) {
  return (double)f * g + ((double)f - g);
}

// CHECK: widening: pack_float
double widening(float f) {
  return f;
}

// CHECK: inverse: unpack reciprocal pack
double inverse(double x) {
  return 1 / x;
}

// CHECK: small_power: unpack square mul pack
double small_power(double x) {
  return __builtin_pow(x, 3);
}

// The sum stays a pair until the loop ends, and the divisor's reciprocal is found before it starts.
// CHECK: mean: unpack reciprocal {{(pack unpack div_by add|unpack div_by add pack)}}
double mean(const double *values, const double *end, double count) {
  double sum = 0;
  do
    sum += *values / count;
  while (++values != end);
  return sum;
}

// CHECK: untouched: compare
double untouched(double x, double y) {
  return x < y ? -x : __builtin_fabs(y);
}

__attribute__((noinline)) static double inner(double x) {
  return __builtin_sqrt(x);
}

// CHECK: outer: unpack scale exp pack
// CHECK: inner: sqrt
double outer(double x) {
  return __builtin_exp(inner(x * 2));
}
// NOLINTEND(misc-use-internal-linkage)
