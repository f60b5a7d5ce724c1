#include "expand/fp64.h"

#include "expand/steps.h"
#include "expand/strict.h"

// A loop that is mostly branches or other work is cheaper to leave to its regions.
enum { MOST_INSTRUCTIONS_PER_STEP = 12, FEWEST_STEPS_PER_BLOCK = 8 };
// So is one whose functions take turns, because rules may leave just some of them in fp64.
enum { FEWEST_STEPS_PER_FURTHER_WORD = 24 };

typedef struct {
  Block preheader;
  List blocks, steps;
  List readers; // a step for each word, of which -fpnarrow-scopes may give it several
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

static bool has_few_outer_words(Loop *loop) {
  LOCAL_MAP words = {0};
  LOCAL_MAP their_blocks = {0};
  FOR_EACH (Value, call, &loop->steps) {
    Value word = word_of_step(call);
    if (set_add(&words, word))
      list_add(&loop->readers, call);
    if (opcode_of(word))
      set_add(&their_blocks, LLVMGetInstructionParent(word));
  }
  FOR_EACH (Block, block, &loop->blocks)
    if (map_get(&their_blocks, block))
      return false;
  return loop->steps.count >= (loop->readers.count - 1) * FEWEST_STEPS_PER_FURTHER_WORD;
}

static void loop_free(Loop *loop) {
  list_free(&loop->blocks);
  list_free(&loop->steps);
  list_free(&loop->readers);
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
      steps < count * FEWEST_STEPS_PER_BLOCK || !has_few_outer_words(&loop)) {
    loop_free(&loop);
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
  Value is_fp64 = const_int(job->i1, true);
  FOR_EACH (Value, call, &loop->readers)
    is_fp64 = LLVMBuildAnd(job->builder, build_is_fp64(job, call), is_fp64, "");
  host_copy_loop(loop->preheader, (Block *)loop->blocks.items, loop->blocks.count, is_fp64);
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
    loop_free(loop);
  }
  host_run_passes(job->host, function, "loop-simplify");
  list_free(&search.loops);
  map_free(&search.taken);
}
