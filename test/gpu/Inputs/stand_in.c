// A stand-in for the CUDA runtime with two devices. It runs, one thread after another, the kernels
// that on_host.py has compiled for the host, and refuses what a real one would.
//   STAND_IN_LOG    if set, the calls that matter to fpnarrow are printed
//   STAND_IN_FAIL   "FUNCTION CODE" makes that function fail
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  DEVICES = 2,
  MOST_SYMBOLS = 256,
  INVALID_SYMBOL = 13,
  CAPTURE_UNSUPPORTED = 900,
  RELAXED = 2
};

typedef struct {
  unsigned x, y, z;
} dim3;

typedef struct {
  const char *file, *name;
  void *address;
  const void *on_host;
  // For a variable that is a pointer: its first value, and its values on the devices.
  bool is_variable;
  void *first, *values[DEVICES];
} Symbol;

static Symbol symbols[MOST_SYMBOLS];
static int symbol_count, current, last_error, capture_mode;
static intptr_t streams;
static bool capturing;
static struct {
  dim3 grid, block;
  void *stream;
} configuration;

// NOLINTBEGIN(bugprone-reserved-identifier, misc-use-internal-linkage, performance-no-int-to-ptr)
unsigned stand_in_thread, stand_in_block, stand_in_threads;

static int enter(const char *function, const char *detail, void *stream) {
  const char *failure = getenv("STAND_IN_FAIL");
  if (getenv("STAND_IN_LOG"))
    printf("device %d stream %d: %s %s\n", current, (int)(intptr_t)stream, function, detail);
  const size_t length = strlen(function);
  if (!failure || strncmp(failure, function, length) != 0 || failure[length] != ' ')
    return 0;
  return last_error = (int)strtol(failure + length, NULL, 10);
}

#define ENTER(detail, stream)          \
  if (enter(__func__, detail, stream)) \
  return last_error

void stand_in_define(const char *file, const char *name, void *address) {
  symbols[symbol_count++] = (Symbol){.file = file, .name = name, .address = address};
}

static Symbol *register_symbol(const char *file, const char *name, const void *on_host) {
  for (Symbol *symbol = symbols + symbol_count; symbol-- > symbols;)
    if (symbol->file && !strncmp(symbol->file, file, strlen(symbol->file)) &&
        !strcmp(symbol->name, name)) {
      symbol->on_host = on_host;
      return symbol;
    }
  printf("the device code has no %s\n", name);
  exit(1);
}

static Symbol *find(const void *on_host) {
  for (Symbol *symbol = symbols; symbol < symbols + symbol_count; symbol++)
    if (symbol->on_host == on_host)
      return symbol;
  return NULL;
}

// The "binary" is its file's name.
const char *__cudaRegisterFatBinary(const char **wrapper) {
  return wrapper[1];
}

void __cudaRegisterFatBinaryEnd(void) {}

void __cudaUnregisterFatBinary(const char *file) {
  for (Symbol *symbol = symbols; symbol < symbols + symbol_count; symbol++)
    if (symbol->file && !strncmp(symbol->file, file, strlen(symbol->file)))
      *symbol = (Symbol){0};
}

void __cudaRegisterFunction(const char *file, const void *stub, const char *name) {
  register_symbol(file, name, stub);
}

void __cudaRegisterVar(const char *file, const void *on_host, const char *name) {
  Symbol *symbol = register_symbol(file, name, on_host);
  symbol->is_variable = true;
  symbol->first = symbol->values[0] = symbol->values[1] = *(void **)symbol->address;
}

int __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared, void *stream) {
  (void)shared;
  configuration.grid = grid;
  configuration.block = block;
  configuration.stream = stream;
  return 0;
}

int __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared, void **stream) {
  *grid = configuration.grid;
  *block = configuration.block;
  *shared = 0;
  *stream = configuration.stream;
  return 0;
}

