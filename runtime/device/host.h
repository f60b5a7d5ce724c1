// The host's side of the devices' settings. Functions that return an int return a cudaError_t.
#ifndef FPN_DEVICE_HOST_H
#define FPN_DEVICE_HOST_H

#include "device/state.h"

enum { FPN_MOST_DEVICES = 64 };

// One for the whole process, on the heap so that it outlives any library.
typedef struct {
  fpn_format initial;
  bool busy;
  uint64_t ready; // a bit for each device on which every unit points to the state
  fpn_device_unit *units;
  fpn_device_state *states[FPN_MOST_DEVICES];
} fpn_devices;

// This image's way to it. FPN_DEVICE_NOTE points here.
extern fpn_devices *fpn_own_devices;

// host_start.c. NULL if the process has no kernels that went through the pass.
fpn_devices *fpn_find_devices(void);
// A constructor of every file with kernels: reads FPNARROW_DEVICE_FORMAT, or else FPNARROW_FORMAT.
void fpn_start_devices(void);
// What the kernels were compiled for: a dynamic format if any has one, and 0 if there are none.
fpn_format fpn_compiled_for_devices(void);

// host_launch.c. For the constructor of a file whose kernels need the state.
void fpn_add_device_unit(fpn_device_unit *unit);
// The pass calls these first, in place of a launch and of cudaDeviceReset. An error stops the call.
int fpn_before_launch(void);
int fpn_before_reset(void);
// The current device's state, to which every unit then points.
int fpn_current_state(fpn_device_state **state);

#endif
