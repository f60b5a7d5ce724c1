// Zooms into the Mandelbrot set, and counts the columns of each picture that differ from the one
// before them. A format runs out where neighbouring pixels become the same point.
//
//     fpnarrow-c++ -O2 -arch=sm_89 -fpnarrow-format=fp64 -fpnarrow-device-format=float-float \
//       mandelbrot.cu -o mandelbrot
//     ./mandelbrot
#include <algorithm>
#include <cstdio>

constexpr int size = 64, most_steps = 1000;

// The point i has detail at every scale, and its neighbours escape within a few dozen steps.
__global__ void escape_times(int *steps, double width) {
  const int column = blockIdx.x, row = threadIdx.x;
  const double re = (row - size / 2) * width / size, im = 1 + (column - size / 2) * width / size;
  double x = 0, y = 0;
  int step = 0;
  for (; step < most_steps && x * x + y * y < 4; step++) {
    const double next = x * x - y * y + re;
    y = 2 * x * y + im;
    x = next;
  }
  steps[column * size + row] = step;
}

int main() {
  static int steps[size][size];
  int *on_device = nullptr;
  cudaMalloc(&on_device, sizeof steps);
  for (const double width : {1e-3, 1e-6, 1e-9, 1e-12}) {
    escape_times<<<size, size>>>(on_device, width);
    cudaMemcpy(steps, on_device, sizeof steps, cudaMemcpyDeviceToHost);
    if (const cudaError_t error = cudaGetLastError()) {
      std::fprintf(stderr, "mandelbrot: %s\n", cudaGetErrorString(error));
      return 1;
    }
    int distinct = 1;
    for (int column = 1; column < size; column++)
      distinct += !std::equal(steps[column], steps[column] + size, steps[column - 1]);
    std::printf("width %g: %d of %d columns are distinct\n", width, distinct, size);
  }
}
