// What is exact in binary64, or a conversion: these work on the bits, or on a settled pair.
#include "pair/lower.h"

#include "device/device.h"
#include "reduce/rounding.h"
#include "support/callees.h"

#include <string.h>

typedef struct {
  Pairs *pairs;
  Job *job;
  Builder builder;
  Value instruction;
  const char *routine; // from the table below
} Exact;

const char *operation_name(Job *job, Value instruction) {
  switch (opcode_of(instruction)) {
  case LLVMFNeg: return "fneg";
  case LLVMFRem: return "frem";
  case LLVMFCmp: return "fcmp";
  case LLVMFPToSI: return "fptosi";
  case LLVMFPToUI: return "fptoui";
  case LLVMSIToFP: return "sitofp";
  case LLVMUIToFP: return "uitofp";
  case LLVMFPTrunc: return "fptrunc";
  case LLVMFPExt: return "fpext";
  default: return identify_call(job, instruction)->name;
  }
}

static Value operand(const Exact *exact, unsigned index) {
  return LLVMGetOperand(exact->instruction, index);
}

static Value operand_bits(const Exact *exact, unsigned index) {
  return bits_for(exact->pairs, operand(exact, index), exact->instruction);
}

static Value on_bits(const Exact *exact, const char *routine, Value *arguments, unsigned count) {
  return call_routine(exact->job, exact->pairs->format, job_text(exact->job, "bits_%s", routine), 0,
                      arguments, count);
}

static Value as_double(const Exact *exact, Value bits) {
  return LLVMBuildBitCast(exact->builder, bits, shaped_like(exact->job->f64, bits), "");
}

static Value masked(const Exact *exact, Value bits, uint64_t mask) {
  return LLVMBuildAnd(exact->builder, bits, const_int(LLVMTypeOf(bits), mask), "");
}

static Value lower_unary(Exact *exact) {
  return as_double(exact, on_bits(exact, exact->routine, VALUES(operand_bits(exact, 0))));
}

static Value lower_binary(Exact *exact) {
  Value a = operand_bits(exact, 0), b = operand_bits(exact, 1);
  return as_double(exact, on_bits(exact, exact->routine, VALUES(a, b)));
}

static Value lower_identity(Exact *exact) {
  return as_double(exact, operand_bits(exact, 0));
}

static Value lower_negation(Exact *exact) {
  Value bits = operand_bits(exact, 0);
  bits = LLVMBuildXor(exact->builder, bits, const_int(LLVMTypeOf(bits), SIGN_BIT), "");
  return build_from_bits(exact->job, bits, exact->job->f64);
}

static Value lower_magnitude(Exact *exact) {
  return build_from_bits(exact->job, masked(exact, operand_bits(exact, 0), ~SIGN_BIT),
                         exact->job->f64);
}

static Value lower_copysign(Exact *exact) {
  Value magnitude = masked(exact, operand_bits(exact, 0), ~SIGN_BIT);
  Value sign = masked(exact, operand_bits(exact, 1), SIGN_BIT);
  return build_from_bits(exact->job, LLVMBuildOr(exact->builder, magnitude, sign, ""),
                         exact->job->f64);
}

static unsigned width_of(Type type) {
  return LLVMGetIntTypeWidth(scalar_of(type));
}

static Value clamped(const Exact *exact, Value value, unsigned width, bool has_sign) {
  Type type = LLVMTypeOf(value);
  if (width >= width_of(type))
    return value;
  Value largest = const_int(type, (UINT64_C(1) << (width - has_sign)) - 1);
  value = build_simple_intrinsic(exact->builder, has_sign ? "llvm.smin" : "llvm.umin",
                                 VALUES(value, largest));
  return has_sign ? build_simple_intrinsic(exact->builder, "llvm.smax",
                                           VALUES(value, LLVMConstNot(largest)))
                  : value;
}

static Value lower_ldexp(Exact *exact) {
  Value bits = operand_bits(exact, 0), exponent = clamped(exact, operand(exact, 1), 32, true);
  exponent =
      LLVMBuildIntCast2(exact->builder, exponent, shaped_like(exact->job->i32, bits), true, "");
  return as_double(exact, on_bits(exact, "ldexp", VALUES(bits, exponent)));
}

