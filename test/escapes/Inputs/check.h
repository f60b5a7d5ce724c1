// Compares each result with the same thing written as plain scalar operations.
#ifndef CHECK_H
#define CHECK_H

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { LANES = 8, ROUNDS = 400 };

static double a[LANES], b[LANES], c[LANES];
static int failures, checks;

static inline uint64_t bits_of(double x) {
  uint64_t bits;
  memcpy(&bits, &x, sizeof bits);
  return bits;
}

static inline double from_bits(uint64_t bits) {
  double x;
  memcpy(&x, &bits, sizeof x);
  return x;
}

static inline uint64_t random_bits(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return state ^ state >> 29;
}

// All 52 bits are in use, and some numbers differ only in the last of them.
static inline double random_real(void) {
  static const double special[] = {0, -0.0, INFINITY, NAN, 2.5, -0.5, 1, 1 + 0x1p-40, 3e9, -1e19};
  const uint64_t choice = random_bits() >> 40;
  if (choice % 4 == 0)
    return special[choice / 4 % (sizeof special / sizeof *special)];
  return from_bits((random_bits() & 0x800fffffffffffff) | (1019 + choice / 4 % 9) << 52);
}

static inline void draw_operands(void) {
  for (int lane = 0; lane < LANES; lane++)
    a[lane] = random_real(), b[lane] = random_real(), c[lane] = random_real();
}

static inline int is_nan(uint64_t bits) {
  return bits << 1 > bits_of(INFINITY) << 1;
}

static inline void check(const char *what, int lane, double got, double wanted) {
  const uint64_t left = bits_of(got), right = bits_of(wanted);
  checks++;
  if (left != right && !(is_nan(left) && is_nan(right)) && failures++ < 20)
    printf("%s, lane %d: %a, not %a (%a %a %a)\n", what, lane, got, wanted, a[lane], b[lane],
           c[lane]);
}

// `wanted` may use the lane's number, i.
#define CHECK_LANES(vector, wanted)                                     \
  for (int i = 0; i < (int)(sizeof(vector) / sizeof((vector)[0])); i++) \
  check(#vector, i, (double)(vector)[i], wanted)
#define CHECK_LOW(vector, wanted) CHECK_LANES(vector, i ? a[i] : (wanted))
#define CHECK_SCALAR(got, wanted) check(#got, 0, (double)(got), (double)(wanted))

static inline double mask(int holds) {
  return from_bits(holds ? UINT64_MAX : 0);
}

static inline int run_rounds(void (*checks_of_round)(void)) {
  for (int round = 0; round < ROUNDS; round++) {
    draw_operands();
    checks_of_round();
  }
  printf("%d of %d differ\n", failures, checks);
  return failures || !checks;
}

#endif
