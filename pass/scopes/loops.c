// Each inlined helper has a word of its own, although they nearly always agree. That ends a region
// at every operation of code like Eigen's. So a loop gets a second form for when they do agree.
#include "scopes/placeholders.h"

typedef struct {
  Job *job;
  Map decided; // the blocks of loops that need no further look
  List loops;
} Search;

typedef struct {
  Block preheader;
  List blocks, words;
} Loop;

// False if the loop works out a word itself, as it does after any call.
static bool list_words(Loop *loop) {
  LOCAL_MAP seen = {0};
  FOR_EACH (Block, block, &loop->blocks)
    FOR_EACH_INSTRUCTION (instruction, block) {
      if (placeholder_of(instruction) == PLACE_FORMAT)
        return false;
      for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        Value operand = LLVMGetOperand(instruction, i);
        if (placeholder_of(operand) == PLACE_FORMAT && set_add(&seen, operand))
          list_add(&loop->words, operand);
      }
    }
  return true;
}

static void consider(Block preheader, Block *blocks, size_t count, void *context) {
  Search *search = context;
  if (map_get(&search->decided, blocks[0]))
    return;
  Loop loop = {.preheader = preheader};
  for (size_t i = 0; i < count; i++)
    list_add(&loop.blocks, blocks[i]);
  const bool is_steady = list_words(&loop);
  for (size_t i = 0; is_steady && i < count; i++)
    set_add(&search->decided, blocks[i]);
  if (is_steady && loop.words.count > 1) {
    list_add(&search->loops, job_copy(search->job, &loop, sizeof loop));
  } else {
    list_free(&loop.blocks);
    list_free(&loop.words);
  }
}

static void merge_words(Job *job, Loop *loop) {
  Builder builder = job->builder;
  Value first = loop->words.items[0], agree = const_int(job->i1, true);
  LLVMPositionBuilderBefore(builder, LLVMGetBasicBlockTerminator(loop->preheader));
  FOR_EACH (Value, word, &loop->words)
    if (word != first)
      agree = LLVMBuildAnd(builder, LLVMBuildICmp(builder, LLVMIntEQ, word, first, ""), agree, "");
  host_copy_loop(loop->preheader, (Block *)loop->blocks.items, loop->blocks.count, agree);
  FOR_EACH (Block, block, &loop->blocks)
    FOR_EACH_INSTRUCTION (instruction, block)
      for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
        if (placeholder_of(LLVMGetOperand(instruction, i)) == PLACE_FORMAT)
          LLVMSetOperand(instruction, i, first);
}

void merge_words_in_loops(Job *job, Value function) {
  if (has_attribute(function, "optnone") || has_attribute(function, "optsize"))
    return;
  host_run_passes(job->host, function, "loop-simplify,lcssa");
  Search search = {.job = job};
  host_visit_loops(job->host, function, consider, &search);
  FOR_EACH (Loop *, loop, &search.loops) {
    merge_words(job, loop);
    list_free(&loop->blocks);
    list_free(&loop->words);
  }
  host_forget_analyses(job->host, function);
  list_free(&search.loops);
  map_free(&search.decided);
}