// An intrinsic returns both results. The C function stores the second.
static Value with_second_result(const Exact *exact, Value first, Value second) {
  Type type = LLVMTypeOf(exact->instruction);
  if (is_double(type)) {
    LLVMBuildStore(exact->builder, second, operand(exact, 1));
    return first;
  }
  if (!has_double_type(second))
    second = LLVMBuildIntCast2(exact->builder, second, LLVMStructGetTypeAtIndex(type, 1), true, "");
  return build_struct(exact->builder, VALUES(first, second));
}

static Value lower_frexp(Exact *exact) {
  Value bits = operand_bits(exact, 0);
  Value fraction = as_double(exact, on_bits(exact, "frexp_fraction", VALUES(bits)));
  return with_second_result(exact, fraction, on_bits(exact, "frexp_exponent", VALUES(bits)));
}

static Value lower_modf(Exact *exact) {
  Value bits = operand_bits(exact, 0), whole = on_bits(exact, "trunc", VALUES(bits));
  Type type = LLVMTypeOf(bits);
  Value fraction = on_bits(exact, "fmod", VALUES(bits, const_int(type, UINT64_C(0x3ff) << 52)));
  Value infinite = LLVMBuildICmp(exact->builder, LLVMIntEQ, masked(exact, bits, ~SIGN_BIT),
                                 const_int(type, INFINITY_BITS), "");
  fraction = LLVMBuildSelect(exact->builder, infinite, masked(exact, bits, SIGN_BIT), fraction, "");
  return with_second_result(exact, as_double(exact, fraction), as_double(exact, whole));
}

// For a result that is undefined where it does not fit.
static Value truncated(const Exact *exact, Value bits, const char *routine, bool has_sign) {
  Type type = LLVMTypeOf(exact->instruction);
  return LLVMBuildIntCast2(exact->builder,
                           on_bits(exact, width_of(type) <= 32 ? "to_word" : routine, &bits, 1),
                           type, has_sign, "");
}

static Value lower_round_to_integer(Exact *exact) {
  Value rounded = on_bits(exact, exact->routine, VALUES(operand_bits(exact, 0)));
  return truncated(exact, rounded, "to_i64", true);
}

static Value negated_if(const Exact *exact, Value value, Value signed_value) {
  Value negative = LLVMBuildICmp(exact->builder, LLVMIntSLT, signed_value,
                                 LLVMConstNull(LLVMTypeOf(signed_value)), "");
  return LLVMBuildSelect(exact->builder, negative, LLVMBuildNeg(exact->builder, value, ""), value,
                         "");
}

static Value is_above(const Exact *exact, Value integer, uint64_t limit) {
  return LLVMBuildICmp(exact->builder, LLVMIntSGT, integer, const_int(LLVMTypeOf(integer), limit),
                       "");
}

// It always saturates.
static Value to_wide_integer(const Exact *exact, Value bits, bool has_sign) {
  Builder builder = exact->builder;
  Type type = LLVMTypeOf(exact->instruction);
  bits = on_bits(exact, "trunc", VALUES(bits));
  Value significand = LLVMBuildZExt(builder, on_bits(exact, "significand", VALUES(bits)), type, "");
  Value exponent = LLVMBuildSExt(builder, on_bits(exact, "exponent", VALUES(bits)), type, "");
  Value zero = LLVMConstNull(type);
  Value left = build_simple_intrinsic(builder, "llvm.smax", VALUES(exponent, zero));
  Value right = masked(exact, LLVMBuildSub(builder, left, exponent, ""), 63);
  Value result = LLVMBuildLShr(builder, LLVMBuildShl(builder, significand, left, ""), right, "");

  // An infinity has the exponent of 2^1024.
  const unsigned digits = width_of(type) - has_sign < 1024 ? width_of(type) - has_sign : 1024;
  Value overflows =
      is_above(exact, LLVMBuildAdd(builder, exponent, const_int(type, 64), ""), digits);
  Value largest = LLVMBuildLShr(builder, LLVMConstAllOnes(type), const_int(type, has_sign), "");
  Value negative = LLVMBuildICmp(builder, LLVMIntSLT, bits, LLVMConstNull(LLVMTypeOf(bits)), "");
  Value limit = LLVMBuildSelect(builder, negative, LLVMConstNot(largest), largest, "");
  result = has_sign ? negated_if(exact, result, bits)
                    : LLVMBuildSelect(builder, negative, zero, result, "");
  result = LLVMBuildSelect(builder, overflows, limit, result, "");
  return LLVMBuildSelect(builder, is_above(exact, masked(exact, bits, ~SIGN_BIT), INFINITY_BITS),
                         zero, result, "");
}

