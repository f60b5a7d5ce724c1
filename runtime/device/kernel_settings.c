// The setters and getters of fpnarrow.h, in a kernel.
#include "device/state.h"
#include "fpnarrow.h"
#include "reduce/reduce.h"

// Under CUDA, the pass sends every access through FPN_DEVICE_POINTER.
// NOLINTNEXTLINE(misc-use-internal-linkage): dynamic code reads it by this name
fpn_device_state fpn_own_settings = {.format = FPN_FP64};

// The pass defines this, for the file that calls a setter or getter.
extern const fpn_format fpn_compiled_format;

static int set_size(fpn_format field, int bits) {
  const fpn_format format = fpn_resized(fpn_own_settings.format, field, bits);
  if (!format || fpn_fixed_fields(fpn_compiled_format) & field)
    return -1;
  fpn_own_settings.format = format;
  return 0;
}

int fpnarrow_set_exponent(int bits) {
  return set_size(FPN_EXPONENT_FIELD, bits);
}

int fpnarrow_set_mantissa(int bits) {
  return set_size(FPN_MANTISSA_FIELD, bits);
}

int fpnarrow_get_exponent(void) {
  return fpn_exponent(fpn_in_effect(fpn_compiled_format, fpn_own_settings.format));
}

int fpnarrow_get_mantissa(void) {
  return fpn_mantissa(fpn_in_effect(fpn_compiled_format, fpn_own_settings.format));
}

uint64_t fpn_advance_stream(void) {
  return __atomic_fetch_add(&fpn_own_settings.stream, FPN_TICKET_STEP, __ATOMIC_RELAXED);
}
