// The description of a number format, shared by the pass, the runtime and the tools.
#ifndef FPN_FORMAT_H
#define FPN_FORMAT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// One word, so that a running program reads and changes its format with a single access.
typedef uint32_t fpn_format;

// Each rounding with the modifier that selects it.
#define FPN_IEEE_ROUNDINGS(X) \
  X(FPN_NEAREST, "ieee")      \
  X(FPN_TOWARD_ZERO, "rz")    \
  X(FPN_UPWARD, "ru")         \
  X(FPN_DOWNWARD, "rd")       \
  X(FPN_TIES_AWAY, "ra")      \
  X(FPN_TO_ODD, "ro")         \
  X(FPN_STOCHASTIC, "sr")

typedef enum {
  FPN_CUSTOM, // fp_custom: nearest, no subnormals, the range tested before rounding
#define X(rounding, modifier) rounding,
  FPN_IEEE_ROUNDINGS(X)
#undef X
      FPN_FLOAT_FLOAT,
  FPN_FLOAT_FLOAT_FAST,
} fpn_arithmetic;

// What the top binade of an :ieee format holds.
typedef enum {
  FPN_INFINITY_AND_NAN,
  FPN_NAN_ONLY,    // e4m3fn: numbers, but for one NaN
  FPN_NAN_AS_ZERO, // fnuz: numbers; NaN takes the place of -0, and the bias is one larger
  FPN_FINITE_ONLY, // FP6 and FP4: numbers, and every overflow saturates
} fpn_specials;

enum {
  FPN_MIN_EXPONENT = 2,
  FPN_MAX_EXPONENT = 11,
  FPN_MAX_MANTISSA = 52,
  FPN_DYNAMIC_SIZE = 0xff,

  FPN_MANTISSA_FIELD = 0xff,
  FPN_EXPONENT_FIELD = 0xff << 8,
  FPN_ARITHMETIC_FIELD = 0xf << 16,
  FPN_SPECIALS_FIELD = 3 << 20,
  FPN_SATURATING = 1 << 22,
};

#define FPN_FORMAT(exponent, mantissa, arithmetic, specials)                               \
  ((fpn_format)(mantissa) | (fpn_format)(exponent) << 8 | (fpn_format)(arithmetic) << 16 | \
   (fpn_format)(specials) << 20)
#define FPN_CUSTOM_FORMAT(exponent, mantissa) FPN_FORMAT(exponent, mantissa, FPN_CUSTOM, 0)
#define FPN_FP64 FPN_CUSTOM_FORMAT(FPN_MAX_EXPONENT, FPN_MAX_MANTISSA)
#define FPN_DYNAMIC FPN_CUSTOM_FORMAT(FPN_DYNAMIC_SIZE, FPN_DYNAMIC_SIZE)
// The sizes of a pair are those of the range and precision that it promises.
#define FPN_FLOAT_FLOAT_FORMAT FPN_FORMAT(11, 44, FPN_FLOAT_FLOAT, 0)
#define FPN_FLOAT_FLOAT_FAST_FORMAT FPN_FORMAT(8, 44, FPN_FLOAT_FLOAT_FAST, 0)

#define FPN_NAMED_FORMATS(X)                                    \
  X("fp64", FPN_FP64)                                           \
  X("fp32", FPN_CUSTOM_FORMAT(8, 23))                           \
  X("tf32", FPN_CUSTOM_FORMAT(8, 10))                           \
  X("fp16", FPN_CUSTOM_FORMAT(5, 10))                           \
  X("bf16", FPN_CUSTOM_FORMAT(8, 7))                            \
  X("e4m3fn", FPN_FORMAT(4, 3, FPN_NEAREST, FPN_NAN_ONLY))      \
  X("e4m3fnuz", FPN_FORMAT(4, 3, FPN_NEAREST, FPN_NAN_AS_ZERO)) \
  X("e5m2fnuz", FPN_FORMAT(5, 2, FPN_NEAREST, FPN_NAN_AS_ZERO)) \
  X("e3m2fn", FPN_FORMAT(3, 2, FPN_NEAREST, FPN_FINITE_ONLY))   \
  X("e2m3fn", FPN_FORMAT(2, 3, FPN_NEAREST, FPN_FINITE_ONLY))   \
  X("e2m1fn", FPN_FORMAT(2, 1, FPN_NEAREST, FPN_FINITE_ONLY))   \
  X("float-float", FPN_FLOAT_FLOAT_FORMAT)                      \
  X("float-float:fast", FPN_FLOAT_FLOAT_FAST_FORMAT)            \
  X("dynamic", FPN_DYNAMIC)

static inline int fpn_mantissa(fpn_format format) {
  return (int)(format & FPN_MANTISSA_FIELD);
}

static inline int fpn_exponent(fpn_format format) {
  return (int)(format & FPN_EXPONENT_FIELD) >> 8;
}

static inline fpn_arithmetic fpn_arithmetic_of(fpn_format format) {
  return (fpn_arithmetic)((format & FPN_ARITHMETIC_FIELD) >> 16);
}

static inline fpn_specials fpn_specials_of(fpn_format format) {
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): two bits, and four values
  return (fpn_specials)((format & FPN_SPECIALS_FIELD) >> 20);
}

