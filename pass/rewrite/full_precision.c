// Calls that compute in binary64 whatever the format.
#include "rewrite/rewrite.h"

#include "support/findings.h"

// A complex number travels as a struct or array of doubles.
static Value round_members(Rewrite *rewrite, Value value) {
  Builder builder = rewrite->job->builder;
  Type type = LLVMTypeOf(value);
  if (is_double(type))
    return mark(rewrite, MARKER_ROUND, value);
  unsigned count = 0;
  if (LLVMGetTypeKind(type) == LLVMStructTypeKind)
    count = LLVMCountStructElementTypes(type);
  if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
    count = LLVMGetArrayLength2(type);
  Value rounded = value;
  for (unsigned i = 0; i < count; i++) {
    Value member = LLVMBuildExtractValue(builder, value, i, "");
    if (has_double_type(member))
      rounded = LLVMBuildInsertValue(builder, rounded, mark(rewrite, MARKER_ROUND, member), i, "");
  }
  return rounded;
}

static void round_in_memory(Rewrite *rewrite, Value address) {
  Job *job = rewrite->job;
  Value value = LLVMBuildLoad2(job->builder, job->f64, address, "");
  LLVMBuildStore(job->builder, mark(rewrite, MARKER_ROUND, value), address);
}

// Returns false, with nothing changed, if it cannot tell where the results are.
static bool round_call(Rewrite *rewrite) {
  Job *job = rewrite->job;
  Value call = rewrite->instruction;
  const Callee *callee = identify_call(job, call);
  const bool returns_nothing = LLVMGetTypeKind(LLVMTypeOf(call)) == LLVMVoidTypeKind;
  const bool is_sincos = (is_named(callee, "sincos") || is_named(callee, "sincospi")) &&
                         LLVMGetNumArgOperands(call) == 3 &&
                         LLVMTypeOf(LLVMGetOperand(call, 0)) == job->f64;
  if (callee->kind != CALLEE_FULL_PRECISION || (returns_nothing && !is_sincos) ||
      !touches_double(call) || opcode_of(call) != LLVMCall)
    return false;
  Value copy = LLVMInstructionClone(call);
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
    LLVMSetOperand(copy, i, round_members(rewrite, LLVMGetOperand(call, i)));
  LLVMInsertIntoBuilder(job->builder, copy);
  LLVMSetTailCall(copy, false);
  for (unsigned i = 1; is_sincos && i <= 2; i++)
    round_in_memory(rewrite, LLVMGetOperand(call, i));
  replace_instruction(call, returns_nothing ? NULL : round_members(rewrite, copy));
  return true;
}

void flag_full_precision(Rewrite *rewrite, const char *what) {
  Job *job = rewrite->job;
  const fpn_format format = rewrite->format;
  if (format == FPN_FP64)
    return;
  rewrite->flagged++;
  if (job->math == MATH_ROUND && !fpn_is_float_float(format) && round_call(rewrite))
    return;
  const char *consequence =
      fpn_is_float_float(format)
          ? "so it needs the target's own double arithmetic"
          : job_text(job, "so the result may be better than %s would give",
                     fpn_is_dynamic(format) ? "the chosen format" : job_format_name(job, format));
  report_escape(job, rewrite->instruction,
                job_text(job, "%s computes at full precision, %s", what, consequence));
}
