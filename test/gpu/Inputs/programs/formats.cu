// The device must give the host's bits, in whatever deterministic format both have.
#include "check.cuh"

struct Case {
  double a, b, c, results[OPERATIONS + 3];
};

static __host__ __device__ void compute(Case &x) {
  for (int operation = 0; operation < OPERATIONS; operation++)
    x.results[operation] = operate(operation, x.a, x.b, x.c);
  x.results[OPERATIONS] = (x.a * x.b + x.c) * x.c - x.a;
  x.results[OPERATIONS + 1] = x.a < x.b ? floor(x.c) : fabs(x.c);
  x.results[OPERATIONS + 2] = x.a + x.b;
}

__global__ void compute_all(Case *cases) {
  Case &x = cases[blockIdx.x * blockDim.x + threadIdx.x];
  compute(x);
  x.results[ADD] = __dadd_rn(x.a, x.b);
  x.results[OPERATIONS + 2] = x.a;
  atomicAdd(&x.results[OPERATIONS + 2], x.b);
}

int main() {
  constexpr int blocks = 200, threads = 128, binades[] = {2, 20, 140, 1022};
  Case *cases = shared_with_device<Case>(blocks * threads);
  for (int i = 0; i < blocks * threads; i++) {
    const int range = binades[i % 4];
    cases[i] = {random_operand(range), random_operand(range), random_operand(range), {}};
  }
  compute_all<<<blocks, threads>>>(cases);
  finish_kernels();
  for (int i = 0; i < blocks * threads; i++) {
    Case x = cases[i];
    compute(x);
    for (int k = 0; k < OPERATIONS + 3; k++)
      EXPECT(same(cases[i].results[k], x.results[k]), "result %d of %a, %a, %a is %a, not %a", k,
             x.a, x.b, x.c, cases[i].results[k], x.results[k]);
  }
  return verdict();
}
