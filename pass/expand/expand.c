// The last stage: turns markers into code, once the optimiser has finished with them.
#include "device/device.h"
#include "expand/chains.h"
#include "expand/domain.h"
#include "expand/regions.h"
#include "expand/startup.h"
#include "expand/strict.h"
#include "pair/lower.h"
#include "profile/probes.h"
#include "reduce/lower.h"
#include "scopes/placeholders.h"
#include "support/callees.h"
#include "support/findings.h"
#include "support/markers.h"
#include "support/precompiled.h"
#include "support/runtime.h"
#include "support/setters.h"

#include <string.h>

static const char share_and_hoist[] = "early-cse,loop-mssa(licm),early-cse,adce";

// The optimiser writes ldexp as a product, which is exact.
static bool scales_by_power_of_two(Value instruction) {
  return opcode_of(instruction) == LLVMFMul && is_power_of_two(LLVMGetOperand(instruction, 1));
}

// The first stage left no such instruction, so the optimiser made it. It does so from calls such as
// pow(x, 2), which have been reported already.
static void check_leftover(Job *job, Value instruction) {
  const LLVMOpcode opcode = opcode_of(instruction);
  const bool computes =
      opcode == LLVMFAdd || opcode == LLVMFSub || opcode == LLVMFMul || opcode == LLVMFDiv;
  if (computes && has_double_type(instruction) && !scales_by_power_of_two(instruction) &&
      job->spec.format != FPN_FP64 &&
      strcmp(string_attribute(function_of(instruction), PENDING_ATTRIBUTE), PENDING_FLAGGED) != 0)
    report_escape(job, instruction, "the optimiser made an operation that stays at full precision");
}

static void note_needs(Needs *needs, const Marker *marker) {
  needs->arithmetic = true;
  needs->tickets |= fpn_arithmetic_of(marker->format) == FPN_STOCHASTIC;
  if (fpn_is_dynamic(marker->format))
    needs->dynamic = marker->format;
}

// In an order that has each after those it depends on, but for loops.
static void list_markers(Job *job, Value function, List *markers) {
  LOCAL_LIST blocks = {0};
  list_blocks_in_order(function, &blocks);
  FOR_EACH (Block, block, &blocks)
    FOR_EACH_INSTRUCTION (instruction, block)
      if (marker_of(job, instruction))
        list_add(markers, instruction);
}

// Hot paths are large. Firmware that asks for the least code gets none.
static bool wants_hot_paths(const Job *job, Value function) {
  return !has_attribute(function, "optnone") &&
         (job->target.has_simd || !has_attribute(function, "minsize"));
}

// A float-float module may have no double comparison or conversion either, with markers or without.
static bool lower_float_float(Job *job, Value function, Needs *needs) {
  static const fpn_format formats[] = {FPN_FLOAT_FLOAT_FORMAT, FPN_FLOAT_FLOAT_FAST_FORMAT};
  bool present[COUNT(formats)] = {false}, any = false;
  FOR_EACH_BLOCK (block, function)
    FOR_EACH_INSTRUCTION (instruction, block) {
      const Marker *marker = marker_of(job, instruction);
      if (marker)
        note_needs(needs, marker);
      else if (!string_attribute(function, PENDING_ATTRIBUTE) || !touches_double(instruction))
        continue;
      else if (!fpn_is_float_float(job->spec.format))
        check_leftover(job, instruction);
      for (size_t i = 0; i < COUNT(formats); i++)
        present[i] |= (marker ? marker->format : job->spec.format) == formats[i];
    }
  for (size_t i = 0; i < COUNT(formats); i++)
    if (present[i]) {
      lower_pairs(job, function, formats[i]);
      any = true;
    }
  return any;
}

// Returns whether it changed anything.
static bool lower_function(Job *job, Value function, Needs *needs) {
  host_remove_unreachable_blocks(function);
  const bool has_pairs = lower_float_float(job, function, needs);
  LOCAL_LIST markers = {0};
  list_markers(job, function, &markers);
  host_forget_analyses(job->host, function);
  if (markers.count)
    lower_reduced(job, function, &markers);
  return has_pairs || markers.count;
}

static void expand_functions(Job *job, List *functions, Needs *needs) {
  LOCAL_LIST hot = {0};
  FOR_EACH (Value, function, functions)
    if (lower_function(job, function, needs) && job->options->optimizing) {
      host_run_passes(job->host, function, share_and_hoist);
      if (!wants_hot_paths(job, function))
        continue;
      place_hot_paths(job, function);
      list_add(&hot, function);
    }
  pin_steps(job);
  FOR_EACH (Value, function, &hot) {
    build_regions(job, function);
    constrain_arithmetic(job, function);
    host_run_passes(job->host, function, "mem2reg");
    host_run_passes(job->host, function, share_and_hoist);
    join_steps_into_trees(job, function);
  }
}

static void expand_module(Job *job) {
  bind_words(job);
  mark_format_keepers(job);
  LOCAL_LIST functions = {0};
  FOR_EACH_FUNCTION (function, job->module)
    if (!LLVMIsDeclaration(function) && !is_library_code(function))
      list_add(&functions, function);
  Needs needs = {0};
  expand_chains(job);
  FOR_EACH (Value, function, &functions)
    expand_domain_checks(job, function);
  gather_probes(job);
  pass_pairs_between_functions(job);
  expand_functions(job, &functions, &needs);
  lower_placeholders(job, &needs);
  lower_probes(job);
  // What the optimiser inferred from the markers does not hold for the code that replaces them.
  FOR_EACH (Value, function, &functions)
    if (needs.dynamic || needs.tickets || job->options->scopes || job->options->profile)
      forget_effects(function);
  FOR_EACH_FUNCTION (function, job->module) {
    remove_string_attribute(function, PENDING_ATTRIBUTE);
    remove_string_attribute(function, KEEPS_FORMAT_ATTRIBUTE);
  }
  erase_unused_markers(job);
  finish_steps(job);
  declare_startup(job, needs);
  declare_device_needs(job);
  link_runtime(job);
  register_startup(job, needs);
  attach_precompiled(job);
  finish_device_module(job);
}

void stage_expand(Host *host, LLVMModuleRef module, const Options *options) {
  if (has_pending_functions(module))
    run_job(host, module, options, expand_module);
}
