// CUDA's intrinsics with a rounding direction give binary64's bits under float-float, and in dynamic
// fp64. The host must be in fp64.
#include "check.cuh"

#include <cfenv>

struct Results {
  double operations[OPERATIONS], reciprocal, from_signed, from_unsigned, to_float;
  long long to_signed;
};

struct Case {
  double a, b, c;
  long long n;
  Results in_direction[3];
};

#define COMPUTE(r)                                                                          \
  {{__dadd_##r(x.a, x.b), __dsub_##r(x.a, x.b), __dmul_##r(x.a, x.b), __ddiv_##r(x.a, x.b), \
    __dsqrt_##r(x.a), __fma_##r(x.a, x.b, x.c)},                                            \
   __drcp_##r(x.a),                                                                         \
   __ll2double_##r(x.n),                                                                    \
   __ull2double_##r(x.n),                                                                   \
   __double2float_##r(x.a),                                                                 \
   __double2ll_##r(x.a)}

__global__ void compute(Case *cases) {
  Case &x = cases[blockIdx.x * blockDim.x + threadIdx.x];
  x.in_direction[0] = COMPUTE(rz);
  x.in_direction[1] = COMPUTE(ru);
  x.in_direction[2] = COMPUTE(rd);
}

// The compiler knows nothing of the rounding mode, so it must not see across this call.
__attribute__((noinline, optnone)) static Results on_host(const Case &x, int mode) {
  std::fesetround(mode);
  const long double whole = rintl(x.a);
  Results r = {{},         1 / x.a, double(x.n), double(static_cast<long double>(uint64_t(x.n))),
               float(x.a), 0};
  for (int operation = 0; operation < OPERATIONS; operation++)
    r.operations[operation] = operate(operation, x.a, x.b, x.c);
  r.to_signed = whole >= 0x1p63 ? INT64_MAX : whole > -0x1p63 ? int64_t(whole) : INT64_MIN;
  std::fesetround(FE_TONEAREST);
  return r;
}

int main() {
  constexpr int blocks = 100, threads = 128, binades[] = {1, 60, 160, 1022};
  constexpr int modes[] = {FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
  Case *cases = shared_with_device<Case>(blocks * threads);
  for (int i = 0; i < blocks * threads; i++) {
    const int range = binades[i % 4];
    cases[i] = {random_operand(range),
                random_operand(range),
                random_operand(range),
                int64_t(random_bits()) >> i % 64,
                {}};
  }
  compute<<<blocks, threads>>>(cases);
  finish_kernels();
  for (int i = 0; i < 3 * blocks * threads; i++) {
    const Case &x = cases[i / 3];
    const Results &got = x.in_direction[i % 3], wanted = on_host(x, modes[i % 3]);
    for (int k = 0; k < OPERATIONS; k++)
      EXPECT(same(got.operations[k], wanted.operations[k]), "%s of %a, %a, %a in direction %d",
             operation_names[k], x.a, x.b, x.c, i % 3);
    EXPECT(same(got.reciprocal, wanted.reciprocal), "%a in direction %d", x.a, i % 3);
    EXPECT(same(got.to_float, wanted.to_float), "%a in direction %d", x.a, i % 3);
    EXPECT(got.to_signed == wanted.to_signed, "%a in direction %d", x.a, i % 3);
    EXPECT(same(got.from_signed, wanted.from_signed), "%lld in direction %d", x.n, i % 3);
    EXPECT(same(got.from_unsigned, wanted.from_unsigned), "%lld in direction %d", x.n, i % 3);
  }
  return verdict();
}
