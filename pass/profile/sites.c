// Decides what a profile counts, and puts a probe there. This happens before any optimisation, so
// the counts are the source's at every level.
#include "profile/probes.h"

#include "reduce/lower.h"
#include "scopes/placeholders.h"
#include "support/build.h"
#include "support/findings.h"
#include "support/runtime.h"

#include <llvm-c/DebugInfo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  Job *job;
  Names *names;
  FILE *description;
  const char *file, *function; // of the previous site
  Map paths;
  Map windows; // each line's part of an fpn_site, by function and place
  unsigned count, size, window_count;
  unsigned traits;     // of the function at hand
  Value without_lines; // a function that has no line table
} Sites;

static void describe_change(Sites *sites, const char **previous, const char *text) {
  const bool repeats = *previous && strcmp(*previous, text) == 0;
  (void)fprintf(sites->description, "%s%c", repeats ? "" : text, 0);
  *previous = text;
}

static const char *path_of(Sites *sites, Value instruction) {
  unsigned length;
  const char *name = LLVMGetDebugLocFilename(instruction, &length);
  if (!length)
    instruction = function_of(instruction);
  const void *key = length ? (const void *)name : instruction;
  if (!map_get(&sites->paths, key)) {
    const char *path = file_of(sites->job, instruction);
    path = *path ? path : compiled_file(sites->job);
    map_put(&sites->paths, key, (void *)(*path ? path : "?"));
  }
  return map_get(&sites->paths, key);
}

// Complex division and SIMD intrinsics have no lines of their own. Inlined, they count on the
// caller's.
static bool has_no_lines(Value function) {
  return string_attribute(function, SUPPLIED_ATTRIBUTE) ||
         (has_attribute(function, "alwaysinline") && !LLVMGetSubprogram(function));
}

// Returns the offset of its counters.
static unsigned add_site(Sites *sites, unsigned kind, Value instruction, LLVMMetadataRef place) {
  Value function = function_of(instruction);
  const char *name = fpn_part_of(identity_of(sites->names, function), FPN_PLAIN_NAME);
  if (!LLVMGetSubprogram(function) && kind < FPN_OPERATION_COUNT && !is_outlined(function) &&
      !has_no_lines(function))
    sites->without_lines = function;
  (void)fprintf(sites->description, FPN_SITE_FORMAT "%c", kind,
                place ? LLVMDILocationGetLine(place) : 0,
                place ? LLVMDILocationGetColumn(place) : 0, sites->traits, 0);
  describe_change(sites, &sites->file, path_of(sites, instruction));
  describe_change(sites, &sites->function, *name ? name : "?");
  sites->count++;
  sites->size += fpn_counters_size(kind);
  return sites->size - fpn_counters_size(kind);
}

static void position_after(Job *job, Value instruction) {
  LLVMPositionBuilderBefore(job->builder, LLVMGetNextInstruction(instruction));
  LLVMSetCurrentDebugLocation2(job->builder, LLVMInstructionGetDebugLoc(instruction));
}

// The probe of such an operand's own operation has seen it already.
static bool comes_from_same_line(Job *job, Value operand, Value call) {
  const Marker *marker = marker_of(job, operand);
  return marker && marker->kind < FPN_OPERATION_COUNT &&
         LLVMGetDebugLocLine(operand) == LLVMGetDebugLocLine(call);
}

// The report has exponents for lines only, so a line's operations share what they have seen.
static fpn_site window_of(Sites *sites, Value call) {
  Job *job = sites->job;
  void *line = job_key(job, job_text(job, "%u:%s", LLVMGetDebugLocLine(call), sites->file));
  if (!map_get2(&sites->windows, function_of(call), line))
    map_put2(&sites->windows, function_of(call), line,
             const_int(job->i64, (fpn_site)++sites->window_count << FPN_SITE_WINDOW_SHIFT));
  return LLVMConstIntGetZExtValue(map_get2(&sites->windows, function_of(call), line));
}

static void probe_operation(Sites *sites, Value call, const Marker *marker) {
  Job *job = sites->job;
  const unsigned offset = add_site(sites, marker->kind, call, LLVMInstructionGetDebugLoc(call));
  const unsigned count = marker_operand_count(marker->kind), lanes = lanes_of(LLVMTypeOf(call));
  Probe probe = {.shape = marker->kind};
  for (unsigned i = 0; i < count; i++)
    if (!comes_from_same_line(job, LLVMGetOperand(call, i), call))
      probe.shape |= 1 << (FPN_SHAPE_FRESH_SHIFT + i);
  const fpn_site site =
      offset | (fpn_site)probe.shape << FPN_SITE_SHAPE_SHIFT | window_of(sites, call);
  position_after(job, call);
  Value word = fpn_is_dynamic(marker->format) ? build_placeholder(job, PLACE_WORD, NULL, 0) : NULL;
  Value arguments[PROBE_OPERANDS + FPN_MOST_OPERANDS + 1] = {
      const_int(job->i64, site),
      format_in_effect(job, &(Step){.format = marker->format}, &word, 1)};
  const bool is_too_wide = lanes > FPN_MOST_LANES;
  for (unsigned lane = 0; lane < (is_too_wide ? lanes : 1); lane++) {
    for (unsigned i = 0; i <= count; i++) {
      Value value = i < count ? LLVMGetOperand(call, i) : call;
      arguments[PROBE_OPERANDS + i] = is_too_wide ? build_lane(job->builder, value, lane) : value;
    }
    build_probe(job, probe, arguments, PROBE_OPERANDS + count + 1);
  }
}

