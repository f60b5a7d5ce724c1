// RUN: %scan_expecting %s --format fp32 | FileCheck %s
#include <stdint.h>
#include <string.h>

typedef union {
  double real;
  uint64_t bits;
  struct {
    uint32_t low, high;
  } words;
} shape;

struct tagged {
  int is_real;
  shape value;
};

uint64_t fires(double x) {
  uint64_t bits;
  // CHECK: :[[#@LINE+1]]:3: warning: memcpy treats a double as an integer; the bits stay binary64's, and fp32 does not apply to them [bit-trick]
  memcpy(&bits, &x, sizeof bits); // finds: bit-trick
  bits += *(uint64_t *)&x;        // finds: bit-trick
  // NOLINTNEXTLINE(bugprone-casting-through-void)
  x += *(double *)(void *)&bits;     // finds: bit-trick
  bits += ((shape){.real = x}).bits; // finds: bit-trick
  const shape initialised = {x};
  bits += initialised.words.high; // finds: bit-trick
  shape assigned;
  assigned.bits = bits;
  x += assigned.real;            // finds: bit-trick
  x = (x + 0x1.8p52) - 0x1.8p52; // finds: bit-trick
  x *= x * 134217729.0;          // finds: bit-trick
  return bits + (uint64_t)x;
}

double quiet(double x, const struct tagged *item, void *memory, float single) {
  double copy;
  char bytes[sizeof x];
  uint32_t bits;
  memcpy(&copy, &x, sizeof x);
  memcpy(bytes, &x, sizeof x);
  memcpy(&bits, &single, sizeof bits);
  shape only_real = {0};
  only_real.real = *(double *)memory + *(char *)&x + (double)(uint64_t)x;
  return copy + only_real.real + (item->is_real ? item->value.real : (double)item->value.bits);
}