static inline fpn_format fpn_with_arithmetic(fpn_format format, fpn_arithmetic arithmetic) {
  return (format & ~(fpn_format)FPN_ARITHMETIC_FIELD) | FPN_FORMAT(0, 0, arithmetic, 0);
}

static inline bool fpn_is_float_float(fpn_format format) {
  return fpn_arithmetic_of(format) >= FPN_FLOAT_FLOAT;
}

static inline bool fpn_is_ieee(fpn_format format) {
  return fpn_arithmetic_of(format) != FPN_CUSTOM && !fpn_is_float_float(format);
}

// The size fields that a run-time setting cannot change.
static inline fpn_format fpn_fixed_fields(fpn_format format) {
  return (fpn_exponent(format) == FPN_DYNAMIC_SIZE ? 0 : FPN_EXPONENT_FIELD) |
         (fpn_mantissa(format) == FPN_DYNAMIC_SIZE ? 0 : FPN_MANTISSA_FIELD);
}

static inline bool fpn_is_dynamic(fpn_format format) {
  return fpn_fixed_fields(format) != (FPN_EXPONENT_FIELD | FPN_MANTISSA_FIELD);
}

// The format in which code compiled as `compiled` computes under the run-time `setting`.
static inline fpn_format fpn_in_effect(fpn_format compiled, fpn_format setting) {
  const fpn_format fixed = fpn_fixed_fields(compiled);
  return fpn_is_dynamic(compiled) ? (compiled & fixed) | (setting & ~fixed) : compiled;
}

// NULL, or the reason why `format` cannot be a run-time setting.
static inline const char *fpn_refuse_at_run_time(fpn_format format) {
  return fpn_is_dynamic(format) || fpn_is_float_float(format)
             ? "this format can be chosen only at compile time, with -fpnarrow-format"
             : NULL;
}

// `format` with `bits` in one size field, or 0 if that is no valid size. The FP8, FP6 and FP4
// layouts exist at their own sizes only, so another size has IEEE's special values.
static inline fpn_format fpn_resized(fpn_format format, fpn_format field, int bits) {
  const bool exponent = field == FPN_EXPONENT_FIELD;
  if (bits < (exponent ? FPN_MIN_EXPONENT : 0) ||
      bits > (exponent ? FPN_MAX_EXPONENT : FPN_MAX_MANTISSA))
    return 0;
  const fpn_format resized = (format & ~field) | (FPN_CUSTOM_FORMAT(bits, bits) & field);
  return resized == format ? format : resized & ~(fpn_format)FPN_SPECIALS_FIELD;
}

// The binades of the smallest normal value and of the largest value.
static inline int fpn_lowest_binade(fpn_format format) {
  return 2 - (1 << (fpn_exponent(format) - 1)) - (fpn_specials_of(format) == FPN_NAN_AS_ZERO);
}

static inline int fpn_highest_binade(fpn_format format) {
  const int reserved = fpn_specials_of(format) == FPN_INFINITY_AND_NAN;
  return fpn_lowest_binade(format) + (1 << fpn_exponent(format)) - 2 - reserved;
}

// The binary64 bits of the smallest normal value and of the largest value.
static inline uint64_t fpn_smallest_normal_bits(fpn_format format) {
  return (uint64_t)(fpn_lowest_binade(format) + 1023) << 52;
}

static inline uint64_t fpn_largest_bits(fpn_format format) {
  const uint64_t steps_below = fpn_specials_of(format) == FPN_NAN_ONLY ? 2 : 1;
  return ((uint64_t)(fpn_highest_binade(format) + 1024) << 52) -
         (steps_below << (FPN_MAX_MANTISSA - fpn_mantissa(format)));
}

// Text that need not end in a zero.
typedef struct {
  const char *start, *end;
} fpn_text;

typedef enum { FPN_FUNCTION_RULE, FPN_FILE_RULE, FPN_TREE_RULE } fpn_rule_kind;

typedef struct {
  fpn_rule_kind kind;
  fpn_text pattern;
  fpn_format format;
} fpn_rule;

// A SPEC: a default format, then rules. `rules` points into the text, and is empty without any.
typedef struct {
  fpn_format format;
  const char *rules;
} fpn_spec;

// Checks the whole of `text`. Returns NULL, or the reason for refusing it.
const char *fpn_parse_spec(const char *text, fpn_spec *spec);

// Reads the next of a parsed spec's rules and advances `rules`. False after the last.
bool fpn_next_rule(const char **rules, fpn_rule *rule);

// For messages: the forms that fpn_parse_spec accepts.
#define FPN_VALID_FORMATS                                                                          \
  "valid formats are e<E>m<M> (E from 2 to 11, M from 0 to 52), fp64, fp32, tf32, fp16, bf16, "    \
  "e4m3fn, e4m3fnuz, e5m2fnuz, e3m2fn, e2m3fn and e2m1fn, each with optional :ieee, :sat and one " \
  "of :rz, :ru, :rd, :ra, :ro, :sr; at compile time also dynamic, e<E>mdyn, edynm<M>, "            \
  "float-float and float-float:fast; rules follow as ;FUNCTION=FORMAT, ;file:PATH=FORMAT or "      \
  ";tree:FUNCTION=FORMAT"

// The shortest usual spelling, which fpn_parse_spec reads back. Needs the C library.
typedef struct {
  char text[32];
} fpn_name;
fpn_name fpn_format_name(fpn_format format);

#endif