static void tick(Job *job, size_t offset, Value condition) {
  build_probe(job, (Probe){.is_tick = true}, VALUES(const_int(job->i64, offset), condition));
}

static void probe_condition(Sites *sites, unsigned kind, Value instruction, Value condition) {
  const unsigned offset =
      add_site(sites, kind, instruction, LLVMInstructionGetDebugLoc(instruction));
  tick(sites->job, offset + offsetof(fpn_branch_tally, reached),
       LLVMConstAllOnes(LLVMTypeOf(condition)));
  tick(sites->job, offset + offsetof(fpn_branch_tally, taken), condition);
}

static bool compares_doubles(Value value) {
  return (opcode_of(value) == LLVMFCmp || is_intrinsic_call(value, "llvm.is.fpclass") ||
          is_intrinsic_call(value, "llvm.experimental.constrained.fcmp") ||
          is_intrinsic_call(value, "llvm.experimental.constrained.fcmps")) &&
         touches_double(value) && !has_scalable_type(value) && lanes_of(LLVMTypeOf(value)) <= 64;
}

static bool is_comparison(Value condition) {
  while (opcode_of(condition) == LLVMXor && LLVMIsAConstant(LLVMGetOperand(condition, 1)))
    condition = LLVMGetOperand(condition, 0);
  return compares_doubles(condition);
}

static bool is_conditional(Value instruction) {
  return opcode_of(instruction) == LLVMBr && LLVMIsConditional(instruction);
}

// A branch stays whole, because it carries the loop's pragmas.
static void tick_on_edge(Job *job, size_t offset, Block from, Block to) {
  Value branch = LLVMGetBasicBlockTerminator(from), taken = const_int(job->i1, 1);
  if (opcode_of(branch) != LLVMBr)
    branch = LLVMGetBasicBlockTerminator(host_split_edge(from, to));
  LLVMPositionBuilderBefore(job->builder, branch);
  if (is_conditional(branch) && LLVMGetSuccessor(branch, 1) != to)
    taken = LLVMGetCondition(branch);
  else if (is_conditional(branch) && LLVMGetSuccessor(branch, 0) != to)
    taken = LLVMBuildNot(job->builder, LLVMGetCondition(branch), "");
  tick(job, offset, taken);
}

// Clang records where the loop's statement starts.
static LLVMMetadataRef start_of_loop(Value back_edge, Block header) {
  Value loop = LLVMGetMetadata(back_edge, metadata_kind(back_edge, "llvm.loop"));
  Value second = loop && LLVMGetNumOperands(loop) > 1 ? LLVMGetOperand(loop, 1) : NULL;
  if (second && LLVMGetMetadataKind(LLVMValueAsMetadata(second)) == LLVMDILocationMetadataKind)
    return LLVMValueAsMetadata(second);
  FOR_EACH_INSTRUCTION (instruction, header)
    if (LLVMGetDebugLocLine(instruction))
      return LLVMInstructionGetDebugLoc(instruction);
  return LLVMInstructionGetDebugLoc(back_edge);
}

typedef struct {
  List headers;
  Map back_edges; // by both blocks, and by the header alone
  Map tests;      // headers and latches, whose branches the loop's own counts describe
} Loops;

static void find_loops(Value function, Loops *loops) {
  LOCAL_LIST blocks = {0};
  LOCAL_MAP passed = {0};
  list_blocks_in_order(function, &blocks);
  FOR_EACH (Block, block, &blocks) {
    set_add(&passed, block);
    Value terminator = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++) {
      Block header = LLVMGetSuccessor(terminator, i);
      if (!map_get(&passed, header) || opcode_of(terminator) == LLVMIndirectBr)
        continue;
      if (!map_get(&loops->back_edges, header))
        list_add(&loops->headers, header);
      map_put(&loops->back_edges, header, terminator);
      map_put2(&loops->back_edges, block, header, terminator);
      set_add(&loops->tests, block);
      set_add(&loops->tests, header);
    }
  }
}

static void probe_loop(Sites *sites, const Loops *loops, Block header) {
  Value back_edge = map_get(&loops->back_edges, header);
  const unsigned offset = add_site(sites, FPN_LOOP, back_edge, start_of_loop(back_edge, header));
  LOCAL_LIST sources = {0};
  LOCAL_MAP listed = {0};
  FOR_EACH_USE (use, LLVMBasicBlockAsValue(header))
    if (LLVMIsAInstruction(LLVMGetUser(use)) && set_add(&listed, LLVMGetUser(use)))
      list_add(&sources, LLVMGetInstructionParent(LLVMGetUser(use)));
  FOR_EACH (Block, from, &sources)
    tick_on_edge(sites->job,
                 offset + (map_get2(&loops->back_edges, from, header)
                               ? offsetof(fpn_branch_tally, taken)
                               : offsetof(fpn_branch_tally, reached)),
                 from, header);
}

