// A probe becomes an addition to its count and one test: whether its site has seen such values in
// this format before, well inside the range. Only if not does it call the runtime.
#include "profile/probes.h"

#include "expand/template.h"
#include "scopes/placeholders.h"
#include "support/build.h"
#include "support/findings.h"
#include "support/markers.h"
#include "support/runtime.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

// A probe among the markers would end their region. It may wait, but not past anything that could
// crash or never return, and not so long that its values fill the registers.
static void gather_in_block(Job *job, Block block) {
  enum { MOST_WAITING = 8 };
  LOCAL_LIST waiting = {0};
  FOR_EACH_INSTRUCTION (next, block) {
    const bool is_probe = probe_of(job, next);
    const bool is_obstacle = LLVMIsATerminatorInst(next) ||
                             (!is_probe && !marker_of(job, next) && host_has_side_effects(next));
    if (is_obstacle || (is_probe && waiting.count >= MOST_WAITING)) {
      FOR_EACH (Value, probe, &waiting)
        move_before(job->builder, probe, next);
      waiting.count = 0;
    }
    if (is_probe)
      list_add(&waiting, next);
  }
}

void gather_probes(Job *job) {
  if (job->options->profile)
    FOR_EACH_FUNCTION (function, job->module)
      FOR_EACH_BLOCK (block, function)
        gather_in_block(job, block);
}

typedef struct {
  Job *job;
  Value counters, rows;
  // The probe at hand.
  Value call, tally, mask;
} Lowering;

static Value load_member(const Lowering *lowering, Type type, size_t member) {
  Job *job = lowering->job;
  return LLVMBuildLoad2(job->builder, type, build_offset(job, lowering->tally, member), "");
}

static Value lane_bits(Job *job, Value conditions, Type type) {
  const unsigned lanes = lanes_of(LLVMTypeOf(conditions));
  Value bits = LLVMBuildBitCast(job->builder, conditions,
                                LLVMIntTypeInContext(job->context, lanes ? lanes : 1), "");
  return LLVMBuildZExt(job->builder, bits, type, "");
}

static Value count_lanes(Job *job, Value conditions) {
  const unsigned lanes = lanes_of(LLVMTypeOf(conditions));
  if (lanes && is_true(conditions))
    return const_int(job->i64, lanes);
  Value bits = lane_bits(job, conditions, job->i64);
  return lanes ? build_simple_intrinsic(job->builder, "llvm.ctpop", VALUES(bits)) : bits;
}

static void count(const Lowering *lowering, size_t member, Value conditions) {
  Job *job = lowering->job;
  Builder builder = job->builder;
  if (!LLVMIsAConstant(conditions))
    conditions = LLVMBuildFreeze(builder, conditions, "");
  if (!is_true(lowering->mask))
    conditions = LLVMBuildAnd(builder, conditions, lowering->mask, "");
  Value sum = LLVMBuildAdd(builder, load_member(lowering, job->i64, member),
                           count_lanes(job, conditions), "");
  LLVMBuildStore(builder, sum, build_offset(job, lowering->tally, member));
}

static Value operate(Job *job, fpn_operation operation, Value a, Value b) {
  return instantiate(
      job, RUNTIME_REDUCE, "fpn_hot_operate",
      VALUES(const_int(job->i32, operation), a, b, a, const_int(job->i32, FPN_CUSTOM)));
}

static Value are_known(const Lowering *lowering, const Probe *probe, const Value *rows) {
  Job *job = lowering->job;
  Value low = load_member(lowering, job->f64, offsetof(fpn_tally, low));
  Value high = load_member(lowering, job->f64, offsetof(fpn_tally, high));
  Value known = NULL;
  for (unsigned row = 0; row < FPN_ROWS; row++)
    if (row == FPN_UNROUNDED_ROW || probe->tested >> row & 1) {
      Value test =
          instantiate(job, RUNTIME_REDUCE, "fpn_probe_knows", VALUES(rows[row], low, high));
      known = known ? LLVMBuildAnd(job->builder, known, test, "") : test;
    }
  known = LLVMBuildFreeze(job->builder, known, "");
  if (!is_true(lowering->mask))
    known = LLVMBuildOr(job->builder, known, LLVMBuildNot(job->builder, lowering->mask, ""), "");
  return LLVMBuildNot(job->builder, build_any(job->builder, LLVMBuildNot(job->builder, known, "")),
                      "");
}

static const char *file_at(Job *job, LLVMMetadataRef place) {
  LLVMMetadataRef file = LLVMDIScopeGetFile(LLVMDILocationGetScope(place));
  unsigned length = 0;
  const char *name = file ? LLVMDIFileGetFilename(file, &length) : "";
  return job_text(job, "%.*s", (int)length, name);
}

// An overflow in a library's header means little without the line that used the library.
static Value origin_of(Job *job, Value call) {
  LLVMMetadataRef own = LLVMInstructionGetDebugLoc(call), place = own;
  while (place && is_system_header(file_at(job, place)))
    place = LLVMDILocationGetInlinedAt(place);
  if (!place || place == own || !LLVMDILocationGetLine(place))
    return LLVMConstNull(pointer_type(job));
  const char *text =
      job_text(job, "%s:%u", basename(file_at(job, place)), LLVMDILocationGetLine(place));
  const char *name = job_text(job, "__fpn_origin.%s", text);
  Value known = LLVMGetNamedGlobal(job->module, name);
  return known ? known
               : add_constant(job, name,
                              LLVMConstStringInContext2(job->context, text, strlen(text), false));
}

