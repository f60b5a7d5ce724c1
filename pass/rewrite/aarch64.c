// The NEON intrinsics on doubles that clang does not write as generic IR.
#include "rewrite/simd.h"

#include "support/patterns.h"

static Value spell_out_sum(Rewrite *rewrite, int operation) {
  Value vector = simd_operand(rewrite, 0);
  Value even = even_lanes(rewrite->job, vector), odd = odd_lanes(rewrite->job, vector);
  return operate(rewrite, operation, even, odd, NULL);
}

static Value magnitude(Rewrite *rewrite, Value value) {
  return generic_intrinsic(rewrite, "llvm.fabs", VALUES(value));
}

static Value spell_out_distance(Rewrite *rewrite, int operation) {
  return magnitude(rewrite, operate(rewrite, operation, simd_operand(rewrite, 0),
                                    simd_operand(rewrite, 1), NULL));
}

// These instructions define zero times infinity, the one way for numbers to give them a NaN.
static Value where_undefined(Rewrite *rewrite, Value result, Value defined) {
  Builder builder = rewrite->job->builder;
  Value numbers =
      generic_compare(rewrite, LLVMRealORD, simd_operand(rewrite, 0), simd_operand(rewrite, 1));
  Value undefined =
      LLVMBuildAnd(builder, numbers, generic_compare(rewrite, LLVMRealUNO, result, result), "");
  return LLVMBuildSelect(builder, undefined, defined, result, "");
}

static Value spell_out_extended_product(Rewrite *rewrite, int size) {
  Job *job = rewrite->job;
  Value a = simd_operand(rewrite, 0), b = simd_operand(rewrite, 1);
  Type bits = shaped_like(job->i64, a);
  Value a_bits = LLVMBuildBitCast(job->builder, a, bits, "");
  Value signs = LLVMBuildXor(job->builder, a_bits, LLVMBuildBitCast(job->builder, b, bits, ""), "");
  Value defined =
      generic_intrinsic(rewrite, "llvm.copysign",
                        VALUES(const_real(LLVMTypeOf(a), size),
                               LLVMBuildBitCast(job->builder, signs, LLVMTypeOf(a), "")));
  return where_undefined(rewrite, operate(rewrite, FPN_MUL, a, b, NULL), defined);
}

// Newton's steps: 2 - ab for a reciprocal, and (3 - ab) / 2 for a reciprocal root.
static Value spell_out_newton_step(Rewrite *rewrite, int minuend) {
  Value a = simd_operand(rewrite, 0), start = const_real(LLVMTypeOf(a), minuend);
  Value step = operate(rewrite, FPN_FMA, LLVMBuildFNeg(rewrite->job->builder, a, ""),
                       simd_operand(rewrite, 1), start);
  step = where_undefined(rewrite, step, start);
  return minuend == 2 ? step
                      : operate(rewrite, FPN_MUL, step, const_real(LLVMTypeOf(a), 0.5), NULL);
}

static Value spell_out_complex_add(Rewrite *rewrite, int degrees) {
  Job *job = rewrite->job;
  Value b = simd_operand(rewrite, 1), real = even_lanes(job, b), imaginary = odd_lanes(job, b);
  return alternate(rewrite, simd_operand(rewrite, 0), interleave(job, imaginary, real),
                   degrees == 90);
}

// Adds to operand 0 one part of operand 1 times operand 2, turned by the angle.
static Value spell_out_complex_product(Rewrite *rewrite, int degrees) {
  Job *job = rewrite->job;
  Value b = simd_operand(rewrite, 2), real = even_lanes(job, b), imaginary = odd_lanes(job, b);
  for (int turned = 0; turned < degrees; turned += 90) {
    Value negated = LLVMBuildFNeg(job->builder, imaginary, "");
    imaginary = real;
    real = negated;
  }
  Value part = (degrees % 180 ? odd_lanes : even_lanes)(job, simd_operand(rewrite, 1));
  Value factor = interleave(job, part, part);
  return operate(rewrite, FPN_FMA, factor, interleave(job, real, imaginary),
                 simd_operand(rewrite, 0));
}

static Value spell_out_extreme(Rewrite *rewrite, int ignores_nan) {
  static const char *const names[2][2] = {{"llvm.minimum", "llvm.maximum"},
                                          {"llvm.minnum", "llvm.maxnum"}};
  Job *job = rewrite->job;
  const char *name = simd_name(rewrite);
  Value a = simd_operand(rewrite, 0), operands[] = {a, simd_operand(rewrite, 1)};
  const bool across = LLVMGetNumArgOperands(rewrite->instruction) == 1;
  Value b = operands[1];
  for (unsigned i = 0; i < 2 && (across || matches(name, "*.fm??*(nm)p.*")); i++)
    operands[i] = across ? build_lane(job->builder, a, i) : take_lanes(job, a, b, i, 2, 2);
  return generic_intrinsic(rewrite, names[ignores_nan][matches(name, "*.fmax*")], operands, 2);
}

