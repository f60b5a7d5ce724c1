// The x86 intrinsics on doubles that clang does not write as generic IR.
#include "rewrite/simd.h"

#include "support/patterns.h"

#include <math.h>

enum { CURRENT_ROUNDING = 4, NO_EXCEPTIONS = 8 };

static unsigned immediate(const Rewrite *rewrite, unsigned index) {
  return LLVMConstIntGetZExtValue(simd_operand(rewrite, index));
}

static unsigned last_immediate(const Rewrite *rewrite) {
  return immediate(rewrite, LLVMGetNumArgOperands(rewrite->instruction) - 1);
}

static bool is_scalar_form(const Rewrite *rewrite) {
  return matches(simd_name(rewrite), "*@(.sd|sd2)*");
}

// An operand's lanes that take part.
static Value active(Rewrite *rewrite, unsigned index) {
  Value operand = simd_operand(rewrite, index);
  return is_scalar_form(rewrite) ? build_lane(rewrite->job->builder, operand, 0) : operand;
}

// Takes the lanes that the mask leaves out from operand `others`. The mask is the next operand.
static Value masked(Rewrite *rewrite, Value result, unsigned others) {
  Job *job = rewrite->job;
  if (!matches(simd_name(rewrite), "*.mask.*"))
    return result;
  const unsigned lanes = lanes_of(LLVMTypeOf(result)), count = lanes ? lanes : 1;
  Value rest = simd_operand(rewrite, others);
  Value mask =
      LLVMBuildBitCast(job->builder, simd_operand(rewrite, others + 1), with_lanes(job->i1, 8), "");
  return LLVMBuildSelect(job->builder, take_lanes(job, mask, mask, 0, 1, count), result,
                         take_lanes(job, rest, rest, 0, 1, count), "");
}

// A scalar form takes its other lanes from the first operand.
static Value completed(Rewrite *rewrite, Value result) {
  return is_scalar_form(rewrite)
             ? build_with_lane(rewrite->job->builder, simd_operand(rewrite, 0), 0, result)
             : result;
}

static bool is_directed(unsigned rounding) {
  return rounding != CURRENT_ROUNDING && rounding != NO_EXCEPTIONS;
}

// The processor rounds in the direction asked for, between the format's roundings.
static Value with_direction(Rewrite *rewrite) {
  if (fpn_is_float_float(rewrite->format))
    return NULL;
  Value result = build_rounded_call(rewrite);
  return is_scalar_form(rewrite) ? build_lane(rewrite->job->builder, result, 0) : result;
}

static Value spell_out_operation(Rewrite *rewrite, int operation) {
  Value operands[FPN_MOST_OPERANDS] = {0};
  const unsigned first = operation == FPN_SQRT && is_scalar_form(rewrite);
  for (unsigned i = 0; i < marker_operand_count(operation); i++)
    operands[i] = active(rewrite, first + i);
  Value result = is_directed(last_immediate(rewrite))
                     ? with_direction(rewrite)
                     : operate(rewrite, operation, operands[0], operands[1], operands[2]);
  return result ? completed(rewrite, masked(rewrite, result, 2)) : NULL;
}

static Value spell_out_addsub(Rewrite *rewrite, int subtracts_first) {
  return alternate(rewrite, simd_operand(rewrite, 0), simd_operand(rewrite, 1), subtracts_first);
}

static Value spell_out_fmaddsub(Rewrite *rewrite, int has_rounding) {
  Job *job = rewrite->job;
  if (has_rounding && is_directed(last_immediate(rewrite)))
    return with_direction(rewrite);
  Value c = simd_operand(rewrite, 2);
  Value negated = LLVMBuildFNeg(job->builder, even_lanes(job, c), "");
  return operate(rewrite, FPN_FMA, simd_operand(rewrite, 0), simd_operand(rewrite, 1),
                 interleave(job, negated, odd_lanes(job, c)));
}

// Bits 4 and 5 choose the products, and bits 0 and 1 the lanes that get their sum.
static Value spell_out_dot_product(Rewrite *rewrite, int lanes) {
  Job *job = rewrite->job;
  const unsigned choice = last_immediate(rewrite);
  Value zero = const_real(job->f64, 0), terms[] = {zero, zero};
  for (int lane = 0; lane < lanes; lane++)
    if (choice >> (4 + lane) & 1)
      terms[lane] =
          operate(rewrite, FPN_MUL, build_lane(job->builder, simd_operand(rewrite, 0), lane),
                  build_lane(job->builder, simd_operand(rewrite, 1), lane), NULL);
  Value sum = operate(rewrite, FPN_ADD, terms[0], terms[1], NULL);
  return interleave(job, choice & 1 ? sum : zero, choice & 2 ? sum : zero);
}

