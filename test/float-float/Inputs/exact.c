// Prints a digest of the results of everything that float-float must do exactly as binary64 does.
// Each expression runs on untouched operands, and again on operands that arithmetic has made pairs.
#include "random.h"

#include <float.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { COUNT = 1500 };

static double full[2][COUNT], brief[2][COUNT], results[COUNT];
static int64_t integers[COUNT];
static volatile double unknown_one = 1;

static uint64_t bits_of(double x) {
  uint64_t bits;
  memcpy(&bits, &x, sizeof bits);
  return bits;
}

static double double_of(uint64_t bits) {
  double x;
  memcpy(&x, &bits, sizeof x);
  return x;
}

static double random_operand(int bits) {
  static const double edges[] = {0,       0.5,      1,        1.5,      2.5,         0x1p22, 0x1p23,
                                 0x1p24,  0x1p31,   0x1p32,   0x1p48,   0x1p52,      0x1p63, 0x1p64,
                                 FLT_MAX, 0x1p-126, 0x1p-149, 0x1p-71,  0x1p128,     65520,  0.25,
                                 DBL_MIN, HUGE_VAL, NAN,      0x1p1023, DBL_TRUE_MIN};
  const double edge = edges[random_int(0, sizeof edges / sizeof *edges - 1)];
  const uint64_t sign = random_bits() << 63, step = UINT64_C(1) << (53 - bits);
  switch (random_int(0, 7)) {
  case 0: return double_of(sign | bits_of(edge));
  case 1:
    return isnormal(edge) && edge > DBL_MIN
               ? double_of(sign | (bits_of(edge) + step * random_int(-2, 2)))
               : edge;
  case 2: return random_number(random_int(1, bits), -1022, 1023);
  case 3: return random_number(random_int(1, bits), -155, 130);
  case 4: return random_number(random_int(1, bits), -3, 66);
  case 5: { // A tie for some rounding to an integer, or nearly.
    const int exponent = random_int(0, bits - 3);
    return double_of(bits_of(random_number(exponent + 2, exponent, exponent)) +
                     step * random_int(-1, 1));
  }
  default: return random_number(bits, -3, 33);
  }
}

static void fill(double (*operands)[COUNT], int bits) {
  for (int i = 0; i < COUNT; i++) {
    operands[0][i] = random_operand(bits);
    const double x = operands[0][i];
    const uint64_t near = bits_of(x) + (UINT64_C(1) << (53 - bits)) * random_int(0, 1);
    operands[1][i] = random_int(0, 3) || !isnormal(x) ? random_operand(bits) : double_of(near);
  }
}

static void print_digest(const char *name, const char *operands) {
  uint64_t digest = 0;
  for (int i = 0; i < COUNT; i++) {
    digest = fpn_scramble(digest + bits_of(results[i]) + 1);
#ifdef VERBOSE
    printf("%s %s %a %a %a\n", name, operands, (*operands == 'u' ? full : brief)[0][i],
           (*operands == 'u' ? full : brief)[1][i], results[i]);
#endif
  }
  printf("%s, %s: %08lx\n", name, operands, (unsigned long)(uint32_t)digest);
}

// C leaves the bits of a NaN open, and which of two zeros is the less.
static double any_nan(double x) {
  return isnan(x) ? 12345 : x;
}
static double any_zero(double x) {
  return x == 0 ? 0 : any_nan(x);
}

typedef struct {
  double first, second;
} Two;

__attribute__((noinline)) static Two swapped(Two two) {
  return (Two){two.second, two.first};
}

__attribute__((noinline)) static double chosen(int which, double x, double y) {
  return which ? x : y;
}

static double (*volatile choose)(int, double, double) = chosen;

__attribute__((noinline)) static double last_of(int count, ...) {
  va_list arguments;
  va_start(arguments, count);
  double last = 0;
  while (count--)
    last = va_arg(arguments, double);
  va_end(arguments);
  return last;
}

// The variable holds a computed value on other paths.
static double through_loop(double x, int64_t rounds) {
  for (int i = 0; i < (rounds & 3); i++)
    x = isfinite(x) ? (double)i * unknown_one : x;
  return x;
}

