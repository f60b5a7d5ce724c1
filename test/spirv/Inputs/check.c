// Runs kernels.cl's SPIR-V on the first OpenCL device, and checks every result.
// usage: check MODULE BITS BINADES COLUMNS
// With BINADES above 100, the operands include special values.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS = 3000, COLUMNS = 20, FIRST_EXACT = 8, LAST_EXACT = 11 };
static double in[3 * ROWS], out[COLUMNS * ROWS];
static const double scale = 0.375;

static void must(cl_int error, const char *what) {
  if (error == CL_SUCCESS)
    return;
  printf("%s failed with %d\n", what, error);
  exit(1);
}

static void run(const char *path) {
  static char module[1 << 22];
  FILE *file = fopen(path, "rb");
  must(!file, path);
  const size_t size = fread(module, 1, sizeof module, file), rows = ROWS, one = 1;
  must(fclose(file), path);
  cl_int error;
  cl_platform_id platform;
  cl_device_id device;
  must(clGetPlatformIDs(1, &platform, NULL), "finding a platform");
  must(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "finding a device");
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_program program = clCreateProgramWithIL(context, module, size, &error);
  must(error, "loading");
  must(clBuildProgram(program, 1, &device, "", NULL, NULL), "building");
  cl_kernel kernel = clCreateKernel(program, "compute", &error);
  must(error, "finding the kernel");
  cl_mem buffers[] = {clCreateBuffer(context, 0, sizeof out, NULL, NULL),
                      clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof in, in, NULL)};
  for (unsigned i = 0; i < 2; i++)
    must(clSetKernelArg(kernel, i, sizeof(cl_mem), (const void *)&buffers[i]), "passing a buffer");
  must(clSetKernelArg(kernel, 2, sizeof scale, &scale), "passing a double");
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
  must(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &rows, &one, 0, NULL, NULL), "launching");
  must(clEnqueueReadBuffer(queue, buffers[0], CL_TRUE, 0, sizeof out, out, 0, NULL, NULL),
       "reading");
}

// With 45 bits, which a pair spells exactly.
static double operand(int binades) {
  static const double specials[] = {0.0, -0.0, INFINITY, -INFINITY, NAN, 1};
  static uint64_t state;
  state = state * 6364136223846793005 + 1442695040888963407;
  const uint64_t mixed = state ^ state >> 31;
  if (binades > 100 && mixed % 8 == 0)
    return specials[mixed / 8 % 6];
  const int range = mixed & 8 ? binades : 3;
  return ldexp((double)(state >> 20 | UINT64_C(1) << 44) * (mixed & 16 ? 1 : -1),
               (int)(mixed / 64 % (UINT64_C(2) * range)) - range - 44);
}

static bool agrees(double result, long double exact, long double size, int bits) {
  const double nearest = (double)exact;
  if (isnan(nearest))
    return isnan(result);
  if (isinf(nearest) || !isfinite(size))
    return result == nearest;
  return fabsl(result - exact) <= ldexpl(size, -bits) + 0x1p-1060L;
}

static int check_row(size_t row, int bits, bool cancels_well, int columns) {
  const long double a = in[3 * row], b = in[3 * row + 1], c = in[3 * row + 2], x = fabsl(a);
  const long double exact[COLUMNS] = {a + b,
                                      a - b,
                                      a * b,
                                      a / b,
                                      sqrtl(a),
                                      fmal(a, b, c),
                                      a * scale,
                                      a * b,
                                      a < b ? -a : fabsl(c),
                                      fmaxl(floorl(a), b),
                                      (float)a,
                                      !!isnan(a) + 2 * !!isinf(b) + 4 * !!signbit(c) + row,
                                      (((0 * x + 1.0 / 24) * x + 1.0 / 6) * x + 0.5) * x + 1,
                                      x * 3 + fabsl(b) * 0.1,
                                      fminl(fmaxl(a, -1), 1),
                                      isnan(a) ? 0 : fminl(fmaxl(floorl(a), INT32_MIN), INT32_MAX),
                                      expl(a),
                                      logl(a),
                                      sinl(a),
                                      powl(a, b)};
  int wrong = 0;
  for (int column = 0; column < columns; column++) {
    long double size = column == 5 ? fabsl(a * b) + fabsl(c) : fabsl(exact[column]);
    if (column < 2 && !cancels_well)
      size = x + fabsl(b);
    if (column >= FIRST_EXACT && column <= LAST_EXACT && bits > 40)
      size = 0;
    const double result = out[COLUMNS * row + column];
    if (agrees(result, exact[column], size, bits))
      continue;
    printf("column %d of %La, %La, %La is %a, not %La\n", column, a, b, c, result, exact[column]);
    wrong++;
  }
  return wrong;
}

int main(int count, char **arguments) {
  must(count != 5, "reading the arguments");
  const int bits = (int)strtol(arguments[2], NULL, 10),
            binades = (int)strtol(arguments[3], NULL, 10);
  for (int i = 0; i < 3 * ROWS; i++)
    in[i] = operand(binades);
  run(arguments[1]);
  int wrong = 0;
  for (size_t row = 0; row < ROWS && wrong < 10; row++)
    wrong += check_row(row, bits, binades > 100, (int)strtol(arguments[4], NULL, 10));
  return wrong != 0;
}