// The second operand wins ties and NaNs.
static Value spell_out_extreme(Rewrite *rewrite, int predicate) {
  Value a = active(rewrite, 0), b = active(rewrite, 1);
  Value chosen =
      LLVMBuildSelect(rewrite->job->builder, generic_compare(rewrite, predicate, a, b), a, b, "");
  return completed(rewrite, masked(rewrite, chosen, 2));
}

static Value spell_out_compare(Rewrite *rewrite, int gives_mask) {
  // The predicates from 16 on differ only in the exceptions that they raise.
  static const LLVMRealPredicate predicates[] = {
      LLVMRealOEQ, LLVMRealOLT, LLVMRealOLE, LLVMRealUNO,
      LLVMRealUNE, LLVMRealUGE, LLVMRealUGT, LLVMRealORD,
      LLVMRealUEQ, LLVMRealULT, LLVMRealULE, LLVMRealPredicateFalse,
      LLVMRealONE, LLVMRealOGE, LLVMRealOGT, LLVMRealPredicateTrue};
  Job *job = rewrite->job;
  Value a = active(rewrite, 0), b = active(rewrite, 1);
  Value holds = generic_compare(rewrite, predicates[immediate(rewrite, 2) & 15], a, b);
  if (gives_mask)
    return LLVMBuildAnd(job->builder,
                        LLVMBuildZExt(job->builder, holds, LLVMTypeOf(rewrite->instruction), ""),
                        simd_operand(rewrite, 3), "");
  Value ones = LLVMBuildSExt(job->builder, holds, shaped_like(job->i64, a), "");
  return completed(rewrite, LLVMBuildBitCast(job->builder, ones, LLVMTypeOf(a), ""));
}

static Value spell_out_flag_compare(Rewrite *rewrite, int predicate) {
  Value a = active(rewrite, 0), b = active(rewrite, 1);
  return LLVMBuildZExt(rewrite->job->builder, generic_compare(rewrite, predicate, a, b),
                       rewrite->job->i32, "");
}

static Value round_to_integer(Rewrite *rewrite, Value value, unsigned rounding) {
  static const char *const names[] = {"llvm.roundeven", "llvm.floor", "llvm.ceil", "llvm.trunc"};
  return generic_intrinsic(rewrite, rounding & CURRENT_ROUNDING ? "llvm.rint" : names[rounding & 3],
                           VALUES(value));
}

// Bits 4 to 7 ask for fraction bits to be kept.
static Value spell_out_round(Rewrite *rewrite, int rounding_index) {
  const unsigned rounding = immediate(rewrite, rounding_index);
  if (rounding >> 4)
    return NULL;
  Value rounded = round_to_integer(rewrite, active(rewrite, is_scalar_form(rewrite)), rounding);
  return completed(rewrite, masked(rewrite, rounded, 2));
}

// What does not fit gives the lowest integer.
static Value convert_to_integer(Rewrite *rewrite, Value value, Type integer, unsigned rounding) {
  Job *job = rewrite->job;
  const unsigned bits = LLVMGetIntTypeWidth(integer);
  Value whole = round_to_integer(rewrite, value, rounding);
  Value fits =
      generic_compare(rewrite, LLVMRealOLT, generic_intrinsic(rewrite, "llvm.fabs", VALUES(whole)),
                      const_real(LLVMTypeOf(value), ldexp(1, (int)bits - 1)));
  return LLVMBuildSelect(job->builder, fits, generic_cast(rewrite, LLVMFPToSI, whole, integer),
                         const_int(shaped_like(integer, value), UINT64_C(1) << (bits - 1)), "");
}

static Value spell_out_convert(Rewrite *rewrite, int source) {
  enum { TOWARD_ZERO = 3 };
  Job *job = rewrite->job;
  Type type = LLVMTypeOf(rewrite->instruction), scalar = scalar_of(type);
  const unsigned rounding =
      matches(simd_name(rewrite), "*.512") ? last_immediate(rewrite) : CURRENT_ROUNDING;
  Value result = active(rewrite, source);
  if (LLVMGetTypeKind(scalar) == LLVMIntegerTypeKind)
    result = convert_to_integer(rewrite, result, scalar,
                                matches(simd_name(rewrite), "*.cvtt*") ? TOWARD_ZERO : rounding);
  else if (is_directed(rounding))
    return NULL;
  else
    result = generic_cast(rewrite, scalar == job->f64 ? LLVMFPExt : LLVMFPTrunc, result, scalar);
  result = masked(rewrite, result, 1);
  if (LLVMTypeOf(result) == type)
    return result;
  return is_scalar_form(rewrite)
             ? completed(rewrite, result)
             : take_lanes(job, result, LLVMConstNull(LLVMTypeOf(result)), 0, 1, lanes_of(type));
}

