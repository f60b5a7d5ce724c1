// Times the loops of the SASS benchmark in the kernels' format, and checks that they computed.
#include "check.cuh"

using Real = double;
#define ITERATION
#include "../../../bench/sass.cu"

template <typename Launch> static void time_kernel(const char *name, Launch launch) {
  cudaEvent_t start, end;
  must(cudaEventCreate(&start));
  must(cudaEventCreate(&end));
  launch();
  must(cudaEventRecord(start));
  launch();
  must(cudaEventRecord(end));
  finish_kernels();
  float milliseconds;
  must(cudaEventElapsedTime(&milliseconds, start, end));
  std::printf("%s %.3f ms; ", name, milliseconds);
}

// Every block does the same work, on data that stays in the cache.
int main() {
  constexpr int blocks = BLOCKS, threads = 256, count = 4096, width = 64;
  double *in = shared_with_device<double>(4 * count), *out = shared_with_device<double>(count);
  int *steps = shared_with_device<int>(threads);
  for (int i = 0; i < 4 * count; i++)
    in[i] = 0.125;
  time_kernel("pi", [=] { pi<<<blocks, threads>>>(out, 0x1p-17, 0x1p-9, 512); });
  EXPECT(out[0] > 256 && out[0] < 2048, "%a", out[0]);
  time_kernel("nbody", [=] {
    nbody<<<blocks, threads>>>(reinterpret_cast<Body *>(out), reinterpret_cast<Body *>(in), 256);
  });
  EXPECT(out[0] == 0, "%a", out[0]);
  time_kernel("mandelbrot", [=] { mandelbrot<<<blocks, threads>>>(steps, in, in, 512); });
  EXPECT(steps[0] == 512, "%d", steps[0]);
  time_kernel("horner", [=] { horner<<<blocks, threads>>>(out, in, count); });
  EXPECT(fabs(out[0] - exp(0.125)) < 0.02, "%a", out[0]);
  time_kernel("stencil", [=] { stencil<<<blocks, threads>>>(out, in, width, count); });
  EXPECT(fabs(out[width] - 0.125) < 0.002, "%a", out[width]);
  return verdict();
}
