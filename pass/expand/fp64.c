#include "expand/fp64.h"

#include "expand/steps.h"
#include "expand/strict.h"

// A loop that is mostly branches or other work is cheaper to leave to its regions.
enum { MOST_INSTRUCTIONS_PER_STEP = 12, FEWEST_STEPS_PER_BLOCK = 8 };

typedef struct {
  Block preheader;
  List blocks, steps;
} Loop;

typedef struct {
  Job *job;
  Map taken; // the blocks of the loops
  List loops;
} Search;

Value build_is_fp64(Job *job, Value call) {
  return LLVMBuildICmp(job->builder, LLVMIntEQ, word_of_step(call), const_int(job->i32, FPN_FP64),
                       "");
}

static bool has_one_outer_word(Loop *loop) {
  Value word = word_of_step(loop->steps.items[0]);
  FOR_EACH (Value, call, &loop->steps)
    if (word_of_step(call) != word)
      return false;
  FOR_EACH (Block, block, &loop->blocks)
    if (opcode_of(word) && LLVMGetInstructionParent(word) == block)
      return false;
  return true;
}

static void consider(Block preheader, Block *blocks, size_t count, void *context) {
  Search *search = context;
  if (map_get(&search->taken, blocks[0]))
    return;
  Loop loop = {.preheader = preheader};
  size_t instructions = 0;
  for (size_t i = 0; i < count; i++) {
    list_add(&loop.blocks, blocks[i]);
    FOR_EACH_INSTRUCTION (instruction, blocks[i]) {
      const Step *step = step_of(search->job, instruction);
      instructions++;
      if (step && step->build_in_fp64)
        list_add(&loop.steps, instruction);
    }
  }
  const size_t steps = loop.steps.count;
  if (!steps || instructions > steps * MOST_INSTRUCTIONS_PER_STEP ||
      steps < count * FEWEST_STEPS_PER_BLOCK || !has_one_outer_word(&loop)) {
    list_free(&loop.blocks);
    list_free(&loop.steps);
    return;
  }
  FOR_EACH (Block, block, &loop.blocks)
    set_add(&search->taken, block);
  list_add(&search->loops, job_copy(search->job, &loop, sizeof loop));
}

static void replace_step(Job *job, Value call) {
  const Step *step = step_of(job, call);
  Value arguments[MOST_STEP_ARGUMENTS];
  LLVMPositionBuilderBefore(job->builder, call);
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
    arguments[i] = kept_from_folding(job, function_of(call), LLVMGetOperand(call, i));
  replace_instruction(call, step->build_in_fp64(job, step, arguments));
}

// The loop itself becomes the plain one. Its copy's blocks go to the end of the function.
static void split_loop(Job *job, Loop *loop, Map *rounding) {
  Block last = LLVMGetLastBasicBlock(LLVMGetBasicBlockParent(loop->preheader));
  LLVMPositionBuilderBefore(job->builder, LLVMGetBasicBlockTerminator(loop->preheader));
  host_copy_loop(loop->preheader, (Block *)loop->blocks.items, loop->blocks.count,
                 build_is_fp64(job, loop->steps.items[0]));
  for (Block block = last; (block = LLVMGetNextBasicBlock(block));)
    set_add(rounding, block);
  FOR_EACH (Value, call, &loop->steps)
    replace_step(job, call);
}

static bool has_dynamic_steps(Job *job, Value function) {
  FOR_EACH_BLOCK (block, function)
    FOR_EACH_INSTRUCTION (instruction, block)
      if (step_of(job, instruction) && step_of(job, instruction)->build_in_fp64)
        return true;
  return false;
}

void copy_loops_for_fp64(Job *job, Value function, Map *rounding) {
  if (!has_dynamic_steps(job, function))
    return;
  host_run_passes(job->host, function, "loop-simplify,lcssa");
  Search search = {.job = job};
  host_visit_loops(job->host, function, consider, &search);
  FOR_EACH (Loop *, loop, &search.loops) {
    split_loop(job, loop, rounding);
    list_free(&loop->blocks);
    list_free(&loop->steps);
  }
  host_run_passes(job->host, function, "loop-simplify");
  list_free(&search.loops);
  map_free(&search.taken);
}