// The routines for 64 bits saturate, so they serve the .sat intrinsics too.
static Value lower_to_integer(Exact *exact) {
  Type type = LLVMTypeOf(exact->instruction);
  const bool has_sign = strcmp(exact->routine, "to_i64") == 0;
  Value bits = operand_bits(exact, 0);
  if (width_of(type) > 64)
    return to_wide_integer(exact, bits, has_sign);
  if (!is_call(exact->instruction) || identify_call(exact->job, exact->instruction)->is_constrained)
    return truncated(exact, bits, exact->routine, has_sign);
  Value result = clamped(exact, on_bits(exact, exact->routine, &bits, 1), width_of(type), has_sign);
  return LLVMBuildIntCast2(exact->builder, result, type, has_sign, "");
}

// The top 64 bits, with the last of them set if any below is.
static Value from_wide_integer(const Exact *exact, Value integer, bool has_sign) {
  Job *job = exact->job;
  Builder builder = exact->builder;
  Type type = LLVMTypeOf(integer), word = shaped_like(job->i64, integer);
  Value magnitude = has_sign ? negated_if(exact, integer, integer) : integer;
  Value zeros =
      build_simple_intrinsic(builder, "llvm.ctlz", VALUES(magnitude, const_int(job->i1, 0)));
  Value shift = build_simple_intrinsic(builder, "llvm.usub.sat",
                                       VALUES(const_int(type, width_of(type) - 64), zeros));
  Value top = LLVMBuildLShr(builder, magnitude, shift, "");
  Value sticky =
      LLVMBuildICmp(builder, LLVMIntNE, LLVMBuildShl(builder, top, shift, ""), magnitude, "");
  top = LLVMBuildOr(builder, LLVMBuildTrunc(builder, top, word, ""),
                    LLVMBuildZExt(builder, sticky, word, ""), "");
  Value bits =
      on_bits(exact, "from_scaled",
              VALUES(top, LLVMBuildTrunc(builder, shift, shaped_like(job->i32, integer), "")));
  Value high = LLVMBuildTrunc(
      builder, LLVMBuildLShr(builder, integer, const_int(type, width_of(type) - 64), ""), word, "");
  return LLVMBuildOr(builder, bits, masked(exact, high, has_sign ? SIGN_BIT : 0), "");
}

static Value lower_from_integer(Exact *exact) {
  const bool has_sign = strcmp(exact->routine, "from_i64") == 0;
  Value integer = operand(exact, 0);
  if (width_of(LLVMTypeOf(integer)) > 64)
    return as_double(exact, from_wide_integer(exact, integer, has_sign));
  integer = LLVMBuildIntCast2(exact->builder, integer, shaped_like(exact->job->i64, integer),
                              has_sign, "");
  return as_double(exact, on_bits(exact, exact->routine, VALUES(integer)));
}

static bool is_quad(Value value) {
  return LLVMGetTypeKind(scalar_of(LLVMTypeOf(value))) == LLVMFP128TypeKind;
}

static Type quad_bits(const Exact *exact) {
  return shaped_like(LLVMInt128TypeInContext(exact->job->context), exact->instruction);
}

// A conversion to or from x87's long double is that unit's business, and stays.
static Value lower_widening(Exact *exact) {
  if (!is_quad(exact->instruction))
    return NULL;
  Builder builder = exact->builder;
  Type type = quad_bits(exact);
  Value bits = operand_bits(exact, 0);
  Value high = LLVMBuildZExt(builder, on_bits(exact, "to_quad_high", &bits, 1), type, "");
  Value low = LLVMBuildZExt(builder, on_bits(exact, "to_quad_low", &bits, 1), type, "");
  bits = LLVMBuildOr(builder, LLVMBuildShl(builder, high, const_int(type, 64), ""), low, "");
  return LLVMBuildBitCast(builder, bits, LLVMTypeOf(exact->instruction), "");
}

static Value from_quad(const Exact *exact) {
  Builder builder = exact->builder;
  Type type = quad_bits(exact), word = shaped_like(exact->job->i64, exact->instruction);
  Value bits = LLVMBuildBitCast(builder, operand(exact, 0), type, "");
  Value high =
      LLVMBuildTrunc(builder, LLVMBuildLShr(builder, bits, const_int(type, 64), ""), word, "");
  Value low = LLVMBuildTrunc(builder, bits, word, "");
  return as_double(exact, on_bits(exact, "from_quad", VALUES(high, low)));
}

