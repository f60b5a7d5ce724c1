// Gives each device its state just before the first launch there. Doing so at start-up would create a
// context on every device, ahead of the program's own choices and of any fork.
#include "device/cuda.h"
#include "device/host.h"
#include "settings/libc.h"
#include "settings/process.h"

// Few programs look at the result of a launch, so this is said aloud too.
static int reported(const char *call, int error) {
  if (error)
    dprintf(2, "fpnarrow: cannot give the GPU its format: %s failed: %s\n", call,
            cudaGetErrorString(error));
  return error;
}

#define CHECKED(function, ...) reported(#function, function(__VA_ARGS__))

// A file without code for this device has no kernel to run on it.
static int point(const fpn_device_unit *unit, fpn_device_state *const *state, void *stream) {
  const int error = cudaMemcpyToSymbolAsync(unit, (const void *)state, sizeof(void *), 0,
                                            CUDA_HOST_TO_DEVICE, stream);
  if (error != CUDA_NO_KERNEL_IMAGE)
    return reported("cudaMemcpyToSymbolAsync", error);
  cudaGetLastError();
  return 0;
}

// For when this image is unloaded.
static void remove_own_units(void) {
  fpn_devices *devices = fpn_own_devices;
  fpn_lock(&devices->busy);
  for (fpn_device_unit **link = &devices->units; *link;)
    if ((*link)->point == point)
      *link = (*link)->next;
    else
      link = &(*link)->next;
  fpn_unlock(&devices->busy);
}

void fpn_add_device_unit(fpn_device_unit *unit) {
  if (unit->point)
    return;
  fpn_devices *devices = fpn_find_devices();
  fpn_lock(&devices->busy);
  *unit = (fpn_device_unit){.next = devices->units, .point = point};
  devices->units = unit;
  __atomic_store_n(&devices->ready, 0, __ATOMIC_RELEASE);
  fpn_unlock(&devices->busy);
  if (atexit(remove_own_units))
    dprintf(2, "fpnarrow: atexit failed, so this code must not be unloaded\n");
}

static int create_state(fpn_devices *devices, int device, void *stream) {
  const fpn_device_state first = {.format = devices->initial ? devices->initial : FPN_FP64,
                                  .stream = fpn_first_ticket()};
  void *state;
  int error = CHECKED(cudaMalloc, &state, sizeof first);
  if (!error)
    error = CHECKED(cudaMemcpyAsync, state, &first, sizeof first, CUDA_HOST_TO_DEVICE, stream);
  if (!error)
    error = CHECKED(cudaStreamSynchronize, stream);
  if (!error)
    devices->states[device] = state;
  return error;
}

static int point_units(fpn_devices *devices, int device, void *stream) {
  const uint64_t bit = UINT64_C(1) << device;
  int error = devices->states[device] ? 0 : create_state(devices, device, stream);
  for (fpn_device_unit *unit = devices->units; unit && !error; unit = unit->next)
    if (!(unit->pointed & bit))
      error = unit->point(unit, &devices->states[device], stream);
  if (!error)
    error = CHECKED(cudaStreamSynchronize, stream);
  for (fpn_device_unit *unit = devices->units; unit && !error; unit = unit->next)
    unit->pointed |= bit;
  return error;
}

// On a stream of its own, which neither waits for the program's nor joins a graph being captured.
static int set_up(fpn_devices *devices, int device) {
  int mode = CUDA_CAPTURE_RELAXED, error = CHECKED(cudaThreadExchangeStreamCaptureMode, &mode);
  if (error)
    return error;
  void *stream;
  error = CHECKED(cudaStreamCreateWithFlags, &stream, CUDA_NON_BLOCKING);
  if (!error) {
    const int pointing = point_units(devices, device, stream);
    const int destroying = CHECKED(cudaStreamDestroy, stream);
    error = pointing ? pointing : destroying;
  }
  const int restoring = CHECKED(cudaThreadExchangeStreamCaptureMode, &mode);
  return error ? error : restoring;
}

static int current_device(int *device) {
  const int error = CHECKED(cudaGetDevice, device);
  if (error || *device < FPN_MOST_DEVICES)
    return error;
  dprintf(2, "fpnarrow: run-time formats reach only the first %d GPUs\n", FPN_MOST_DEVICES);
  return CUDA_INVALID_DEVICE;
}

int fpn_current_state(fpn_device_state **state) {
  fpn_devices *devices = fpn_find_devices();
  int device, error = current_device(&device);
  if (error)
    return error;
  const uint64_t bit = UINT64_C(1) << device;
  if (!(__atomic_load_n(&devices->ready, __ATOMIC_ACQUIRE) & bit)) {
    fpn_lock(&devices->busy);
    error = devices->ready & bit ? 0 : set_up(devices, device);
    __atomic_fetch_or(&devices->ready, error ? 0 : bit, __ATOMIC_RELEASE);
    fpn_unlock(&devices->busy);
  }
  *state = error ? NULL : devices->states[device];
  return error;
}

int fpn_before_launch(void) {
  fpn_device_state *state;
  return fpn_find_devices() ? fpn_current_state(&state) : 0;
}

// A reset frees the state and reloads every file. Where there is no device it has nothing to undo.
int fpn_before_reset(void) {
  fpn_devices *devices = fpn_find_devices();
  int device;
  if (!devices || cudaGetDevice(&device) || device >= FPN_MOST_DEVICES)
    return 0;
  const uint64_t others = ~(UINT64_C(1) << device);
  fpn_lock(&devices->busy);
  __atomic_fetch_and(&devices->ready, others, __ATOMIC_RELEASE);
  devices->states[device] = NULL;
  for (fpn_device_unit *unit = devices->units; unit; unit = unit->next)
    unit->pointed &= others;
  fpn_unlock(&devices->busy);
  return 0;
}
