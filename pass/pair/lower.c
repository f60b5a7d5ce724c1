#include "pair/lower.h"

#include "support/findings.h"

static bool is_computed(const Pairs *pairs, Value value) {
  return map_get(&pairs->computed, value);
}

// Otherwise a value that leaves a loop would be packed in every iteration.
static void split_packing_edges(Pairs *pairs) {
  LOCAL_LIST instructions = {0};
  list_instructions(pairs->function, &instructions);
  FOR_EACH (Value, phi, &instructions) {
    if (opcode_of(phi) != LLVMPHI || is_computed(pairs, phi) || !map_get(&pairs->observed, phi))
      continue;
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++)
      if (is_computed(pairs, LLVMGetIncomingValue(phi, i)))
        host_split_edge(LLVMGetIncomingBlock(phi, i), LLVMGetInstructionParent(phi));
  }
}

static Value packed(Pairs *pairs, Value value, Value user) {
  return LLVMBuildBitCast(pairs->job->builder, bits_for(pairs, value, user), LLVMTypeOf(value), "");
}

static void pack_operands(Pairs *pairs, Value user) {
  LOCAL_MAP by_block = {0}; // a switch's edges from one block must bring the same value
  for (int i = 0; i < LLVMGetNumOperands(user); i++) {
    Value value = LLVMGetOperand(user, i);
    if (!is_computed(pairs, value))
      continue;
    Value place = user;
    if (opcode_of(user) == LLVMPHI)
      place = LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(user, i));
    if (!map_get2(&by_block, place, value))
      map_put2(&by_block, place, value, packed(pairs, value, place));
    // The forms of copies are still to be made from the operands as they are.
    list_add(&pairs->packed_uses, user);
    list_add(&pairs->packed_uses, const_int(pairs->job->i32, i));
    list_add(&pairs->packed_uses, map_get2(&by_block, place, value));
  }
}

static Value join_halves(Pairs *pairs, Value marker) {
  Job *job = pairs->job;
  const Form pair = pair_for(pairs, LLVMGetOperand(marker, 0), marker);
  Value both = LLVMGetPoison(LLVMVectorType(job->f32, COUNT(pair.parts)));
  for (unsigned i = 0; i < COUNT(pair.parts); i++)
    both = build_with_lane(job->builder, both, i, pair.parts[i]);
  return LLVMBuildBitCast(job->builder, both, job->f64, "");
}

// Returns the replacement of an instruction that is not computed, if it needs one.
static Value lower_instruction(Pairs *pairs, Value instruction) {
  if (makes_pair(pairs, instruction))
    forms_define(&pairs->forms, pairs->domain, instruction, build_pair(pairs, instruction));
  if (is_computed(pairs, instruction))
    return NULL;
  if (pair_marker(pairs, instruction))
    return join_halves(pairs, instruction);
  return has_scalable_type(instruction) ? NULL : lower_exact(pairs, instruction);
}

static void lower_instructions(Pairs *pairs, List *instructions) {
  LOCAL_MAP replacements = {0};
  FOR_EACH (Value, instruction, instructions)
    map_put(&replacements, instruction, lower_instruction(pairs, instruction));
  FOR_EACH (Value, user, instructions)
    if (!is_computed(pairs, user) && !map_get(&replacements, user))
      pack_operands(pairs, user);
  forms_finish(&pairs->forms);

  for (Value bits; (bits = list_pop(&pairs->packed_uses));) {
    const unsigned index = LLVMConstIntGetZExtValue(list_pop(&pairs->packed_uses));
    LLVMSetOperand(list_pop(&pairs->packed_uses), index, bits);
  }
  LOCAL_LIST replaced = {0};
  FOR_EACH (Value, instruction, instructions) {
    Value replacement = is_computed(pairs, instruction) ? LLVMGetPoison(LLVMTypeOf(instruction))
                                                        : map_get(&replacements, instruction);
    if (replacement) {
      LLVMReplaceAllUsesWith(instruction, replacement);
      list_add(&replaced, instruction);
    }
  }
  FOR_EACH (Value, instruction, &replaced)
    LLVMInstructionEraseFromParent(instruction);
}

static void list_double_instructions(Value function, List *instructions) {
  LOCAL_LIST blocks = {0};
  list_blocks_in_order(function, &blocks);
  FOR_EACH (Block, block, &blocks)
    FOR_EACH_INSTRUCTION (instruction, block)
      if (touches_double(instruction))
        list_add(instructions, instruction);
}

// x87 rounds twice, which spoils the error terms, and changes the NaNs that boxes are made of.
static void refuse_x87(Job *job) {
  const char *text = "float-float cannot run on 32-bit x86, whose floats pass through the x87 unit";
  if (job->target.returns_in_x87 && set_add(&job->reported, job_key(job, text)))
    report_error(job, NULL, text);
}

void lower_pairs(Job *job, Value function, fpn_format format) {
  refuse_x87(job);
  Pairs pairs = {.job = job,
                 .function = function,
                 .format = format,
                 .forms = {.job = job,
                           .part_count = 2,
                           .part_type = job->f32,
                           .convert = unpack,
                           .change_sign = change_pair_sign,
                           .symmetric = true}};
  pairs.domain = forms_domain(&pairs.forms, format, NULL);
  prepare_for_pairs(&pairs);
  // Gives a value a name of its own after its loop, where it can be settled once.
  host_run_passes(job->host, function, "lcssa");
  analyse_pairs(&pairs);
  split_packing_edges(&pairs);
  host_forget_analyses(job->host, function);
  LOCAL_LIST instructions = {0};
  list_double_instructions(function, &instructions);
  lower_instructions(&pairs, &instructions);
  list_free(&pairs.packed_uses);
  map_free(&pairs.computed);
  map_free(&pairs.observed);
  map_free(&pairs.never_negative);
}
