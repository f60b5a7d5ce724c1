// The calls by which the host sets up a device, as a recording stand-in for CUDA sees them.
// REQUIRES: ptxas, llvm-22
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clang -w -fPIC -shared %S/Inputs/stand_in.c -o libstand_in.so
// DEFINE: %{link} = %clangxx -L. -Wl,-rpath,%t
// DEFINE: %{format} = dynamic
// DEFINE: %{build} = %on_host %s main %nvcxx -O2 -fpnarrow-format=fp64 \
// DEFINE:   -fpnarrow-device-format=%{format} && %{link} main.*.o -lstand_in -o main
// RUN: %{build}
// RUN: %on_host %S/Inputs/programs/other_file.cu other %nvcxx -O2 -fpnarrow-format=fp64 \
// RUN:   -fpnarrow-device-format=dynamic && %{link} -shared other.*.o -lstand_in -o other.so

// Nothing happens before the first launch, and the second costs no more calls.
// RUN: STAND_IN_LOG=1 FPNARROW_FORMAT=bf16 ./main launch launch \
// RUN:   | FileCheck %s --check-prefix=FIRST --match-full-lines
// FIRST:      main
// FIRST-NEXT: device 0 stream 0: cudaThreadExchangeStreamCaptureMode relaxed
// FIRST-NEXT: device 0 stream 0: cudaStreamCreateWithFlags non-blocking
// FIRST-NEXT: device 0 stream 0: cudaMalloc
// FIRST-NEXT: device 0 stream 2: cudaMemcpyAsync to the device
// FIRST-NEXT: device 0 stream 2: cudaStreamSynchronize
// FIRST-NEXT: device 0 stream 2: cudaMemcpyToSymbolAsync host-side.cu
// FIRST-NEXT: device 0 stream 2: cudaStreamSynchronize
// FIRST-NEXT: device 0 stream 2: cudaStreamDestroy
// FIRST-NEXT: device 0 stream 0: cudaThreadExchangeStreamCaptureMode global
// FIRST-NEXT: device 0 stream 1: cudaLaunchKernel divide
// FIRST-NEXT: launch 0: 0x1.56p-2
// FIRST-NEXT: device 0 stream 1: cudaLaunchKernel divide
// FIRST-NEXT: launch 0: 0x1.56p-2

// A setter goes into the caller's stream and waits for nothing. A getter waits for that stream.
// RUN: STAND_IN_LOG=1 ./main launch m7 get | FileCheck %s --check-prefix=STREAM
// STREAM:      launch 0: 0x1.5555555555555p-2
// STREAM-NEXT: stream 1: cudaMemsetAsync
// STREAM-NEXT: m7 0
// STREAM-NEXT: stream 1: cudaMemcpyAsync to the host
// STREAM-NEXT: stream 1: cudaStreamSynchronize
// STREAM:      get 0: e11m7

// DEFINE: %{says} = tr '\n' ' ' | grep -Fx
// Each device has its own setting, which a reset takes back to the start.
// RUN: FPNARROW_FORMAT=fp32 FPNARROW_DEVICE_FORMAT=' FP16 ' ./main m4 device1 get device0 get reset launch \
// RUN:   | %{says} 'main m4 0 get 0: e5m10 get 0: e5m4 launch 0: 0x1.554p-2 '
// RUN: ./main m53 e1 m-1 get | %{says} 'main m53 1 e1 1 m-1 1 get 0: e11m52 '
// RUN: FPNARROW_FORMAT=bf16 ./main capture launch | %{says} 'main launch 0: 0x1.56p-2 '
// Another size makes an IEEE format of e4m3fn, in which 300 overflows.
// RUN: FPNARROW_FORMAT=e4m3fn ./main m3 big m4 big | %{says} 'main m3 0 big 0: 0x1.2p+8 m4 0 big 0: inf '
// A library that is opened later joins in, and can be closed again.
// RUN: ./main m4 library m7 library device1 launch \
// RUN:   | %{says} 'main m4 0 library: 0x1.5p-2 m7 0 library: 0x1.56p-2 launch 0: 0x1.5555555555555p-2 '