static Value spell_out_absolute_compare(Rewrite *rewrite, int predicate) {
  Value a = magnitude(rewrite, simd_operand(rewrite, 0));
  Value b = magnitude(rewrite, simd_operand(rewrite, 1));
  return LLVMBuildSExt(rewrite->job->builder, generic_compare(rewrite, predicate, a, b),
                       LLVMTypeOf(rewrite->instruction), "");
}

static Value spell_out_convert(Rewrite *rewrite, int letter) {
  static const char *const roundings[] = {['a'] = "llvm.round",
                                          ['m'] = "llvm.floor",
                                          ['n'] = "llvm.roundeven",
                                          ['p'] = "llvm.ceil",
                                          ['z'] = "llvm.trunc"};
  Value whole = generic_intrinsic(rewrite, roundings[letter], VALUES(simd_operand(rewrite, 0)));
  const char *name =
      matches(simd_name(rewrite), "*.fcvt?s.*") ? "llvm.fptosi.sat" : "llvm.fptoui.sat";
  return walk_later(rewrite,
                    build_intrinsic(rewrite->job->builder, name,
                                    TYPES(LLVMTypeOf(rewrite->instruction), LLVMTypeOf(whole)),
                                    VALUES(whole)));
}

const SimdIntrinsic aarch64_intrinsics[] = {
    {"neon.faddp.*", SIMD_COMPUTES, spell_out_pairwise, FPN_ADD, 0},
    {"neon.faddv.*", SIMD_COMPUTES, spell_out_sum, FPN_ADD, 0},
    {"@(neon|sisd).fabd.*", SIMD_COMPUTES, spell_out_distance, FPN_SUB, 0},
    {"neon.fmulx.*", SIMD_COMPUTES, spell_out_extended_product, 2, 0},
    {"neon.frecps.*", SIMD_COMPUTES, spell_out_newton_step, 2, 0},
    {"neon.frsqrts.*", SIMD_COMPUTES, spell_out_newton_step, 3, 0},
    {"neon.vcadd.rot90.*", SIMD_COMPUTES, spell_out_complex_add, 90, 0},
    {"neon.vcadd.rot270.*", SIMD_COMPUTES, spell_out_complex_add, 270, 0},
    {"neon.vcmla.rot0.*", SIMD_COMPUTES, spell_out_complex_product, 0, 0},
    {"neon.vcmla.rot90.*", SIMD_COMPUTES, spell_out_complex_product, 90, 0},
    {"neon.vcmla.rot180.*", SIMD_COMPUTES, spell_out_complex_product, 180, 0},
    {"neon.vcmla.rot270.*", SIMD_COMPUTES, spell_out_complex_product, 270, 0},

    {"neon.fm@(in|ax)?([pv]).*", SIMD_EXACT, spell_out_extreme, false, 0},
    {"neon.fm@(in|ax)nm?([pv]).*", SIMD_EXACT, spell_out_extreme, true, 0},
    {"neon.facge.*", SIMD_EXACT, spell_out_absolute_compare, LLVMRealOGE, BOTH},
    {"neon.facgt.*", SIMD_EXACT, spell_out_absolute_compare, LLVMRealOGT, BOTH},
    {"neon.fcvta[su].*", SIMD_EXACT, spell_out_convert, 'a', FIRST},
    {"neon.fcvtm[su].*", SIMD_EXACT, spell_out_convert, 'm', FIRST},
    {"neon.fcvtn[su].*", SIMD_EXACT, spell_out_convert, 'n', FIRST},
    {"neon.fcvtp[su].*", SIMD_EXACT, spell_out_convert, 'p', FIRST},
    {"neon.fcvtz[su].*", SIMD_EXACT, spell_out_convert, 'z', FIRST},

    // Float-float has no generic form for these, and reports them.
    {"?(neon.|sisd.)@(fcvtxn|vcvtfp2fx|frint|fjcvtzs)*", SIMD_EXACT, NULL, 0, FIRST},
    {"neon.@(vcvtfx|frecpx|famin|famax|fp8.fscale)*", SIMD_EXACT, NULL, 0, 0},
    {0}};
