// What the host side needs of the CUDA runtime, whose headers are not there when fpnarrow is built.
#ifndef FPN_CUDA_H
#define FPN_CUDA_H

#include <stddef.h>

// As driver_types.h has them, and so fpnarrow.h declares its calls for devices.
#define __DRIVER_TYPES_H__ // NOLINT(bugprone-reserved-identifier)
typedef int cudaError_t;
typedef void *cudaStream_t;

enum {
  CUDA_INVALID_VALUE = 1,
  CUDA_INVALID_DEVICE = 101,
  CUDA_NO_KERNEL_IMAGE = 209,
  CUDA_NOT_SUPPORTED = 801,
};
enum { CUDA_HOST_TO_DEVICE = 1, CUDA_DEVICE_TO_HOST = 2 };
enum { CUDA_NON_BLOCKING = 1 };
enum { CUDA_CAPTURE_RELAXED = 2 };

int cudaGetDevice(int *device);
int cudaGetLastError(void);
const char *cudaGetErrorString(int error);
int cudaThreadExchangeStreamCaptureMode(int *mode);
int cudaStreamCreateWithFlags(void **stream, unsigned flags);
int cudaStreamSynchronize(void *stream);
int cudaStreamDestroy(void *stream);
int cudaMalloc(void **memory, size_t size);
int cudaMemsetAsync(void *memory, int byte, size_t size, void *stream);
int cudaMemcpyAsync(void *to, const void *from, size_t size, int kind, void *stream);
int cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size, size_t offset,
                            int kind, void *stream);

#endif
