// The calls of fpnarrow.h by which the host sets and reads a device's sizes.
#include "device/cuda.h"
#include "device/host.h"

#pragma GCC visibility push(default)
#include "fpnarrow.h"
#pragma GCC visibility pop

// A field lies within one byte. Setting that byte keeps to the stream's order, leaves what a kernel
// has set in the others, and needs no buffer that outlives the call.
static int write_field(fpn_device_state *state, fpn_format field, fpn_format format, void *stream) {
  const int byte = __builtin_ctz(field) / 8;
  return cudaMemsetAsync((char *)state + byte, (int)(format >> 8 * byte & 0xff), 1, stream);
}

static int set_size(fpn_format field, int bits, void *stream) {
  const fpn_format compiled = fpn_compiled_for_devices();
  if (!fpn_resized(FPN_FP64, field, bits))
    return CUDA_INVALID_VALUE;
  if (fpn_fixed_fields(compiled) & field)
    return CUDA_NOT_SUPPORTED;
  // Only the sizes ever change, and with the first change the special values.
  const fpn_format initial = fpn_find_devices()->initial;
  const fpn_format resized = fpn_resized(initial, field, bits);
  fpn_device_state *state;
  int error = fpn_current_state(&state);
  if (!error && fpn_specials_of(resized) != fpn_specials_of(initial))
    error = write_field(state, FPN_SPECIALS_FIELD, resized, stream);
  return error ? error : write_field(state, field, resized, stream);
}

cudaError_t fpnarrow_set_device_exponent(int bits, cudaStream_t stream) {
  return set_size(FPN_EXPONENT_FIELD, bits, stream);
}

cudaError_t fpnarrow_set_device_mantissa(int bits, cudaStream_t stream) {
  return set_size(FPN_MANTISSA_FIELD, bits, stream);
}

static int read_setting(fpn_format *setting, void *stream) {
  fpn_device_state *state;
  int error = fpn_current_state(&state);
  if (!error)
    error = cudaMemcpyAsync(setting, state, sizeof *setting, CUDA_DEVICE_TO_HOST, stream);
  return error ? error : cudaStreamSynchronize(stream);
}

static int get_size(int (*size_of)(fpn_format format), int *bits, void *stream) {
  const fpn_format compiled = fpn_compiled_for_devices();
  if (!bits)
    return CUDA_INVALID_VALUE;
  if (!compiled)
    return CUDA_NOT_SUPPORTED;
  fpn_format setting = FPN_FP64;
  const int error = fpn_is_dynamic(compiled) ? read_setting(&setting, stream) : 0;
  if (!error)
    *bits = size_of(fpn_in_effect(compiled, setting));
  return error;
}

cudaError_t fpnarrow_get_device_exponent(int *bits, cudaStream_t stream) {
  return get_size(fpn_exponent, bits, stream);
}

cudaError_t fpnarrow_get_device_mantissa(int *bits, cudaStream_t stream) {
  return get_size(fpn_mantissa, bits, stream);
}
