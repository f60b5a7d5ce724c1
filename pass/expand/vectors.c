// The stage before the vectoriser, which lets it treat markers as it would treat arithmetic.
#include "expand/chains.h"
#include "expand/domain.h"
#include "pair/lower.h"
#include "profile/probes.h"
#include "scopes/placeholders.h"
#include "support/markers.h"

#include <llvm/Config/llvm-config.h>
#include <string.h>

// More than this fills the registers with one vector at a time.
enum { MOST_INTERLEAVED_MARKERS = 24, LONG_CHAIN = 8 };

// A stencil carries a load round its loop, and the vectoriser must then sink that value's users
// below the next load. It sinks no marker that has effects, so the loads move up instead.
static void hoist_loads(Job *job, Value first_marker) {
  LOCAL_MAP after_markers = {0};
  for (Value instruction = first_marker, next; !LLVMIsATerminatorInst(instruction);
       instruction = next) {
    next = LLVMGetNextInstruction(instruction);
    const bool is_marker = marker_of(job, instruction) || probe_of(job, instruction);
    if (sets_errno(job, instruction) || (!is_marker && (host_has_side_effects(instruction) ||
                                                        opcode_of(instruction) == LLVMAlloca)))
      return;
    if (is_marker || uses_any(instruction, &after_markers) || is_call(instruction))
      set_add(&after_markers, instruction);
    else
      move_before(job->builder, instruction, first_marker);
  }
}

static bool carries_load(Block block) {
  for (Value phi = LLVMGetFirstInstruction(block); opcode_of(phi) == LLVMPHI;
       phi = LLVMGetNextInstruction(phi))
    for (unsigned i = 0; has_double_type(phi) && i < LLVMCountIncoming(phi); i++) {
      Value load = LLVMGetIncomingValue(phi, i);
      if (opcode_of(load) == LLVMLoad && LLVMGetInstructionParent(load) == block)
        return true;
    }
  return false;
}

// How many of the markers wait for one another, at most.
static size_t longest_chain(List *markers) {
  LOCAL_MAP predecessors = {0};
  size_t longest = 0, lengths[MOST_INTERLEAVED_MARKERS] = {0};
  for (size_t i = 0; i < markers->count; i++) {
    for (int operand = 0; operand < LLVMGetNumOperands(markers->items[i]); operand++) {
      const size_t *before = map_get(&predecessors, LLVMGetOperand(markers->items[i], operand));
      lengths[i] = before && *before > lengths[i] ? *before : lengths[i];
    }
    longest = ++lengths[i] > longest ? lengths[i] : longest;
    map_put(&predecessors, markers->items[i], &lengths[i]);
  }
  return longest;
}

// A loop down a column waits for memory, and longer iterations make the prefetcher lose its way.
static bool has_long_stride(Block block) {
  FOR_EACH_INSTRUCTION (instruction, block)
    if (opcode_of(instruction) == LLVMMul && !LLVMIsAConstant(LLVMGetOperand(instruction, 1)))
      return true;
  return false;
}

static void prepare_block(Job *job, Block block, unsigned *chains) {
  LOCAL_LIST markers = {0};
  FOR_EACH_INSTRUCTION (instruction, block)
    if (marker_of(job, instruction))
      list_add(&markers, instruction);
  if (!markers.count)
    return;
  Value first = markers.items[0];
  if (!is_pure(marker_of(job, first)) && carries_load(block))
    hoist_loads(job, first);
  if (fpn_is_float_float(marker_of(job, first)->format)) {
    prepare_pair_loop(job, block, chains);
    return;
  }
  if (!job->options->only_rewriting && make_chains(job, block, chains))
    return;
  // Rounding makes each chain of operations several times as long, and a processor overlaps too few
  // of them by itself. Older releases would follow the hint even where it is unsafe.
  if (LLVM_VERSION_MAJOR < 22 || markers.count > MOST_INTERLEAVED_MARKERS ||
      has_attribute(function_of(first), "optsize"))
    return;
  if (longest_chain(&markers) >= LONG_CHAIN)
    host_interleave_loop(job->host, first, 4);
  else if (!has_long_stride(block))
    host_interleave_loop(job->host, first, 2);
}

// The vectoriser takes a call with vector forms to touch no memory, which is untrue of sqrt's errno.
static void find_errno_in_loops(Job *job, Map *functions) {
  static const char *const locators[] = {"__errno_location", "__errno", "__error", "_errno"};
  for (size_t i = 0; i < COUNT(locators); i++) {
    Value locator = LLVMGetNamedFunction(job->module, locators[i]);
    for (LLVMUseRef call = locator ? LLVMGetFirstUse(locator) : NULL; call;
         call = LLVMGetNextUse(call))
      FOR_EACH_USE (use, LLVMGetUser(call))
        if (opcode_of(LLVMGetUser(use)) &&
            host_nesting(job->host, LLVMGetUser(use)) == IN_INNERMOST_LOOP)
          set_add(functions, function_of(LLVMGetUser(use)));
  }
}

// The SLP vectoriser parses a call's list of vector forms for every pair of calls that it considers.
static void offer_only_in_loops(Job *job, Value function, const Map *errno_in_loops) {
  LLVMAttributeRef forms = LLVMGetStringAttributeAtIndex(
      function, LLVMAttributeFunctionIndex, VECTOR_FORMS_ATTRIBUTE, strlen(VECTOR_FORMS_ATTRIBUTE));
  if (!forms || !starts_with(name_of(function), "fpnarrow"))
    return;
  FOR_EACH_USE (use, function) {
    Value call = LLVMGetUser(use);
    if (is_call(call) && host_nesting(job->host, call) == IN_INNERMOST_LOOP &&
        !(sets_errno(job, call) && map_get(errno_in_loops, function_of(call))))
      LLVMAddCallSiteAttribute(call, LLVMAttributeFunctionIndex, forms);
  }
  remove_string_attribute(function, VECTOR_FORMS_ATTRIBUTE);
}

static bool has_markers(Job *job, Value function) {
  FOR_EACH_BLOCK (block, function)
    FOR_EACH_INSTRUCTION (instruction, block)
      if (marker_of(job, instruction))
        return true;
  return false;
}

static void prepare_for_vectoriser(Job *job) {
  if (!job->target.has_simd || !job->options->optimizing)
    return;
  bind_words(job);
  declare_vector_markers(job);
  declare_vector_probes(job);
  FOR_EACH_FUNCTION (function, job->module) {
    unsigned chains = 0;
    FOR_EACH_BLOCK (block, function)
      prepare_block(job, block, &chains);
  }
  LOCAL_MAP errno_in_loops = {0};
  find_errno_in_loops(job, &errno_in_loops);
  FOR_EACH_FUNCTION (function, job->module)
    offer_only_in_loops(job, function, &errno_in_loops);
  // After the link the markers are gone, and their hot paths cannot be vectorised.
  FOR_EACH_FUNCTION (function, job->module)
    if (job->options->lacks_vectoriser && has_markers(job, function))
      host_run_passes(
          job->host, function,
          "loop(loop-rotate),loop-vectorize,instcombine<no-verify-fixpoint>,simplifycfg");
}

void stage_offer_vectors(Host *host, LLVMModuleRef module, const Options *options) {
  if (has_pending_functions(module))
    run_job(host, module, options, prepare_for_vectoriser);
}
