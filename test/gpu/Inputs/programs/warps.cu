// Sums that threads make together, in a format with MANTISSA bits: shuffles, atomics and Thrust.
#include "check.cuh"

#include <cuda/atomic>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>

__global__ void sum(const double *terms, double *totals) {
  double x = terms[blockIdx.x * blockDim.x + threadIdx.x];
  cuda::atomic_ref<double, cuda::thread_scope_device>(totals[1]).fetch_add(x);
  for (int distance = warpSize / 2; distance; distance /= 2)
    x += __shfl_down_sync(~0U, x, distance);
  if (threadIdx.x % warpSize == 0)
    atomicAdd(totals, x);
}

int main() {
  constexpr int count = 1024;
  double *terms = shared_with_device<double>(count), *totals = shared_with_device<double>(4);
  for (int i = 0; i < count; i++)
    terms[i] = 1.0 / 3;
  totals[0] = totals[1] = 0;
  sum<<<count / 128, 128>>>(terms, totals);
  finish_kernels();
  totals[2] = thrust::reduce(thrust::device, terms, terms + count);
  thrust::inclusive_scan(thrust::device, terms, terms + count, terms);
  finish_kernels();
  totals[3] = terms[count - 1];
  for (int i = 0; i < 4; i++) {
    EXPECT(fabs(totals[i] * 3 / count - 1) < ldexp(count, -MANTISSA), "sum %d is %a", i, totals[i]);
    EXPECT(MANTISSA > 23 || totals[i] == static_cast<float>(totals[i]), "sum %d is %a", i,
           totals[i]);
  }
  return verdict();
}
