// Under float-float, the math functions that the runtime has for pairs become markers too.
#include "rewrite/rewrite.h"

#include "pair/lower.h"

static Value apply(Rewrite *rewrite, unsigned kind, Value a, Value b) {
  return build_marker(rewrite->job, (Marker){.kind = kind, .format = rewrite->format},
                      (Value[]){a, b});
}

// C lets a program declare a function of the same name with other parameters.
static bool takes_doubles(Value call, unsigned count) {
  bool fits = LLVMGetNumArgOperands(call) >= count;
  for (unsigned i = 0; fits && i < count; i++)
    fits = LLVMTypeOf(LLVMGetOperand(call, i)) == LLVMTypeOf(call);
  return fits && has_double_type(call);
}

static bool rewrite_sincos(Rewrite *rewrite, const Callee *callee) {
  Builder builder = rewrite->job->builder;
  Value call = rewrite->instruction, x = LLVMGetOperand(call, 0);
  const unsigned arguments = LLVMGetNumArgOperands(call);
  if (!has_double_type(x) ||
      (!callee->is_intrinsic && (arguments < 2 || lanes_of(LLVMTypeOf(LLVMGetOperand(call, 1))))))
    return false;
  Value sine = apply(rewrite, MARKER_sin, x, NULL), cosine = apply(rewrite, MARKER_cos, x, NULL);
  if (callee->is_intrinsic) {
    replace_instruction(call, build_struct(builder, VALUES(sine, cosine)));
    return true;
  }
  // OpenCL's returns the sine, and C's stores it.
  LLVMBuildStore(builder, cosine, LLVMGetOperand(call, arguments - 1));
  if (arguments > 2)
    LLVMBuildStore(builder, sine, LLVMGetOperand(call, 1));
  replace_instruction(call, has_double_type(call) ? sine : NULL);
  return true;
}

static Value integer_power(Rewrite *rewrite) {
  Builder builder = rewrite->job->builder;
  Value x = LLVMGetOperand(rewrite->instruction, 0), n = LLVMGetOperand(rewrite->instruction, 1);
  n = LLVMBuildSIToFP(builder, build_splat(builder, n, lanes_of(LLVMTypeOf(x))), LLVMTypeOf(x), "");
  return apply(rewrite, MARKER_pow, x, n);
}

static Value pair_function(Rewrite *rewrite, const Callee *callee) {
  Value call = rewrite->instruction;
  if ((is_named(callee, "powi") || is_named(callee, "pown")) && takes_doubles(call, 1))
    return integer_power(rewrite);
  for (unsigned kind = MARKER_FROM_HALVES + 1; kind < MARKER_KIND_COUNT; kind++)
    if (is_named(callee, marker_kind_name(kind)) && takes_doubles(call, marker_operand_count(kind)))
      return apply(rewrite, kind, LLVMGetOperand(call, 0), LLVMGetOperand(call, 1));
  return NULL;
}

bool rewrite_for_pairs(Rewrite *rewrite) {
  const Callee *callee = identify_call(rewrite->job, rewrite->instruction);
  if (!fpn_is_float_float(rewrite->format) || callee->kind == CALLEE_ORDINARY)
    return false;
  if (is_named(callee, "sincos"))
    return rewrite_sincos(rewrite, callee);
  Value replacement = pair_function(rewrite, callee);
  if (replacement) {
    replace_instruction(rewrite->instruction, replacement);
    return true;
  }
  // An exact function that the last stage cannot lower still runs the library's double code.
  // The C library classifies by the bits, and a GPU's by an instruction on doubles.
  const bool needs_doubles =
      callee->kind == CALLEE_EXACT ||
      (callee->kind == CALLEE_COMPARING && is_library_code(callee_of(rewrite->instruction)));
  if (!needs_doubles || callee->is_intrinsic || has_exact_lowering(callee->name) ||
      is_named(callee, "nan"))
    return false;
  flag_full_precision(rewrite, job_text(rewrite->job, "'%s'", callee->name));
  return true;
}
