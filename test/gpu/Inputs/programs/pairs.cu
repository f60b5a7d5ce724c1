// For kernels in float-float and a host in fp64: the bounds, the special values and what is exact.
// With FAST, only what float-float:fast promises.
#include "check.cuh"

#include <cfloat>

#ifdef FAST
constexpr bool fast = true;
#else
constexpr bool fast = false;
#endif

enum { EXP, LOG, SIN, ATAN, POW, RSQRT, FUNCTIONS };

struct Case {
  double a, b, c, results[OPERATIONS], functions[FUNCTIONS];
  double negated_product, from_floats, negated, larger, whole;
  float x, y;
  bool less;
};

__global__ void compute(Case *cases) {
  Case &x = cases[blockIdx.x * blockDim.x + threadIdx.x];
  const double a = x.a, b = x.b;
  for (int operation = 0; operation < OPERATIONS; operation++)
    x.results[operation] = operate(operation, a, b, x.c);
  const double functions[] = {exp(a), log(a), sin(a), atan(a), pow(a, b), rsqrt(a)};
  for (int i = 0; i < FUNCTIONS; i++)
    x.functions[i] = functions[i];
  x.negated_product = -fabs(a * b);
  x.from_floats = x.x * x.y + a; // the float product must not fuse with the pair's sum
  x.negated = -a;
  x.larger = fmax(a, b);
  x.whole = floor(a);
  x.less = a < b;
}

// A pair spells 45 bits exactly at any size, so rounding the operands adds no error.
static double operand(int binades) {
  const double x = fast ? random_double(binades) : random_operand(binades);
  return std::isfinite(x) ? from_bits(bits_of(x) >> 8 << 8) : x;
}

static bool is_close(double result, long double exact, long double scale, int bits) {
  if (!std::isfinite(static_cast<double>(exact)) || scale == 0)
    return fast || same(result, static_cast<double>(exact)) ||
           (std::isfinite(exact) && fabs(result) > 0x1p1023);
  if (fast && !(scale > 0x1p-60 && scale < 0x1p100))
    return true;
  if (scale < 0x1p-70 || scale > 0x1p127)
    bits = 42;
  return fabsl(result - exact) <= ldexpl(scale, -bits) + 0x1p-1060L ||
         (std::isinf(result) && fabsl(exact) > 0x1.fffffp1023);
}

static void check_arithmetic(const Case &x, int bits) {
  const long double a = x.a, b = x.b, c = x.c;
  const long double exact[] = {a + b, a - b, a * b, a / b, sqrtl(a), fmal(a, b, c)};
  for (int i = 0; i < OPERATIONS; i++) {
    long double scale = i == FMA ? fabsl(a * b) + fabsl(c) : fabsl(exact[i]);
    if (fast && i <= SUB)
      scale = fabsl(a) + fabsl(b);
    EXPECT(is_close(x.results[i], exact[i], scale, bits), "%s of %a, %a, %a is %a",
           operation_names[i], x.a, x.b, x.c, x.results[i]);
  }
  EXPECT(is_close(x.negated_product, -fabsl(a * b), fabsl(a * b), bits), "%a * %a is %a", x.a, x.b,
         x.negated_product);
  const float product = x.x * x.y;
  EXPECT(is_close(x.from_floats, product + a, fabsl(product) + fabsl(a), bits), "%a + %a is %a",
         product, x.a, x.from_floats);
}

static void check_functions(const Case &x) {
  const long double a = x.a;
  const long double exact[] = {expl(a), logl(a), sinl(a), atanl(a), powl(a, x.b), 1 / sqrtl(a)};
  for (int i = 0; i < FUNCTIONS; i++)
    EXPECT(is_close(x.functions[i], fabsl(exact[i]) < ldexpl(1, -1080) ? 0 * exact[i] : exact[i],
                    fabsl(exact[i]), 43),
           "function %d of %a, %a is %a", i, x.a, x.b, x.functions[i]);
}

int main() {
  constexpr int blocks = 100, threads = 128, binades[] = {1, 20, fast ? 5 : 140, fast ? 2 : 1022};
  Case *cases = shared_with_device<Case>(blocks * threads);
  for (int i = 0; i < blocks * threads; i++) {
    Case &x = cases[i];
    x.a = operand(binades[i % 4]);
    x.b = i % 3 ? operand(binades[i % 4]) : from_bits(bits_of(-x.a) ^ random_bits() % 4096 << 8);
    x.c = operand(binades[i % 4]);
    x.x = static_cast<float>(random_double(2));
    x.y = static_cast<float>(random_double(2));
  }
  compute<<<blocks, threads>>>(cases);
  finish_kernels();
  for (int i = 0; i < blocks * threads; i++) {
    const Case &x = cases[i];
    check_arithmetic(x, i % 4 < 2 && !fast ? 44 : 42);
    check_functions(x);
    EXPECT(bits_of(x.negated) == (bits_of(x.a) ^ UINT64_C(1) << 63), "%a", x.a);
    EXPECT(same(x.larger, fmax(x.a, x.b)) || x.a == x.b, "%a, %a", x.a, x.b);
    EXPECT(same(x.whole, floor(x.a)) && x.less == (x.a < x.b), "%a, %a", x.a, x.b);
  }
  return verdict();
}