static Value lower_narrowing(Exact *exact) {
  Pairs *pairs = exact->pairs;
  Type type = LLVMTypeOf(exact->instruction);
  if (is_double(type))
    return is_quad(operand(exact, 0)) ? from_quad(exact) : NULL;
  if (scalar_of(type) != exact->job->f32)
    return LLVMBuildFPTrunc(
        exact->builder, on_bits(exact, "to_float_odd", VALUES(operand_bits(exact, 0))), type, "");
  if (!map_get(&pairs->computed, operand(exact, 0)))
    return on_bits(exact, "to_float", VALUES(operand_bits(exact, 0)));
  Form pair = pair_for(pairs, operand(exact, 0), exact->instruction);
  pair = form_of_result(exact->job,
                        call_routine(exact->job, pairs->format, "settle", 0, pair.parts, 2));
  return call_routine(exact->job, pairs->format, "to_float", 0, pair.parts, 2);
}

static Value lower_compare(Exact *exact) {
  return lower_comparison(exact->pairs, exact->instruction);
}

static Value lower_classify(Exact *exact) {
  return lower_class_test(exact->pairs, exact->instruction);
}

typedef struct {
  const char *name;
  Value (*lower)(Exact *exact);
  const char *routine;
} Lowering;

static const Lowering lowerings[] = {
    {"fcmp", lower_compare, NULL},
    {"fcmps", lower_compare, NULL},
    {"is.fpclass", lower_classify, NULL},
    {"fneg", lower_negation, NULL},
    {"fabs", lower_magnitude, NULL},
    {"copysign", lower_copysign, NULL},
    {"canonicalize", lower_identity, NULL},
    {"fmin", lower_binary, "min"},
    {"minnum", lower_binary, "min"},
    {"minimumnum", lower_binary, "min"},
    {"fminimum_num", lower_binary, "min"},
    {"fmax", lower_binary, "max"},
    {"maxnum", lower_binary, "max"},
    {"maximumnum", lower_binary, "max"},
    {"fmaximum_num", lower_binary, "max"},
    {"minimum", lower_binary, "minimum"},
    {"fminimum", lower_binary, "minimum"},
    {"maximum", lower_binary, "maximum"},
    {"fmaximum", lower_binary, "maximum"},
    {"fmod", lower_binary, "fmod"},
    {"frem", lower_binary, "fmod"},
    {"floor", lower_unary, "floor"},
    {"ceil", lower_unary, "ceil"},
    {"trunc", lower_unary, "trunc"},
    {"round", lower_unary, "round"},
    {"roundeven", lower_unary, "roundeven"},
    {"rint", lower_unary, "roundeven"},
    {"nearbyint", lower_unary, "roundeven"},
    {"lround", lower_round_to_integer, "round"},
    {"llround", lower_round_to_integer, "round"},
    {"lrint", lower_round_to_integer, "roundeven"},
    {"llrint", lower_round_to_integer, "roundeven"},
    {"ldexp", lower_ldexp, NULL},
    {"scalbn", lower_ldexp, NULL},
    {"scalbln", lower_ldexp, NULL},
    {"frexp", lower_frexp, NULL},
    {"modf", lower_modf, NULL},
    {"fptosi", lower_to_integer, "to_i64"},
    {"fptoui", lower_to_integer, "to_u64"},
    {"sitofp", lower_from_integer, "from_i64"},
    {"uitofp", lower_from_integer, "from_u64"},
    {"fptrunc", lower_narrowing, NULL},
    {"fpext", lower_widening, NULL},
};

static const Lowering *find_lowering(const char *name) {
  for (size_t i = 0; *name && i < COUNT(lowerings); i++)
    if (strcmp(name, lowerings[i].name) == 0)
      return &lowerings[i];
  return NULL;
}

bool has_exact_lowering(const char *name) {
  return find_lowering(name);
}

Value lower_exact(Pairs *pairs, Value instruction) {
  Job *job = pairs->job;
  const Lowering *lowering = find_lowering(operation_name(job, instruction));
  if (!lowering || opcode_of(instruction) == LLVMInvoke)
    return NULL;
  LLVMPositionBuilderBefore(job->builder, instruction);
  return lowering->lower(&(Exact){pairs, job, job->builder, instruction, lowering->routine});
}
