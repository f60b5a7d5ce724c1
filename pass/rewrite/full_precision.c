// Calls that compute in binary64 whatever the format.
#include "rewrite/rewrite.h"

#include "support/build.h"
#include "support/findings.h"

static unsigned member_count(Type type) {
  if (LLVMGetTypeKind(type) == LLVMStructTypeKind)
    return LLVMCountStructElementTypes(type);
  return LLVMGetTypeKind(type) == LLVMArrayTypeKind ? LLVMGetArrayLength2(type) : 0;
}

// A complex number travels as a struct or array, of doubles or of their bits.
static Value round_members(Rewrite *rewrite, Value value, bool is_complex) {
  Job *job = rewrite->job;
  if (has_double_type(value))
    return mark(rewrite, MARKER_ROUND, value);
  Value rounded = value;
  for (unsigned i = 0; i < member_count(LLVMTypeOf(value)); i++) {
    Value member = LLVMBuildExtractValue(job->builder, value, i, "");
    Type type = LLVMTypeOf(member);
    if (is_complex && type == job->i64)
      member = LLVMBuildBitCast(job->builder, member, job->f64, "");
    if (has_double_type(member))
      rounded = LLVMBuildInsertValue(
          job->builder, rounded,
          LLVMBuildBitCast(job->builder, mark(rewrite, MARKER_ROUND, member), type, ""), i, "");
  }
  return rounded;
}

static void round_in_memory(Rewrite *rewrite, Type type, Value from, Value to) {
  Builder builder = rewrite->job->builder;
  Value value = LLVMBuildLoad2(builder, type, from, "");
  LLVMSetAlignment(value, 4);
  LLVMSetAlignment(LLVMBuildStore(builder, round_members(rewrite, value, false), to), 4);
}

static bool is_pointer(Value value) {
  return LLVMGetTypeKind(scalar_of(LLVMTypeOf(value))) == LLVMPointerTypeKind;
}

static Type complex_type(Job *job) {
  return LLVMArrayType2(job->f64, 2);
}

// The caller's own copy of an argument in memory must stay as it is.
static Value round_argument(Rewrite *rewrite, Value argument, bool is_complex) {
  Job *job = rewrite->job;
  if (!is_complex || !is_pointer(argument))
    return round_members(rewrite, argument, is_complex);
  Value copy = build_variable(job->builder, rewrite->function, complex_type(job));
  LLVMPositionBuilderBefore(job->builder, rewrite->instruction);
  round_in_memory(rewrite, complex_type(job), argument, copy);
  return LLVMBuildPointerCast(job->builder, copy, LLVMTypeOf(argument), "");
}

// The vector forms of sincos take a pointer to a vector, or a pointer for each lane.
static void round_stored_results(Rewrite *rewrite) {
  Value call = rewrite->instruction;
  Type type = LLVMTypeOf(LLVMGetOperand(call, 0));
  for (unsigned i = 1; i < LLVMGetNumArgOperands(call); i++) {
    Value pointers = LLVMGetOperand(call, i);
    const unsigned lanes = lanes_of(LLVMTypeOf(pointers));
    for (unsigned lane = 0; lane < (lanes ? lanes : 1); lane++) {
      Value address = build_lane(rewrite->job->builder, pointers, lane);
      if (!is_pointer(address))
        address = LLVMBuildIntToPtr(rewrite->job->builder, address, pointer_type(rewrite->job), "");
      round_in_memory(rewrite, lanes ? scalar_of(type) : type, address, address);
    }
  }
}

static bool is_sincos(const Callee *callee, Value call) {
  bool fits = (is_named(callee, "sincos") || is_named(callee, "sincospi")) &&
              has_double_type(LLVMGetOperand(call, 0));
  for (unsigned i = 1; fits && i < LLVMGetNumArgOperands(call); i++) {
    Value results = LLVMGetOperand(call, i);
    fits = is_pointer(results) || (lanes_of(LLVMTypeOf(results)) && !has_double_type(results));
  }
  return fits;
}

Value build_rounded_call(Rewrite *rewrite) {
  Job *job = rewrite->job;
  Value call = rewrite->instruction;
  const Callee *callee = identify_call(job, call);
  const unsigned hidden = callee->is_complex && returns_nothing(call);
  Value copy = LLVMInstructionClone(call);
  for (unsigned i = hidden; i < LLVMGetNumArgOperands(call); i++)
    LLVMSetOperand(copy, i, round_argument(rewrite, LLVMGetOperand(call, i), callee->is_complex));
  LLVMInsertIntoBuilder(job->builder, copy);
  LLVMSetTailCall(copy, false);
  if (hidden)
    round_in_memory(rewrite, complex_type(job), LLVMGetOperand(call, 0), LLVMGetOperand(call, 0));
  if (is_sincos(callee, call))
    round_stored_results(rewrite);
  return round_members(rewrite, copy, callee->is_complex);
}

// Whether all that the call computes from and gives is in sight.
static bool can_round(Job *job, Value call) {
  const Callee *callee = identify_call(job, call);
  if (opcode_of(call) != LLVMCall || has_scalable_type(call) || callee->kind == CALLEE_EXACT)
    return false;
  if (callee->is_complex || is_sincos(callee, call))
    return LLVMGetNumArgOperands(call) > 0;
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
    if (is_pointer(LLVMGetOperand(call, i)) && !is_named(callee, "lgamma_r"))
      return false;
  return holds_double(LLVMTypeOf(call));
}

void flag_full_precision(Rewrite *rewrite, const char *what) {
  Job *job = rewrite->job;
  Value instruction = rewrite->instruction;
  const fpn_format format = rewrite->format;
  if (format == FPN_FP64)
    return;
  rewrite->flagged++;
  if (job->math == MATH_ROUND && can_round(job, instruction)) {
    Value result = build_rounded_call(rewrite);
    replace_instruction(instruction, returns_nothing(instruction) ? NULL : result);
    return;
  }
  const char *consequence =
      fpn_is_float_float(format)
          ? "so it needs the target's own double arithmetic"
          : job_text(job, "so the result may be better than %s would give",
                     fpn_is_dynamic(format) ? "the chosen format" : job_format_name(job, format));
  report_escape(
      job, instruction,
      job_text(job, "%s computes at full precision, %s%s", what, consequence,
               job->math == MATH_ROUND ? "; -fpnarrow-math=round cannot reach its values" : ""));
}
