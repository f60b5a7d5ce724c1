// The pi study on a GPU: 131072 threads share 2^26 terms of the integral of 4 / (1 + x*x). This is
// ordinary CUDA. The format comes from outside:
//
//     fpnarrow-c++ -O2 -arch=sm_89 pi.cu -o pi
//     FPNARROW_FORMAT=fp32 ./pi
#include <cstdio>
#include <vector>

constexpr int threads = 131072, threads_per_block = 256, terms_per_thread = 512;
constexpr double h = 0x1p-26, dx = threads * h;

__global__ void integrate(double *sums) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  double x = (thread + 0.5) * h, sum = 0;
  for (int term = 0; term < terms_per_thread; term++) {
    sum += 4 / (1 + x * x);
    x += dx;
  }
  sums[thread] = sum;
}

int main() {
  std::vector<double> sums(threads);
  double *on_device;
  if (cudaMalloc(&on_device, threads * sizeof(double)) == cudaSuccess) {
    integrate<<<threads / threads_per_block, threads_per_block>>>(on_device);
    cudaMemcpy(sums.data(), on_device, threads * sizeof(double), cudaMemcpyDeviceToHost);
  }
  if (const cudaError_t error = cudaGetLastError()) {
    std::fprintf(stderr, "pi: %s\n", cudaGetErrorString(error));
    return 1;
  }
  // The study adds the threads' sums outside the format, and fpnarrow leaves long double alone.
  long double total = 0;
  for (const double sum : sums)
    total += sum;
  std::printf("pi = %.17g\n", static_cast<double>(total * h));
}
