// Decides, for each instruction of a function, what becomes of it.
#include "rewrite/rewrite.h"

#include "expand/domain.h"
#include "format/math_functions.h"
#include "support/findings.h"

#include <string.h>

static bool dissects(const Callee *callee) {
#define X(name) #name,
  static const char *const names[] = {FPN_DISSECTING_FUNCTIONS(X) "frem"};
#undef X
  for (size_t i = 0; i < COUNT(names); i++)
    if (is_named(callee, names[i]))
      return true;
  return false;
}

static Value operate_on_operands(Rewrite *rewrite, fpn_operation operation) {
  Value operands[FPN_MOST_OPERANDS] = {0};
  for (unsigned i = 0; i < marker_operand_count(operation); i++)
    operands[i] = LLVMGetOperand(rewrite->instruction, i);
  return operate(rewrite, operation, operands[0], operands[1], operands[2]);
}

// A size that is fixed in the calling code needs no question to the runtime.
static Value answer_getter(Rewrite *rewrite, const char *name) {
  int size = FPN_DYNAMIC_SIZE;
  if (strcmp(name, "fpnarrow_get_exponent") == 0)
    size = fpn_exponent(rewrite->format);
  if (strcmp(name, "fpnarrow_get_mantissa") == 0)
    size = fpn_mantissa(rewrite->format);
  const bool known =
      size != FPN_DYNAMIC_SIZE && LLVMTypeOf(rewrite->instruction) == rewrite->job->i32;
  if (known)
    set_string_attribute(rewrite->function, OWN_COPY_ATTRIBUTE, "");
  return known ? const_int(rewrite->job->i32, size) : NULL;
}

static Value rewrite_or_flag(Rewrite *rewrite, const Callee *callee) {
  Value replacement = NULL;
  if (!rewrite_simd(rewrite, &replacement))
    flag_full_precision(rewrite, job_text(rewrite->job, "'%s'", callee->name));
  return replacement;
}

static Value rewrite_call(Rewrite *rewrite) {
  Job *job = rewrite->job;
  Value call = rewrite->instruction, target = LLVMGetCalledValue(call);
  const Callee *callee = identify_call(job, call);
  switch (callee->kind) {
  case CALLEE_OPERATION: {
    Value result = operate_on_operands(rewrite, callee->operation);
    if (callee->operation == FPN_SQRT && !callee->is_intrinsic && host_has_side_effects(call))
      keep_sqrt_errno(job, result);
    return result;
  }
  case CALLEE_COMPOUND: return spell_out_compound(rewrite, callee);
  case CALLEE_COMPARING: round_compared(rewrite); return NULL;
  case CALLEE_EXACT:
    if (dissects(callee))
      round_compared(rewrite);
    return NULL;
  case CALLEE_FULL_PRECISION: return rewrite_or_flag(rewrite, callee);
  case CALLEE_ORDINARY: break;
  }
  if (LLVMIsAInlineAsm(target))
    return rewrite_assembly(rewrite);
  if (!callee_of(call))
    return NULL;
  Value answer = answer_getter(rewrite, name_of(target));
  if (!answer && rewrite->format != FPN_FP64) {
    check_flushing(rewrite);
    check_library_call(rewrite);
  }
  return answer;
}

// Returns the replacement, if there is one.
static Value rewrite_instruction(Rewrite *rewrite) {
  switch (opcode_of(rewrite->instruction)) {
  case LLVMFAdd: return operate_on_operands(rewrite, FPN_ADD);
  case LLVMFSub: return operate_on_operands(rewrite, FPN_SUB);
  case LLVMFMul: return operate_on_operands(rewrite, FPN_MUL);
  case LLVMFDiv: return operate_on_operands(rewrite, FPN_DIV);
  case LLVMAtomicRMW: return spell_out_atomic(rewrite);
  case LLVMCall:
  case LLVMInvoke: return rewrite_call(rewrite);
  case LLVMFRem:
  case LLVMFCmp:
  case LLVMFPToSI:
  case LLVMFPToUI:
  case LLVMFPTrunc:
  case LLVMFPExt: round_compared(rewrite); return NULL;
  default: return NULL;
  }
}

// Their number of lanes is unknown, so no runtime routine can be copied to their width.
static bool computes_on_scalable_vectors(Job *job, Value instruction) {
  const LLVMOpcode opcode = opcode_of(instruction);
  const CalleeKind kind = identify_call(job, instruction)->kind;
  const bool computes = (kind != CALLEE_ORDINARY && kind != CALLEE_EXACT) ||
                        LLVMIsABinaryOperator(instruction) || opcode == LLVMFCmp ||
                        (LLVMIsACastInst(instruction) && opcode != LLVMBitCast);
  return computes && has_scalable_type(instruction);
}

static bool is_getter_call(Value instruction) {
  return callee_of(instruction) && starts_with(name_of(callee_of(instruction)), "fpnarrow_get_");
}

// Library math and the getters of fpnarrow.h throw nothing, whatever their declarations say.
static Value without_unwinding(Job *job, Value instruction) {
  const bool known =
      identify_call(job, instruction)->kind != CALLEE_ORDINARY || is_getter_call(instruction);
  return opcode_of(instruction) == LLVMInvoke && known ? host_invoke_to_call(instruction)
                                                       : instruction;
}

static void remark(const Rewrite *rewrite) {
  Job *job = rewrite->job;
  const char *counts = "";
  for (unsigned operation = 0; operation < FPN_OPERATION_COUNT; operation++)
    if (rewrite->operations[operation])
      counts = job_text(job, "%s%s%u %s", counts, *counts ? ", " : "",
                        rewrite->operations[operation], marker_kind_name(operation));
  if (*counts || rewrite->flagged)
    report_remark(job, rewrite->function,
                  job_text(job, "'%s' in %s: %s rewritten, %u left at full precision",
                           readable_name(job, rewrite->function),
                           job_format_name(job, rewrite->format), *counts ? counts : "nothing",
                           rewrite->flagged));
}

bool changes_nothing(const Job *job) {
  return job->spec.format == FPN_FP64 && !job->has_rules;
}

Value walk_later(Rewrite *rewrite, Value value) {
  if (LLVMIsAInstruction(value))
    list_add(&rewrite->instructions, value);
  return value;
}

bool rewrite_function(Job *job, Value function, fpn_format format) {
  Rewrite rewrite = {.job = job, .function = function, .format = format};
  const bool untouched = changes_nothing(job);
  if (!untouched)
    drop_assumptions(&rewrite);
  list_instructions(function, &rewrite.instructions);
  FOR_EACH (Value, instruction, &rewrite.instructions) {
    if (!is_getter_call(instruction) &&
        (untouched || !(is_call(instruction) || touches_double(instruction))))
      continue;
    rewrite.instruction = instruction = without_unwinding(job, instruction);
    LLVMPositionBuilderBefore(job->builder, instruction);
    if (touches_double(instruction) && computes_on_scalable_vectors(job, instruction)) {
      flag_full_precision(&rewrite, "an operation on scalable vectors");
      continue;
    }
    if (rewrite_for_cuda(&rewrite) || rewrite_for_opencl(&rewrite))
      continue;
    Value replacement = spell_out_power(&rewrite);
    if (!replacement && !rewrite_for_pairs(&rewrite))
      replacement = rewrite_instruction(&rewrite);
    if (replacement)
      replace_instruction(instruction, replacement);
  }
  list_free(&rewrite.instructions);
  remark(&rewrite);
  return rewrite.flagged;
}
