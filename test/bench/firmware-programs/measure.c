#include "measure.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

// One kernel gathers from all of LARGEST, whatever the side.
enum { COUNT = SIDE * SIDE, LARGEST = 65536, SAMPLES = 15, STACK_WORDS = 2048, PAINT = 0x5a5a5a5a };

static double a[COUNT], b[LARGEST], c[COUNT];

static uint32_t instructions(void) {
#ifdef __arm__
  // A timer that counts down every 40 ns, while QEMU takes 64 ns for an instruction.
  enum { CONTROL, VALUE, RELOAD };
  volatile uint32_t *timer = (volatile uint32_t *)0x40000000;
  if (!timer[CONTROL]) {
    timer[RELOAD] = timer[VALUE] = UINT32_MAX;
    timer[CONTROL] = 1;
  }
  return (uint64_t)~timer[VALUE] * 40 / 64;
#else
  uint32_t count;
  __asm__ volatile("csrr %0, minstret" : "=r"(count));
  return count;
#endif
}

// Random signs, and magnitudes from 1/4 to 1.
static void fill(double *values, int count, uint64_t state) {
  for (int i = 0; i < count; i++) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    const uint64_t exponent = 1022 - (state >> 10 & 1), sign = state >> 11 & 1;
    const uint64_t bits = sign << 63 | exponent << 52 | state >> 12;
    memcpy(&values[i], &bits, sizeof bits);
  }
}

void measure(const char *name, void (*kernel)(int n, const double *a, const double *b, double *c)) {
  fill(a, COUNT, 1);
  fill(b, LARGEST, 2);
  memset(c, 0, sizeof c);
  // Some kernels prepare their data in their first run.
  if (REPEATS > 1)
    kernel(SIDE, a, b, c);

  volatile uint32_t *top;
#ifdef __arm__
  __asm__("mov %0, sp" : "=r"(top));
#else
  __asm__("mv %0, sp" : "=r"(top));
#endif
  int used = STACK_WORDS;
  for (int i = 1; i <= used; i++)
    top[-i] = PAINT;
  const uint32_t start = instructions();
  kernel(SIDE, a, b, c);
  const uint32_t spent = instructions() - start;
  while (used && top[-used] == PAINT)
    used--;

  printf("%s %lu %d", name, (unsigned long)spent, 4 * used);
  for (int i = 0; i < SAMPLES; i++) {
    uint32_t words[2];
    memcpy(words, &c[i < SAMPLES / 2 ? i : SIDE + i], sizeof words);
    printf(" %08lx%08lx", (unsigned long)words[1], (unsigned long)words[0]);
  }
  puts("");
}
