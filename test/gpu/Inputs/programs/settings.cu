// One setting for each device, across two files and two streams. Run with FPNARROW_FORMAT=fp32.
#include "check.cuh"

extern "C" void third_in_other_file(double *result, cudaStream_t stream);

__global__ void divide_here(double *result, double x) {
  *result = x / 3;
}

__global__ void set_in_kernel(double *results, int *answers, double x) {
  results[0] = x / 3;
  answers[0] = fpnarrow_set_mantissa(4);
  answers[1] = fpnarrow_set_mantissa(53);
  answers[2] = fpnarrow_get_mantissa();
  results[1] = x / 3;
}

static void expect_third(double wanted, cudaStream_t stream) {
  double *results = shared_with_device<double>(2);
  third_in_other_file(results, stream);
  divide_here<<<1, 1, 0, stream>>>(results + 1, 1);
  finish_kernels();
  EXPECT(same(results[0], wanted), "%a in the other file, not %a", results[0], wanted);
  EXPECT(same(results[1], wanted), "%a in this file, not %a", results[1], wanted);
}

static void check_streams(cudaStream_t first, cudaStream_t second) {
  double *results = shared_with_device<double>(3);
  cudaEvent_t done;
  must(cudaEventCreate(&done));
  must(fpnarrow_set_device_mantissa(7, first));
  divide_here<<<1, 1, 0, first>>>(results, 1);
  must(fpnarrow_set_device_mantissa(10, first));
  must(cudaEventRecord(done, first));
  must(cudaStreamWaitEvent(second, done));
  third_in_other_file(results + 1, second);
  must(fpnarrow_set_device_exponent(2, second));
  third_in_other_file(results + 2, second);
  must(fpnarrow_set_device_exponent(8, second));
  finish_kernels();
  EXPECT(same(results[0], 0x1.56p-2) && same(results[1], 0x1.554p-2) && same(results[2], 0),
         "%a, %a, %a", results[0], results[1], results[2]);
}

static void check_kernel_setter(cudaStream_t stream) {
  double *results = shared_with_device<double>(2);
  int *answers = shared_with_device<int>(3), bits;
  set_in_kernel<<<1, 1, 0, stream>>>(results, answers, 1);
  must(fpnarrow_get_device_mantissa(&bits, stream));
  finish_kernels();
  EXPECT(same(results[0], 0x1.554p-2) && same(results[1], 0x1.5p-2), "%a, %a", results[0],
         results[1]);
  EXPECT(answers[0] == 0 && answers[1] == -1 && answers[2] == 4 && bits == 4, "%d, %d, %d, %d",
         answers[0], answers[1], answers[2], bits);
  expect_third(0x1.5p-2, stream);
}

int main() {
  constexpr double in_fp32 = 0x1.555556p-2;
  cudaStream_t first, second;
  must(cudaStreamCreate(&first));
  must(cudaStreamCreate(&second));
  expect_third(in_fp32, first);
  check_streams(first, second);
  check_kernel_setter(second);

  EXPECT(fpnarrow_set_device_exponent(12, first) == cudaErrorInvalidValue, "too many bits");
  EXPECT(fpnarrow_get_mantissa() == 23, "the host follows the device");
  EXPECT(fpnarrow_set_format("bf16") == 0, "the host is not dynamic");
  expect_third(0x1.5p-2, first);

  int devices;
  must(cudaGetDeviceCount(&devices));
  if (devices > 1) {
    must(cudaSetDevice(1));
    expect_third(in_fp32, nullptr);
    must(cudaSetDevice(0));
    expect_third(0x1.5p-2, first);
  }
  must(cudaDeviceReset());
  expect_third(in_fp32, nullptr);
  return verdict();
}
