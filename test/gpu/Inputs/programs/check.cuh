// What the self-checking programs share. Each ends with `return verdict();`.
#ifndef CHECK_CUH
#define CHECK_CUH

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fpnarrow.h>

inline int checks, failures;

#define EXPECT(condition, ...)                                        \
  do {                                                                \
    checks++;                                                         \
    if (!(condition) && failures++ < 20) {                            \
      std::printf("%s:%d: not %s: ", __FILE__, __LINE__, #condition); \
      std::printf(__VA_ARGS__);                                       \
      std::printf("\n");                                              \
    }                                                                 \
  } while (0)

inline void must(cudaError_t error) {
  if (error == cudaSuccess)
    return;
  std::printf("CUDA failed: %s\n", cudaGetErrorString(error));
  std::exit(1);
}

inline void finish_kernels() {
  must(cudaGetLastError());
  must(cudaDeviceSynchronize());
}

template <typename T> T *shared_with_device(size_t count) {
  T *memory;
  must(cudaMallocManaged(&memory, count * sizeof(T)));
  return memory;
}

inline int verdict() {
  std::printf("%d checks, %d failed\n", checks, failures);
  return failures || !checks;
}

inline uint64_t bits_of(double x) {
  uint64_t bits;
  std::memcpy(&bits, &x, sizeof bits);
  return bits;
}

inline double from_bits(uint64_t bits) {
  double x;
  std::memcpy(&x, &bits, sizeof x);
  return x;
}

// On the bits, so that it means the same in every format. All NaNs are alike.
inline bool same(double a, double b) {
  constexpr uint64_t infinity = UINT64_C(0x7ff) << 53;
  return bits_of(a) == bits_of(b) || (bits_of(a) << 1 > infinity && bits_of(b) << 1 > infinity);
}

inline uint64_t random_bits() {
  static uint64_t state = 1;
  state = state * 6364136223846793005 + 1442695040888963407;
  return state ^ state >> 29;
}

// Either sign, within this many binades of 1, and often with few digits, which makes ties.
inline double random_double(int binades) {
  const uint64_t exponent = 1023 - binades + random_bits() % (2 * binades + 1);
  const int dropped = random_bits() % 2 ? 0 : random_bits() % 53;
  return from_bits((random_bits() & 0x800fffffffffffff) >> dropped << dropped | exponent << 52);
}

// One in eight is zero, infinite, a NaN, or at an end of binary64's range.
inline double random_operand(int binades) {
  static const double specials[] = {
      0.0, -0.0, INFINITY, -INFINITY, NAN, 0x1p-1074, -0x1.8p-1040, 0x1.fffffffffffffp1023, 1, -1};
  return random_bits() % 8 ? random_double(binades)
                           : specials[random_bits() % (sizeof specials / sizeof *specials)];
}

enum Operation { ADD, SUB, MUL, DIV, SQRT, FMA, OPERATIONS };
inline const char *const operation_names[] = {"add", "sub", "mul", "div", "sqrt", "fma"};

inline __host__ __device__ double operate(int operation, double a, double b, double c) {
  switch (operation) {
  case ADD: return a + b;
  case SUB: return a - b;
  case MUL: return a * b;
  case DIV: return a / b;
  case SQRT: return sqrt(a);
  default: return fma(a, b, c);
  }
}

#endif