#define OPERATION(name, operation)                                                          \
  {"avx512.?(mask.)" name ".@(pd.512|sd|sd.round|f64)", SIMD_COMPUTES, spell_out_operation, \
   operation, 0}
#define FLAG_COMPARE(name, predicate) \
  {"sse2.?(u)comi" name ".sd", SIMD_EXACT, spell_out_flag_compare, predicate, BOTH | LOW_LANE_ONLY}

const SimdIntrinsic x86_intrinsics[] = {
    OPERATION("add", FPN_ADD),
    OPERATION("sub", FPN_SUB),
    OPERATION("mul", FPN_MUL),
    OPERATION("div", FPN_DIV),
    OPERATION("sqrt", FPN_SQRT),
    OPERATION("vfmadd", FPN_FMA),
    {"*.hadd.pd*", SIMD_COMPUTES, spell_out_pairwise, FPN_ADD, 0},
    {"*.hsub.pd*", SIMD_COMPUTES, spell_out_pairwise, FPN_SUB, 0},
    {"*.addsub.pd*", SIMD_COMPUTES, spell_out_addsub, true, 0},
    {"fma.vfmaddsub.pd*", SIMD_COMPUTES, spell_out_fmaddsub, false, 0},
    {"avx512.vfmaddsub.pd.512", SIMD_COMPUTES, spell_out_fmaddsub, true, 0},
    {"sse41.dppd", SIMD_COMPUTES, spell_out_dot_product, 2, 0},

    {"*.min.[ps]d*", SIMD_EXACT, spell_out_extreme, LLVMRealOLT, 0},
    {"*.max.[ps]d*", SIMD_EXACT, spell_out_extreme, LLVMRealOGT, 0},
    {"avx512.mask.cmp.pd.*", SIMD_EXACT, spell_out_compare, true, BOTH},
    {"avx512.mask.cmp.sd", SIMD_EXACT, spell_out_compare, true, BOTH | LOW_LANE_ONLY},
    {"*.cmp.pd*", SIMD_EXACT, spell_out_compare, false, BOTH},
    {"sse2.cmp.sd", SIMD_EXACT, spell_out_compare, false, BOTH | LOW_LANE_ONLY},
    FLAG_COMPARE("eq", LLVMRealOEQ),
    FLAG_COMPARE("neq", LLVMRealUNE),
    FLAG_COMPARE("lt", LLVMRealOLT),
    FLAG_COMPARE("le", LLVMRealOLE),
    FLAG_COMPARE("gt", LLVMRealOGT),
    FLAG_COMPARE("ge", LLVMRealOGE),
    {"*.@(round|rndscale).pd*", SIMD_EXACT, spell_out_round, 1, FIRST},
    {"sse41.round.sd", SIMD_EXACT, spell_out_round, 2, SECOND | LOW_LANE_ONLY},
    {"avx512.mask.rndscale.sd", SIMD_EXACT, spell_out_round, 4, SECOND | LOW_LANE_ONLY},
    {"@(sse2|avx|avx512.mask).cvt?(t)?(.)pd2?(.)@(dq|qq|ps)*", SIMD_EXACT, spell_out_convert, 0,
     FIRST},
    {"sse2.cvt?(t)sd2si*", SIMD_EXACT, spell_out_convert, 0, FIRST | LOW_LANE_ONLY},
    {"sse2.cvtsd2ss", SIMD_EXACT, spell_out_convert, 1, SECOND | LOW_LANE_ONLY},
    {"avx512.mask.cvtps2pd.512", SIMD_EXACT, spell_out_convert, 0, 0},

    // Float-float has no generic form for these, and reports them.
    {"avx512.vcomi.sd", SIMD_EXACT, NULL, 0, BOTH | LOW_LANE_ONLY},
    {"*cvtsd2s[sh].round", SIMD_EXACT, NULL, 0, SECOND | LOW_LANE_ONLY},
    {"*@(cvt?(t)sd2|fpclass.sd)*", SIMD_EXACT, NULL, 0, FIRST | LOW_LANE_ONLY},
    {"*@(cvt?(t)pd2|fpclass.pd)*", SIMD_EXACT, NULL, 0, FIRST},
    {"*@(2[ps]d|getexp|getmant|scalef|range|reduce|fixupimm|vminmax|vfrcz)*", SIMD_EXACT, NULL, 0,
     0},
    {0}};
