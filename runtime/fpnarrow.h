/* Optional calls for programs compiled with the fpnarrow plugin, which supplies their code. */
#ifndef FPNARROW_H
#define FPNARROW_H

#include <stddef.h>

/* Before a function: computes it, and the inline helpers that it uses, in this format. */
#ifdef __clang__
#define FPNARROW_USE(format) __attribute__((annotate("fpnarrow:" format)))
#else
#define FPNARROW_USE(format)
#endif

#ifdef __CUDACC__
#define FPNARROW_ALSO_IN_KERNELS __host__ __device__
#else
#define FPNARROW_ALSO_IN_KERNELS
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The setters change the format of all dynamic code in the process, from this point on. They return
   0, or -1 with nothing changed: for a bad value, or a size that was fixed at compile time.
   In a kernel, one thread may set that device's own sizes, which later launches then use. */
int fpnarrow_set_format(const char *spec);
FPNARROW_ALSO_IN_KERNELS int fpnarrow_set_exponent(int bits);
FPNARROW_ALSO_IN_KERNELS int fpnarrow_set_mantissa(int bits);
FPNARROW_ALSO_IN_KERNELS int fpnarrow_get_exponent(void);
FPNARROW_ALSO_IN_KERNELS int fpnarrow_get_mantissa(void);

/* From the host, for the current device. Each device has its own sizes, apart from the host's.
   A setter takes effect in the order of `stream`. It returns cudaErrorInvalidValue for a bad value,
   and cudaErrorNotSupported for a size that was fixed at compile time. A getter waits for `stream`.
   Outside CUDA source, include cuda_runtime.h first. */
#ifdef __DRIVER_TYPES_H__
cudaError_t fpnarrow_set_device_exponent(int bits, cudaStream_t stream);
cudaError_t fpnarrow_set_device_mantissa(int bits, cudaStream_t stream);
cudaError_t fpnarrow_get_device_exponent(int *bits, cudaStream_t stream);
cudaError_t fpnarrow_get_device_mantissa(int *bits, cudaStream_t stream);
#endif

/* Hands results to `fpnarrow sweep` and `fpnarrow tune` at full precision. Elsewhere it does
   nothing. */
void fpnarrow_observe(const char *name, const double *values, size_t count);

#ifdef __cplusplus
}
#endif

#endif
