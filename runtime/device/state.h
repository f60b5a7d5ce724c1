// What the kernels of one GPU share, and how the host finds their files.
#ifndef FPN_DEVICE_STATE_H
#define FPN_DEVICE_STATE_H

#include "format/format.h"

// One allocation on each device. Every file's FPN_DEVICE_POINTER points to it.
typedef struct {
  fpn_format format; // first, for the pass to load
  uint32_t unused;
  uint64_t stream; // of tickets for stochastic rounding
} fpn_device_state;

#define FPN_DEVICE_POINTER "__fpn_device_state"

// In a kernel: advances the stream, and returns where it was.
uint64_t fpn_advance_stream(void);

// On the host, one for each registration of FPN_DEVICE_POINTER, whose address is CUDA's name for that
// variable. The pass defines it, as zeros.
typedef struct fpn_device_unit {
  struct fpn_device_unit *next;
  // From the unit's own image, which may have a CUDA runtime of its own.
  int (*point)(const struct fpn_device_unit *unit, fpn_device_state *const *state, void *stream);
  uint64_t pointed; // a bit for each device
} fpn_device_unit;

#endif
