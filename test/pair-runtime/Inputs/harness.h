// What the checks of the pair runtime share: seeded operands, exact values and verdicts.
#ifndef FPNARROW_TEST_HARNESS_H
#define FPNARROW_TEST_HARNESS_H

#include "pair/exact.h"

#include <mpfr.h>
#include <stddef.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

// What boxing adds to a bound: half a unit in 45 bits, after packing to 53.
#define BOXING_ERROR 8.1

// Enough for the exact product of two pairs whose halves lie far apart.
#define PRECISION 640

// Random cases for each routine and kind of operand.
extern long samples;

// Evaluates a call of the runtime with subnormals flushed, if this run asks for that. The checks
// themselves need subnormals.
#define RUN(call)                 \
  ({                              \
    set_flushing(true);           \
    __auto_type outcome = (call); \
    set_flushing(false);          \
    outcome;                      \
  })
void set_flushing(bool on);
bool run_flushes(void);

static inline uint64_t bits_of(double x) {
  return BIT_CAST(uint64_t, double, x);
}
static inline double double_of(uint64_t bits) {
  return BIT_CAST(double, uint64_t, bits);
}

// operands.c
uint64_t random_bits(void);
int random_int(int least, int most);
// Random integers of the given width, rich in ties and runs of ones and zeros.
uint64_t patterned_bits(int width);
// Each has a random sign and an exponent in the given range.
double random_double(int least, int most);
float random_float(int least, int most);
// Plain where a plain pair can have the exponent, and then with a lo of any size.
fpn_pair random_pair(int least, int most);
// A plain `a` moved by anything from nothing to a few ulps of hi.
fpn_pair pair_near(fpn_pair a);
fpn_pair pair_from(double x);
// The nearest pair, whose lo may lie further down than a double reaches.
fpn_pair pair_nearest(mpfr_t x);
fpn_pair opposite(fpn_pair a);
extern const double special_values[];
extern const size_t special_count;
// Its halves overflow if they are added.
extern const fpn_pair largest_plain;

// verdicts.c
void exact_value(mpfr_t value, fpn_pair a);
double rounded_value(fpn_pair a);
// Names the operands for any failure that follows.
void set_operands(const fpn_pair *operands, int count);
void set_operand_bits(uint64_t a, uint64_t b);
void expect(bool condition, const char *routine, const char *what);
// All NaNs count as one.
void expect_same(double got, double want, const char *routine);
// `got` is well formed and within `bound` u^2 of `scale` from `want`, or the same special value.
// Outside the plain range `wide_bound` applies.
void expect_close(const char *routine, fpn_pair got, mpfr_t want, mpfr_t scale, double bound,
                  double wide_bound);
// The same special value as native double gives, or the same number to 42 bits.
void expect_like_native(const char *routine, fpn_pair got, double want);
// Prints the worst errors, and returns the number of failures.
long report(void);

void check_arithmetic(void);
void check_conversions(void);
void check_bits(void);
void check_math(void);

#endif