static void examine_if_new(const Lowering *lowering, const Probe *probe, const Value *rows) {
  Job *job = lowering->job;
  Builder builder = job->builder;
  Value format = LLVMGetOperand(lowering->call, PROBE_FORMAT);
  Value is_same = LLVMBuildICmp(builder, LLVMIntEQ, format,
                                load_member(lowering, job->i32, offsetof(fpn_tally, format)), "");
  Value is_usual = LLVMBuildAnd(builder, is_same, are_known(lowering, probe, rows), "");
  build_rare_block(builder, LLVMBuildNot(builder, is_usual, ""), lowering->call);
  for (size_t row = 0; row < FPN_ROWS; row++)
    if (rows[row]) {
      Value place = build_offset(job, lowering->rows, row * FPN_MOST_LANES * sizeof(double));
      LLVMSetAlignment(LLVMBuildStore(builder, rows[row], place), sizeof(double));
    }
  call_runtime(job, RUNTIME_SYSTEM, "fpn_examine",
               VALUES(lowering->tally, const_int(job->i32, probe->shape), format,
                      lane_bits(job, lowering->mask, job->i32), lowering->rows,
                      origin_of(job, lowering->call)));
  LLVMPositionBuilderBefore(builder, lowering->call);
}

static void count_if(const Lowering *lowering, size_t member, const char *test, Value a, Value b,
                     Value sum, size_t ratio) {
  Job *job = lowering->job;
  count(lowering, member,
        instantiate(job, RUNTIME_REDUCE, test,
                    VALUES(a, b, sum, load_member(lowering, job->f64, ratio))));
}

static void lower_operation(const Lowering *lowering, const Probe *probe) {
  Job *job = lowering->job;
  const fpn_operation operation = probe->shape & FPN_SHAPE_OPERATION;
  const unsigned operands = marker_operand_count(operation);
  Value rows[FPN_ROWS] = {[FPN_RESULT_ROW] =
                              LLVMGetOperand(lowering->call, PROBE_OPERANDS + operands)};
  for (unsigned i = 0; i < operands; i++)
    rows[i] = LLVMGetOperand(lowering->call, PROBE_OPERANDS + i);
  const bool is_fma = operation == FPN_FMA;
  Value a = is_fma ? operate(job, FPN_MUL, rows[0], rows[1]) : rows[0];
  Value b = LLVMGetOperand(lowering->call, PROBE_OPERANDS + operands - 1);
  rows[FPN_UNROUNDED_ROW] = operate(job, is_fma ? FPN_ADD : operation, a, b);

  examine_if_new(lowering, probe, rows);
  count(lowering, offsetof(fpn_tally, count), LLVMConstAllOnes(LLVMTypeOf(lowering->mask)));
  if (operation != FPN_ADD && operation != FPN_SUB && !is_fma)
    return;
  count_if(lowering, offsetof(fpn_tally, absorbed), "fpn_probe_absorbs", a, b, rows[FPN_RESULT_ROW],
           offsetof(fpn_tally, absorbing_ratio));
  count_if(lowering, offsetof(fpn_tally, cancelled), "fpn_probe_cancels", a, b,
           rows[FPN_UNROUNDED_ROW], offsetof(fpn_tally, cancelling_ratio));
}

static void lower_probe(Lowering *lowering, Value call) {
  Job *job = lowering->job;
  const Probe *probe = probe_of(job, call);
  const unsigned unmasked =
      probe->is_tick
          ? TICK_CONDITION + 1
          : PROBE_OPERANDS + marker_operand_count(probe->shape & FPN_SHAPE_OPERATION) + 1;
  LLVMPositionBuilderBefore(job->builder, call);
  lowering->call = call;
  lowering->mask = LLVMGetNumArgOperands(call) > unmasked
                       ? LLVMGetOperand(call, unmasked)
                       : LLVMConstAllOnes(shaped_like(job->i1, LLVMGetOperand(call, unmasked - 1)));
  lowering->tally =
      LLVMBuildInBoundsGEP2(job->builder, LLVMInt8TypeInContext(job->context), lowering->counters,
                            VALUES(LLVMGetOperand(call, PROBE_OFFSET)), "");
  if (probe->is_tick)
    count(lowering, 0, LLVMGetOperand(call, TICK_CONDITION));
  else
    lower_operation(lowering, probe);
  replace_instruction(call, NULL);
}

static void lower_function(Job *job, Value function, Value file, Value cache) {
  LOCAL_LIST probes = {0};
  FOR_EACH_BLOCK (block, function)
    FOR_EACH_INSTRUCTION (instruction, block)
      if (probe_of(job, instruction))
        list_add(&probes, instruction);
  if (!probes.count)
    return;
  Lowering lowering = {.job = job};
  lowering.rows = build_variable(job->builder, function,
                                 LLVMArrayType2(job->f64, (size_t)FPN_ROWS * FPN_MOST_LANES));
  lowering.counters = build_cached_pointer(job, cache, "fpn_lease_counters", VALUES(file),
                                           LLVMGetNextInstruction(lowering.rows));
  // From the back, so that splitting a block does not move the same instructions again and again.
  for (Value call; (call = list_pop(&probes));)
    lower_probe(&lowering, call);
}

void lower_probes(Job *job) {
  Value file = LLVMGetNamedGlobal(job->module, PROFILED_FILE_NAME);
  if (!file)
    return;
  Value cache = add_variable(job, "__fpn_counters", LLVMConstNull(pointer_type(job)));
  LLVMSetThreadLocal(cache, true);
  LOCAL_LIST declared = {0};
  FOR_EACH_FUNCTION (function, job->module)
    if (declared_probe(job, function))
      list_add(&declared, function);
    else
      lower_function(job, function, file, cache);
  FOR_EACH (Value, function, &declared)
    LLVMDeleteFunction(function);
}