// One that computes, or that may drive such a function in a loop.
static bool is_worth_probing(Job *job, List *instructions, bool has_loops) {
  FOR_EACH (Value, instruction, instructions)
    if (marker_of(job, instruction) || compares_doubles(instruction) ||
        (has_loops && may_enter_scopes(job, instruction)))
      return true;
  return false;
}

static void probe_instruction(Sites *sites, const Loops *loops, Value instruction) {
  Job *job = sites->job;
  const Marker *marker = marker_of(job, instruction);
  if (marker && marker->kind < FPN_OPERATION_COUNT) {
    probe_operation(sites, instruction, marker);
  } else if (compares_doubles(instruction)) {
    position_after(job, instruction);
    probe_condition(sites, FPN_COMPARISON, instruction, instruction);
  } else if (is_conditional(instruction) && !is_comparison(LLVMGetCondition(instruction)) &&
             !map_get(&loops->tests, LLVMGetInstructionParent(instruction))) {
    LLVMPositionBuilderBefore(job->builder, instruction);
    probe_condition(sites, FPN_BRANCH, instruction, LLVMGetCondition(instruction));
  }
}

static void probe_function(Sites *sites, Value function, fpn_format format) {
  Job *job = sites->job;
  LOCAL_LIST instructions = {0};
  list_instructions(function, &instructions);
  Loops loops = {0};
  find_loops(function, &loops);
  const bool is_wanted = is_worth_probing(job, &instructions, loops.headers.count);
  if (is_wanted && fpn_is_float_float(format)) {
    // The user did not write supplied code, and hears of its caller.
    if (!string_attribute(function, SUPPLIED_ATTRIBUTE))
      report_warning(job, function,
                     job_text(job, "'%s' is in float-float, which the profile leaves out",
                              readable_name(job, function)));
  } else if (is_wanted) {
    forget_effects(function);
    sites->traits = (is_helper(sites->names, function) ? FPN_IN_HELPER : 0) |
                    (fpn_is_dynamic(format) ? FPN_IN_DYNAMIC_CODE : 0);
    FOR_EACH (Value, instruction, &instructions)
      probe_instruction(sites, &loops, instruction);
    FOR_EACH (Block, header, &loops.headers)
      probe_loop(sites, &loops, header);
  }
  list_free(&loops.headers);
  map_free(&loops.back_edges);
  map_free(&loops.tests);
}

static void inline_functions_without_lines(List *functions) {
  enum { ROUNDS = 3 }; // for those that call one another
  for (int round = 0; round < ROUNDS; round++)
    FOR_EACH (Value, function, functions) {
      LOCAL_LIST calls = {0};
      if (has_no_lines(function))
        list_calls(function, &calls);
      FOR_EACH (Value, call, &calls)
        if (!has_no_lines(function_of(call)))
          host_inline(call);
    }
}

static const char *refuse_format(const Job *job) {
  if (job->has_rules)
    return NULL;
  if (fpn_is_float_float(job->spec.format))
    return "looking at a pair would change its last bits; e11m44 has its range and precision";
  return job->spec.format == FPN_FP64
             ? "it leaves the arithmetic untouched; a dynamic format starts as fp64"
             : NULL;
}

void place_probes(Scopes *scopes) {
  Job *job = scopes->job;
  if (refuse_format(job)) {
    report_error(job, NULL,
                 job_text(job, "cannot use -fpnarrow-profile with %s: %s",
                          job_format_name(job, job->spec.format), refuse_format(job)));
    return;
  }
  inline_functions_without_lines(scopes->functions);
  char *text = NULL;
  size_t size;
  Sites sites = {
      .job = job, .names = &scopes->names, .description = checked(open_memstream(&text, &size))};
  FOR_EACH (Value, function, scopes->functions)
    probe_function(&sites, function, format_of(scopes, function));
  (void)fclose(sites.description);
  Value description = LLVMConstStringInContext2(job->context, checked(text), size, true);
  Value members[] = {add_constant(job, "__fpn_sites", description),
                     LLVMConstNull(pointer_type(job)),
                     const_int(job->i32, size),
                     const_int(job->i32, sites.window_count * sizeof(fpn_window)),
                     const_int(job->i32, sites.size),
                     const_int(job->i32, sites.count)};
  host_keep_as_is(
      add_variable(job, PROFILED_FILE_NAME,
                   LLVMConstStructInContext(job->context, members, COUNT(members), false)));
  if (sites.without_lines)
    report_warning(job, sites.without_lines,
                   "without -g or -gline-tables-only, the profile names functions and no lines");
  free(text);
  map_free(&sites.paths);
  map_free(&sites.windows);
}