static double through_union(double x) {
  const union {
    double real;
    uint32_t words[2];
  } pun = {x};
  return double_of((uint64_t)pun.words[0] << 32 | pun.words[1] >> 1);
}

typedef double Vector __attribute__((vector_size(4 * sizeof(double))));

static double through_vector(double x, double y, int64_t n) {
  Vector lanes = {x, y, 0, 0};
  lanes = __builtin_shufflevector(lanes, (Vector){1, 2, 3, 4} * unknown_one, 1, 4, 0, 7);
  return (-lanes)[n & 3];
}

static double split_exponent(double x) {
  int exponent;
  frexp(x, &exponent);
  return isfinite(x) ? exponent : 0;
}

static double split_whole(double x) {
  double whole;
  modf(x, &whole);
  return whole;
}

// With -fno-strict-float-cast-overflow, a conversion out of range saturates.
#ifdef SATURATING
#define CONVERTED(Type, least, limit) (Type) x
#else
#define CONVERTED(Type, least, limit) (x > (least) && x < (limit) ? (Type)x : 0)
#endif
#define INTEGER(name, Type, least, limit)                \
  X(to_##name, double_of(CONVERTED(Type, least, limit))) \
  X(from_##name, (double)(Type)n)                        \
  X(name##_as_operand, (Type)(n >> 16) * one)
#define ROUNDED(name, limit) X(name, double_of(fabs(x) < (limit) ? name(x) : 0))

// clang-format off
#define PORTABLE(X)                                                                               \
  X(copy, KEPT(x)) X(negation, KEPT(-x)) X(fabs, KEPT(fabs(x)))                                   \
  X(copysign, KEPT(copysign(x, any_nan(y))))                                                      \
  X(select, KEPT(n & 1 ? x : (double)(int)n * one)) X(phi, KEPT(through_loop(x, n)))              \
  X(call, KEPT(chosen(n & 1, x, y))) X(pointer, KEPT(choose(n & 1, x, y)))                        \
  X(struct, KEPT(swapped((Two){x, y}).second)) X(varargs, KEPT(last_of(1 + (n & 1), x, y)))       \
  X(union, through_union(any_nan(x))) X(vector, KEPT(through_vector(x, y, n)))                    \
  X(less, x < y) X(at_most, x <= y) X(greater, x > y) X(at_least, x >= y) X(equal, x == y)        \
  X(unequal, x != y) X(not_less, !(x < y)) X(not_at_least, !(x >= y))                             \
  X(apart, islessgreater(x, y)) X(not_apart, !islessgreater(x, y)) X(unordered, isunordered(x, y))\
  X(beside_untouched, (x < full[1][i]) + 2 * (x == brief[1][i]) + 4 * (full[1][i] <= x))          \
  X(negative, x < 0) X(zero, x == 0) X(below_half, x <= 0.5) X(tiny, x < 1e-300)                  \
  X(huge, x > 1e300) X(beyond_float, x >= 0x1p128) X(near_one, x > 1.0000000000000002)            \
  X(class, __builtin_fpclassify(1, 2, 3, 4, 5, x)) X(isnan, !!isnan(x)) X(isinf, !!isinf(x))      \
  X(isfinite, !!isfinite(x)) X(isnormal, !!isnormal(x)) X(signbit, !!signbit(any_nan(x)))         \
  X(fmin, any_zero(fmin(x, y))) X(fmax, any_zero(fmax(x, y)))                                     \
  X(clamp, any_zero(fmin(fmax(x, -2.5), 1e10)))                                                   \
  X(floor, any_nan(floor(x))) X(ceil, any_nan(ceil(x))) X(trunc, any_nan(trunc(x)))               \
  X(round, any_nan(round(x))) X(rint, any_nan(rint(x))) X(nearbyint, any_nan(nearbyint(x)))       \
  X(fraction, !untouched && fabs(x) > 1 && x - trunc(x) > 0.5) X(twins, !untouched && x == x + 0)   \
  ROUNDED(lround, 2e9) ROUNDED(llround, 9e18) ROUNDED(lrint, 2e9) ROUNDED(llrint, 9e18)           \
  X(fmod, any_nan(fmod(x, y))) X(modf, any_nan(modf(x, &(double){0})))                            \
  X(modf_whole, any_nan(split_whole(x))) X(frexp, any_nan(frexp(x, &(int){0})))                   \
  X(frexp_exponent, split_exponent(x)) X(ldexp, any_nan(ldexp(x, (int16_t)n >> 4)))               \
  X(ldexp_by_constant, any_nan(ldexp(x, 3))) X(ldexp_of_one, ldexp(1, (int8_t)n))                 \
  X(ldexp_by_truth, any_nan(ldexp(x, n > 0))) X(ldexp_by_sign, any_nan(ldexp(x, -(n > 0))))       \
  X(scalbn, any_nan(scalbn(x, -200))) X(scalbln, any_nan(scalbln(x, (int32_t)n)))                 \
  X(to_float, any_nan((float)x))                                                                  \
  INTEGER(i8, int8_t, -129, 128) INTEGER(u8, uint8_t, -1, 256)                                    \
  INTEGER(i16, int16_t, -32769, 32768) INTEGER(u16, uint16_t, -1, 65536)                          \
  INTEGER(i32, int32_t, -0x1p31 - 1, 0x1p31) INTEGER(u32, uint32_t, -1, 0x1p32)                   \
  INTEGER(i64, int64_t, -0x1p63, 0x1p63) X(from_u64, (double)(uint64_t)n)                         \
  X(to_u64, double_of(CONVERTED(uint64_t, -1, 0x1p64))) X(to_bool, (_Bool)x)

#ifdef __SIZEOF_INT128__
#define WIDE(X)                                                                                   \
  X(to_i128, double_of(CONVERTED(__int128, -0x1p127, 0x1p127) >> (n & 127)))                      \
  X(to_u128, double_of(CONVERTED(unsigned __int128, -1, 0x1p128) >> (n & 127)))                   \
  X(from_i128, (double)((__int128)n * (int64_t)bits_of(full[0][i])))                              \
  X(from_u128, (double)((unsigned __int128)n << (i & 127) | (i & 1)))                             \
  X(to_i40, double_of(CONVERTED(_BitInt(40), -0x1p39, 0x1p39)))                                   \
  X(from_i40, (double)(_BitInt(40))n) X(half, any_nan((_Float16)x))                               \
  X(long_double, any_nan((double)((long double)x * y)))
#else
#define WIDE(X)
#endif

#if LDBL_MANT_DIG == 113 || defined(__x86_64__)
#ifdef __x86_64__
typedef __float128 Quad;
#else
typedef long double Quad;
#endif
#define QUAD(X)                                                                                   \
  X(to_quad, any_nan((opaque_quad = x, (double)opaque_quad)))                                     \
  X(quad_product, any_nan((double)((Quad)x * y * opaque_third)))
static volatile Quad opaque_quad, opaque_third = (Quad)1 / 3;
#else
#define QUAD(X)
#endif
// clang-format on

// An untouched NaN must keep its bits too.
#define KEPT(value) (untouched ? (value) : any_nan(value))

#define UNTOUCHED(side) full[side][i]
#define COMPUTED(side) (brief[side][i] * one)

#define LOOP(Operand, is_untouched, value)       \
  for (int i = 0; i < COUNT; i++) {              \
    const _Bool untouched = is_untouched;        \
    const double x = Operand(0), y = Operand(1); \
    const int64_t n = integers[i];               \
    (void)untouched, (void)x, (void)y, (void)n;  \
    results[i] = value;                          \
  }

#define X(name, value)                \
  static void check_##name(void) {    \
    const double one = unknown_one;   \
    LOOP(UNTOUCHED, 1, value)         \
    print_digest(#name, "untouched"); \
    LOOP(COMPUTED, 0, value)          \
    print_digest(#name, "computed");  \
  }
PORTABLE(X)
WIDE(X)
QUAD(X)
#undef X

int main(void) {
  fill(full, 53);
  fill(brief, 44);
  // The payload of a NaN, where no arithmetic touches it.
  full[0][0] = double_of(UINT64_C(0xfff8000000000001));
  for (int i = 0; i < COUNT; i++)
    integers[i] = (int64_t)(random_bits() << random_int(0, 1) * random_int(0, 63)) >>
                  random_int(0, 1) * random_int(0, 63);
#define X(name, value) check_##name();
  PORTABLE(X)
  WIDE(X)
  QUAD(X)
  return 0;
}
