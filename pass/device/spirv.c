// Brings the pass's code into the shapes that LLVM's SPIR-V back end takes.
#include "device/device.h"

#include "scopes/scopes.h"
#include "support/findings.h"
#include "support/patterns.h"

#include <string.h>

static bool is_struct(Value value) {
  return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMStructTypeKind;
}

// The runtime's structs are pairs.
static Value split_phi(Job *job, Value phi) {
  Builder builder = job->builder;
  Value members[2];
  for (unsigned member = 0; member < COUNT(members); member++) {
    LOCAL_MAP by_block = {0}; // the edges from one block must bring the same value
    LLVMPositionBuilderBefore(builder, phi);
    members[member] = LLVMBuildPhi(builder, LLVMStructGetTypeAtIndex(LLVMTypeOf(phi), member), "");
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
      Block from = LLVMGetIncomingBlock(phi, i);
      LLVMPositionBuilderBefore(builder, LLVMGetBasicBlockTerminator(from));
      if (!map_get(&by_block, from))
        map_put(&by_block, from, build_member(builder, LLVMGetIncomingValue(phi, i), member));
      add_incoming(members[member], map_get(&by_block, from), from);
    }
  }
  LLVMPositionBuilderBefore(builder, first_after_phis(LLVMGetInstructionParent(phi)));
  return build_struct(builder, members, COUNT(members));
}

static Value split_select(Job *job, Value select) {
  Value members[2];
  for (unsigned member = 0; member < COUNT(members); member++) {
    Value if_true = build_member(job->builder, LLVMGetOperand(select, 1), member);
    Value if_false = build_member(job->builder, LLVMGetOperand(select, 2), member);
    members[member] =
        LLVMBuildSelect(job->builder, LLVMGetOperand(select, 0), if_true, if_false, "");
  }
  return build_struct(job->builder, members, COUNT(members));
}

// A vector of conditions has no bits in SPIR-V.
static Value compare_mask(Job *job, Value comparison) {
  Value mask = LLVMGetOperand(comparison, 0), wanted = LLVMGetOperand(comparison, 1);
  if (opcode_of(mask) != LLVMBitCast || !LLVMIsAConstantInt(wanted) ||
      scalar_of(LLVMTypeOf(LLVMGetOperand(mask, 0))) != job->i1)
    return NULL;
  Value conditions = LLVMGetOperand(mask, 0), bits = const_int(job->i32, 0);
  for (unsigned lane = 0; lane < lanes_of(LLVMTypeOf(conditions)); lane++)
    bits = LLVMBuildOr(job->builder, bits,
                       LLVMBuildSelect(job->builder, build_lane(job->builder, conditions, lane),
                                       const_int(job->i32, 1U << lane), const_int(job->i32, 0), ""),
                       "");
  return LLVMBuildICmp(job->builder, LLVMGetICmpPredicate(comparison), bits,
                       const_int(job->i32, LLVMConstIntGetZExtValue(wanted)), "");
}

static Value reshaped(Job *job, Value instruction) {
  const bool is_pair =
      is_struct(instruction) && LLVMCountStructElementTypes(LLVMTypeOf(instruction)) == 2;
  switch (opcode_of(instruction)) {
  case LLVMPHI: return is_pair ? split_phi(job, instruction) : NULL;
  case LLVMSelect: return is_pair ? split_select(job, instruction) : NULL;
  case LLVMICmp: return compare_mask(job, instruction);
  case LLVMExtractValue:
    return LLVMGetNumIndices(instruction) == 1
               ? build_member(job->builder, LLVMGetOperand(instruction, 0),
                              *LLVMGetIndices(instruction))
               : NULL;
  default: return NULL;
  }
}

// The back end would end the runtime's few, rare loops with OpIAddCarry, which PoCL lacks.
static void leave_loops_alone(Job *job, Value function) {
  if (!starts_with(name_of(function), "__fpn_") ||
      host_nesting(job->host, first_after_variables(function)) == IN_LOOPLESS_FUNCTION)
    return;
  remove_attribute(function, LLVMAttributeFunctionIndex, "alwaysinline");
  add_attribute(function, "noinline", 0);
  add_attribute(function, "optnone", 0);
}

static void reshape_function(Job *job, Value function) {
  if (LLVMGetFunctionCallConv(function) != LLVMSPIRKERNELCallConv &&
      !LLVMGetIntrinsicID(function)) {
    LLVMSetFunctionCallConv(function, LLVMSPIRFUNCCallConv);
    FOR_EACH_USE (use, function)
      if (callee_of(LLVMGetUser(use)) == function)
        LLVMSetInstructionCallConv(LLVMGetUser(use), LLVMSPIRFUNCCallConv);
  }
  if (LLVMIsDeclaration(function))
    return;
  LOCAL_LIST instructions = {0};
  list_instructions(function, &instructions);
  FOR_EACH (Value, instruction, &instructions) {
    LLVMPositionBuilderBefore(job->builder, instruction);
    Value replacement = reshaped(job, instruction);
    if (replacement)
      replace_instruction(instruction, replacement);
  }
  host_run_passes(job->host, function, "dce");
  leave_loops_alone(job, function);
}

// A built-in's name spells its parameters, those that are pointers too.
static bool needs_double_type(Value instruction) {
  Value callee = callee_of(instruction);
  if (callee && LLVMIsDeclaration(callee) &&
      matches(name_of(callee), "_Z*AS[0-9]?(V)?(K)?(Dv+([0-9])_)d*"))
    return true;
  if (!touches_double(instruction))
    return false;
  if (callee)
    return LLVMIsDeclaration(callee) && matches(name_of(callee), "@(_Z*|llvm.*|printf)");
  return computes_on_doubles(instruction) || opcode_of(instruction) == LLVMAtomicRMW;
}

static bool can_do_without_doubles(Job *job) {
  bool can = true;
  FOR_EACH_FUNCTION (function, job->module)
    FOR_EACH_BLOCK (block, function)
      FOR_EACH_INSTRUCTION (instruction, block)
        if (needs_double_type(instruction)) {
          const char *what = callee_of(instruction)
                                 ? job_text(job, "'%s'", readable_name(job, callee_of(instruction)))
                                 : "an operation";
          report_escape(job, instruction,
                        job_text(job, "%s keeps the module's Float64 capability", what));
          can = false;
        }
  return can;
}

void finish_spirv(Job *job) {
  if (stays_untouched(job))
    return;
  // Without this, every kernel gets the execution mode ContractionOff.
  host_erase_named_metadata(job->module, "opencl.enable.FP_CONTRACT");
  FOR_EACH_FUNCTION (function, job->module)
    reshape_function(job, function);
  if (fpn_is_float_float(job->spec.format) && can_do_without_doubles(job))
    retype_doubles(job);
}
