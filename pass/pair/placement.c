// Where the hot paths go. An inline pair operation is twenty times the size of a double one, and a
// processor with vector registers hides a call well. So there a step has its hot path in its own
// body, and only short scalar loops get regions.
#include "pair/bundles.h"
#include "pair/lower.h"

#include "expand/chains.h"

#include <llvm/Config/llvm-config.h>

// In all of a function's loops. Where they have more, nothing tells which of them takes the time.
// Steps of :fast are short, and have no tests and no cold path.
enum { MOST_INLINE_STEPS = 16, MOST_INLINE_FAST_STEPS = 96 };
// In a function. The back end's time grows faster than its number of bundles.
enum { MOST_BUNDLED_STEPS = 8000 };
// Two scalars save a call, but inline they save less than their shuffles cost.
enum { FEWEST_BUNDLED_CALLS = 2, FEWEST_BUNDLED_INLINE = 3 };

typedef struct {
  Job *job;
  Map blocks;
  List steps;
} InlineLoops;

bool outlines_hot_paths(const Job *job) {
  return job->target.has_simd && job->options->optimizing;
}

static Value build_outlined_body(Job *job, const Step *step, Value *parameters, unsigned count) {
  return build_hot_body(job, step->outlined, parameters, count);
}

Value build_pair_step(Job *job, const Step *step, Type result, Value *arguments, unsigned count) {
  if (!step->build_hot_path || !outlines_hot_paths(job))
    return build_step(job, step, result, arguments, count);
  const Step outer = {.name = job_text(job, "%s.hot", step->name),
                      .format = step->format,
                      .pure = true,
                      .outlined = job_copy(job, step, sizeof *step),
                      .build_body = build_outlined_body};
  return build_step(job, &outer, result, arguments, count);
}

const Step *outlined_step_of(Job *job, Value value) {
  return step_of(job, value) ? step_of(job, value)->outlined : NULL;
}

// A register holds twice as many floats as doubles, so two of the vectoriser's vectors make a bundle.
// Without masked loads, the hint would only make a loop with branches run both sides of each. Older
// releases would follow it even where it is unsafe.
void prepare_pair_loop(Job *job, Block block, unsigned *chains) {
  Value branch = LLVMGetBasicBlockTerminator(block), function = function_of(branch);
  if (!job->options->only_rewriting)
    make_chains(job, block, chains);
  bool pays = has_feature(function, "avx2");
  for (unsigned i = 0; i < LLVMGetNumSuccessors(branch); i++)
    pays |= LLVMGetSuccessor(branch, i) == block;
  if (pays && LLVM_VERSION_MAJOR >= 22 && !has_attribute(function, "optsize"))
    host_interleave_loop(job->host, branch, 2);
}

static void list_outlined_steps(Job *job, Block block, List *calls) {
  FOR_EACH_INSTRUCTION (instruction, block)
    if (outlined_step_of(job, instruction))
      list_add(calls, instruction);
}

// A vector step shares the price of its call among its lanes, and any other call outweighs it.
static bool gains_from_regions(Job *job, Block block) {
  FOR_EACH_INSTRUCTION (instruction, block)
    if (outlined_step_of(job, instruction)
            ? lanes_of_step(instruction) > 1
            : is_call(instruction) && !LLVMIsAIntrinsicInst(instruction))
      return false;
  return true;
}

static void consider_loop(Block preheader, Block *blocks, size_t count, void *context) {
  (void)preheader;
  InlineLoops *loops = context;
  Host *host = loops->job->host;
  Value first = LLVMGetFirstInstruction(blocks[0]);
  // The scalar loop after a vector loop runs little.
  if (host_nesting(host, first) != IN_INNERMOST_LOOP || host_was_vectorised(host, first))
    return;
  for (size_t i = 0; i < count; i++)
    if (!gains_from_regions(loops->job, blocks[i]))
      return;
  for (size_t i = 0; i < count; i++) {
    set_add(&loops->blocks, blocks[i]);
    list_outlined_steps(loops->job, blocks[i], &loops->steps);
  }
}

static Map find_inline_blocks(Job *job, Value function) {
  InlineLoops loops = {.job = job};
  host_visit_loops(job->host, function, consider_loop, &loops);
  if (loops.steps.count > (is_fast(job->spec.format) ? MOST_INLINE_FAST_STEPS : MOST_INLINE_STEPS))
    map_free(&loops.blocks);
  list_free(&loops.steps);
  return loops.blocks;
}

static void offer_to_regions(Job *job, Value call) {
  Value arguments[MOST_STEP_ARGUMENTS];
  const unsigned count = LLVMGetNumArgOperands(call);
  for (unsigned i = 0; i < count; i++)
    arguments[i] = LLVMGetOperand(call, i);
  LLVMPositionBuilderBefore(job->builder, call);
  replace_instruction(
      call, build_step(job, outlined_step_of(job, call), LLVMTypeOf(call), arguments, count));
}

static void bundle_blocks(Job *job, Value function, const Map *is_inline) {
  size_t spent = 0;
  bool has_bundles = false;
  FOR_EACH_BLOCK (block, function) {
    LOCAL_LIST calls = {0};
    list_outlined_steps(job, block, &calls);
    if (!calls.count || spent + calls.count > MOST_BUNDLED_STEPS)
      continue;
    spent += calls.count;
    has_bundles |= bundle_steps(
        job, block, map_get(is_inline, block) ? FEWEST_BUNDLED_INLINE : FEWEST_BUNDLED_CALLS);
  }
  if (has_bundles)
    host_run_passes(job->host, function, "dce");
}

void place_hot_paths(Job *job, Value function) {
  if (!outlines_hot_paths(job))
    return;
  LOCAL_MAP is_inline = find_inline_blocks(job, function);
  bundle_blocks(job, function, &is_inline);
  LOCAL_LIST calls = {0};
  FOR_EACH_BLOCK (block, function)
    if (map_get(&is_inline, block))
      list_outlined_steps(job, block, &calls);
  FOR_EACH (Value, call, &calls)
    offer_to_regions(job, call);
}
