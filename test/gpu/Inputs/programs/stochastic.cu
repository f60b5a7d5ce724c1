// For kernels in bf16:sr: rounding is unbiased, and independent between threads and launches.
#include "check.cuh"

// A quarter of the way from 1 to the next number.
__global__ void round_once(bool *went_up, double quarter) {
  went_up[blockIdx.x * blockDim.x + threadIdx.x] = 1 + quarter > 1;
}

int main() {
  constexpr int blocks = 512, threads = 256, count = blocks * threads;
  bool *up = shared_with_device<bool>(2 * count);
  round_once<<<blocks, threads>>>(up, 0x1p-9);
  round_once<<<blocks, threads>>>(up + count, 0x1p-9);
  finish_kernels();
  int ups = 0, with_neighbour = 0, with_next_launch = 0;
  for (int i = 0; i < count; i++) {
    ups += up[i];
    with_neighbour += up[i] && up[i + 1];
    with_next_launch += up[i] && up[count + i];
  }
  // Five standard deviations.
  EXPECT(std::abs(ups - count / 4) < 790, "%d", ups);
  EXPECT(std::abs(with_neighbour - count / 16) < 520, "%d", with_neighbour);
  EXPECT(std::abs(with_next_launch - count / 16) < 440, "%d", with_next_launch);
  return verdict();
}