// A call that fails is reported and returned, and the kernel does not run in the wrong format.
// RUN: for call in cudaGetDevice cudaThreadExchangeStreamCaptureMode cudaStreamCreateWithFlags \
// RUN:     cudaMalloc cudaMemcpyAsync cudaMemcpyToSymbolAsync cudaStreamSynchronize cudaStreamDestroy; do \
// RUN:   STAND_IN_FAIL="$call 2" ./main launch m7 2>errors | %{says} 'main launch 2: 0x0p+0 m7 2 ' && \
// RUN:   grep -q "fpnarrow: cannot give the GPU its format: $call failed: error 2" errors || exit 1; done
// RUN: STAND_IN_FAIL="cudaMemsetAsync 400" ./main m7 get | %{says} 'main m7 400 get 0: e11m52 '
// A file that has no code for the device is no error.
// RUN: STAND_IN_FAIL="cudaMemcpyToSymbolAsync 209" ./main m7 2>&1 | %{says} 'main m7 0 '

// RUN: not env FPNARROW_DEVICE_FORMAT=bf17 ./main 2>&1 | grep "FPNARROW_DEVICE_FORMAT='bf17': no format"
// RUN: not env FPNARROW_FORMAT=float-float ./main 2>&1 | grep 'only at compile time'
// RUN: not env FPNARROW_DEVICE_FORMAT='bf16;f=fp32' ./main 2>&1 | grep 'kernels follow only rules'

// REDEFINE: %{format} = e8mdyn
// RUN: %{build} && ./main e5 m7 get | %{says} 'main e5 801 m7 0 get 0: e8m7 '
// RUN: not env FPNARROW_FORMAT=fp16 ./main 2>&1 | grep 'differs from a size that was fixed'

// A rule can make one kernel dynamic.
// REDEFINE: %{format} = 'bf16;divide=dynamic'
// RUN: %{build} && FPNARROW_DEVICE_FORMAT=fp16 ./main launch m4 launch \
// RUN:   | %{says} 'main launch 0: 0x1.554p-2 m4 0 launch 0: 0x1.5p-2 '

// A static build makes no call of its own.
// REDEFINE: %{format} = bf16
// RUN: %{build} && STAND_IN_LOG=1 ./main m4 get launch \
// RUN:   | %{says} 'main m4 801 get 0: e8m7 device 0 stream 1: cudaLaunchKernel divide launch 0: 0x1.56p-2 '
// RUN: not env FPNARROW_DEVICE_FORMAT=fp32 ./main 2>&1 | grep 'no kernel was compiled with a dynamic'
// RUN: not env FPNARROW_FORMAT=fp32 ./main 2>&1 | grep 'no code was compiled with a dynamic'

// Stochastic rounding follows the seed.
// REDEFINE: %{format} = bf16:sr
// RUN: %{build} && for run in 1a 1b 2a; do FPNARROW_SEED=${run:0:1} ./main $(yes launch | head -40) >$run; done
// RUN: cmp 1a 1b && not cmp 1a 2a

#include <cstdio>
#include <dlfcn.h>
#include <fpnarrow.h>
#include <string>

extern "C" __global__ void divide(double *result, double x, double y) {
  *result = x / y;
}

static void use_library(cudaStream_t stream) {
  void *library = dlopen("./other.so", RTLD_NOW);
  double result = 0;
  reinterpret_cast<void (*)(double *, cudaStream_t)>(dlsym(library, "third_in_other_file"))(&result,
                                                                                            stream);
  dlclose(library);
  std::printf("library: %a\n", result);
}

static void perform(const std::string &step, cudaStream_t stream) {
  double result = 0;
  int exponent = 0, mantissa = 0;
  if (step == "launch" || step == "big") {
    divide<<<1, 1, 0, stream>>>(&result, step == "big" ? 300 : 1, step == "big" ? 1 : 3);
    std::printf("%s %d: %a\n", step.c_str(), cudaGetLastError(), result);
  } else if (step == "get") {
    const int error = fpnarrow_get_device_exponent(&exponent, stream) |
                      fpnarrow_get_device_mantissa(&mantissa, stream);
    std::printf("get %d: e%dm%d\n", error, exponent, mantissa);
  } else if (step == "library") {
    use_library(stream);
  } else if (step == "reset") {
    cudaDeviceReset();
  } else if (step == "capture") {
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  } else if (step[0] == 'd') {
    cudaSetDevice(step.back() - '0');
  } else {
    const auto set = step[0] == 'e' ? fpnarrow_set_device_exponent : fpnarrow_set_device_mantissa;
    std::printf("%s %d\n", step.c_str(), set(std::stoi(step.substr(1)), stream));
  }
}

int main(int count, char **steps) {
  std::puts("main");
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  for (int i = 1; i < count; i++)
    perform(steps[i], stream);
}