int cudaLaunchKernel(const void *stub, dim3 grid, dim3 block, void **arguments, size_t shared,
                     void *stream) {
  (void)shared;
  ENTER(find(stub)->name, stream);
  for (Symbol *symbol = symbols; symbol < symbols + symbol_count; symbol++)
    if (symbol->is_variable)
      *(void **)symbol->address = symbol->values[current];
  void (*kernel)(void **) = find(stub)->address;
  stand_in_threads = block.x;
  for (stand_in_block = 0; stand_in_block < grid.x; stand_in_block++)
    for (stand_in_thread = 0; stand_in_thread < block.x; stand_in_thread++)
      kernel(arguments);
  return 0;
}

int cudaMemcpyToSymbolAsync(const void *on_host, const void *from, size_t size, size_t offset,
                            int kind, void *stream) {
  (void)kind;
  Symbol *symbol = find(on_host);
  if (!symbol || offset || size != sizeof(void *))
    return last_error = INVALID_SYMBOL;
  ENTER(symbol->file, stream);
  memcpy((void *)&symbol->values[current], from, size);
  return 0;
}

int cudaDeviceReset(void) {
  ENTER("", NULL);
  for (Symbol *symbol = symbols; symbol < symbols + symbol_count; symbol++)
    symbol->values[current] = symbol->first;
  return 0;
}

int cudaMallocManaged(void **memory, size_t size) {
  *memory = memset(malloc(size), 0x55, size);
  return 0;
}

int cudaMalloc(void **memory, size_t size) {
  ENTER("", NULL);
  if (capturing && capture_mode != RELAXED)
    return last_error = CAPTURE_UNSUPPORTED;
  return cudaMallocManaged(memory, size);
}

int cudaMemcpy(void *to, const void *from, size_t size) {
  memcpy(to, from, size);
  return 0;
}

int cudaMemcpyAsync(void *to, const void *from, size_t size, int kind, void *stream) {
  ENTER(kind == 1 ? "to the device" : "to the host", stream);
  return cudaMemcpy(to, from, size);
}

int cudaMemsetAsync(void *memory, int byte, size_t size, void *stream) {
  ENTER("", stream);
  memset(memory, byte, size);
  return 0;
}

int cudaStreamCreate(void **stream) {
  *stream = (void *)++streams;
  return 0;
}

int cudaStreamCreateWithFlags(void **stream, unsigned flags) {
  ENTER(flags == 1 ? "non-blocking" : "blocking", NULL);
  return cudaStreamCreate(stream);
}

int cudaStreamSynchronize(void *stream) {
  ENTER("", stream);
  return 0;
}

int cudaStreamDestroy(void *stream) {
  ENTER("", stream);
  return 0;
}

int cudaStreamBeginCapture(void) {
  capturing = true;
  return 0;
}

int cudaThreadExchangeStreamCaptureMode(int *mode) {
  ENTER(*mode == RELAXED ? "relaxed" : "global", NULL);
  const int earlier = capture_mode;
  capture_mode = *mode;
  *mode = earlier;
  return 0;
}

int cudaGetDevice(int *device) {
  *device = current;
  return getenv("STAND_IN_FAIL") ? enter(__func__, "", NULL) : 0;
}

int cudaSetDevice(int device) {
  current = device;
  return 0;
}

int cudaGetDeviceCount(int *count) {
  *count = DEVICES;
  return 0;
}

int cudaGetLastError(void) {
  const int error = last_error;
  last_error = 0;
  return error;
}

const char *cudaGetErrorString(int error) {
  static char text[32];
  (void)snprintf(text, sizeof text, "error %d", error);
  return text;
}

int cudaEventElapsedTime(float *milliseconds) {
  *milliseconds = __builtin_nanf("");
  return 0;
}

// Work is done at once, so there is nothing to wait for.
#define WAITS(function) \
  int function(void) {  \
    return 0;           \
  }
WAITS(cudaDeviceSynchronize)
WAITS(cudaEventCreate)
WAITS(cudaEventRecord)
WAITS(cudaStreamWaitEvent)
// NOLINTEND(bugprone-reserved-identifier, misc-use-internal-linkage, performance-no-int-to-ptr)
