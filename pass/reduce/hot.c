// The hot path of reduced formats: round the mantissa, and leave the range to one watch.
#include "reduce/lower.h"

#include "expand/template.h"
#include "reduce/margins.h"
#include "reduce/reduce.h"
#include "reduce/watch.h"
#include "support/build.h"

enum { FEWEST_DENSE_VECTORS = 8 };

typedef struct {
  Job *job;
  fpn_format compiled;
  Value format, rounding;
  Value splitter; // NULL to round on the bits
  Watch watch;
  Margins margins;
} HotPath;

// Dynamic code has one hot path, for fp_custom and for :ieee.
static fpn_arithmetic hot_rounding(fpn_format format) {
  return fpn_is_dynamic(format) ? FPN_NEAREST : fpn_arithmetic_of(format);
}

static bool splits(const Job *job, fpn_format format) {
  if (!job->target.has_simd || hot_rounding(format) > FPN_NEAREST)
    return false;
  return fpn_mantissa(format) != FPN_MAX_MANTISSA && fpn_hot_can_split(format);
}

// Binary64's own rounding can make a tie of such a format, so each result needs a look.
static bool is_wide(fpn_format format, bool splitting) {
  return splitting && !fpn_is_dynamic(format) && fpn_is_ieee(format) &&
         fpn_mantissa(format) > FPN_SHORT_MANTISSA;
}

// A format with the same limits, for which the runtime knows them.
static fpn_format format_for_limits(fpn_format format, bool splitting) {
  return is_wide(format, splitting) ? fpn_resized(format, FPN_MANTISSA_FIELD, FPN_SHORT_MANTISSA)
                                    : format;
}

// Splitting needs the default rounding mode, and raises exception flags of its own.
static bool step_splits(const Job *job, const Step *step) {
  return splits(job, step->format) && may_round_by_value(job, step);
}

bool has_reduced_hot_path(const Job *job, const Step *step) {
  const bool splitting = step_splits(job, step);
  return fpn_is_dynamic(step->format) ||
         fpn_hot_ceiling(format_for_limits(step->format, splitting), hot_rounding(step->format),
                         splitting) >= 0;
}

// Below 2^-1042 the top word is zero. Only 11 exponent bits let an operation get there, or 10 with
// subnormals. A sum that does is exact and needs no rounding.
static Scrutiny scrutiny_of_result(const HotPath *path, fpn_operation operation) {
  const bool scales = operation == FPN_MUL || operation == FPN_DIV || operation == FPN_FMA;
  return scales && path->splitter &&
                 fpn_exponent(path->compiled) + fpn_is_ieee(path->compiled) >= FPN_MAX_EXPONENT
             ? WATCH_ALL_BITS
             : WATCH_TOP_WORD;
}

// Rounding the bits to nearest flushes such a value by itself, if that drops more than 32 of them.
static Scrutiny scrutiny_of_inputs(const HotPath *path) {
  const bool flushes = !path->splitter && fpn_mantissa(path->compiled) < 20 &&
                       hot_rounding(path->compiled) <= FPN_TOWARD_ZERO;
  return flushes ? WATCH_TOP_WORD : WATCH_ALL_BITS;
}

// A scalar result is often on the path that bounds a loop's speed. The rest is bound by its number
// of instructions.
static const char *split_routine(Job *job, const Step *step, Value x) {
  Value function = LLVMGetBasicBlockParent(LLVMGetInsertBlock(job->builder));
  if (fpn_mantissa(step->format) > FPN_SHORT_MANTISSA || !has_float_fma(job->target, function))
    return "fpn_hot_split";
  const bool urgent = is_operation(step->kind) && !lanes_of(LLVMTypeOf(x));
  return urgent ? "fpn_hot_split_soon" : "fpn_hot_split_fused";
}

Value build_rounding_in_range(Job *job, const Step *step, Value x, Value format) {
  if (fpn_is_dynamic(step->format) || !splits(job, step->format))
    return build_bit_rounding(job, x, format);
  Value splitter = instantiate(job, RUNTIME_REDUCE, "fpn_hot_splitter", VALUES(format));
  return instantiate(job, RUNTIME_REDUCE, split_routine(job, step, x), VALUES(x, splitter));
}

static Value split(HotPath *path, Value x) {
  return instantiate(path->job, RUNTIME_REDUCE,
                     split_routine(path->job, path->watch.region->step, x),
                     VALUES(x, path->splitter));
}

static Value round_watched(HotPath *path, Value x, Value tickets, Scrutiny scrutiny) {
  watch_value(&path->watch, x, scrutiny);
  if (path->splitter)
    return split(path, x);
  return instantiate(path->job, RUNTIME_REDUCE, "fpn_hot_round",
                     VALUES(x, path->format, path->rounding, tickets));
}

static Value round_compared(HotPath *path, Value x) {
  Job *job = path->job;
  Builder builder = job->builder;
  HotPath nearest = *path;
  if (is_stochastic(path->compiled))
    nearest.rounding = const_int(job->i32, FPN_NEAREST);
  Value rounded = round_watched(&nearest, x, const_int(job->i64, 0), WATCH_ALL_BITS);
  path->watch = nearest.watch;
  if (!fpn_is_dynamic(path->compiled))
    return rounded;
  return LLVMBuildSelect(builder, build_has_arithmetic(job, path->format, FPN_CUSTOM), x, rounded,
                         "");
}

static Value build_operation(HotPath *path, Region *region, Value tickets) {
  Job *job = path->job;
  const Step *step = region->step;
  Value x[FPN_MOST_OPERANDS], operation = const_int(job->i32, step->kind);
  for (unsigned i = 0; i < FPN_MOST_OPERANDS; i++) {
    const bool present = i < marker_operand_count(step->kind);
    x[i] = region->arguments[present ? i : 0];
    if (present && is_stochastic(step->format) && !(step->variant >> i & 1)) {
      Value aside = const_int(LLVMTypeOf(tickets), (i + 1) * FPN_TICKET_ASIDE);
      x[i] =
          round_watched(path, x[i], LLVMBuildAdd(job->builder, tickets, aside, ""), WATCH_ALL_BITS);
    }
  }
  Value result = instantiate(job, RUNTIME_REDUCE, "fpn_hot_operate",
                             VALUES(operation, x[0], x[1], x[2], path->rounding));
  region_require(region, is_wide(step->format, path->splitter)
                             ? build_result_serves(job, step, x, result)
                             : instantiate(job, RUNTIME_REDUCE, "fpn_hot_result_serves",
                                           VALUES(operation, x[0], x[1], x[2], result, path->format,
                                                  path->rounding)));
  const bool adds = step->kind == FPN_ADD || step->kind == FPN_SUB;
  const unsigned depth = adds ? depth_of_sum(&path->margins, x[0], x[1]) : 0;
  if (LLVMGetMetadata(region->call, metadata_kind(region->call, ONLY_SCALES))) {
    watch_value(&path->watch, result, scrutiny_of_result(path, step->kind));
  } else if (depth) {
    result = split(path, result);
  } else {
    result = round_watched(path, result, tickets, scrutiny_of_result(path, step->kind));
  }
  note_depth(&path->margins, result, depth);
  return build_struct(job->builder, VALUES(result, result));
}

static Value build_hot_step(HotPath *path, Region *region) {
  const Step *step = region->step;
  Value tickets = is_stochastic(step->format)
                      ? lane_tickets(path->job, step, region->arguments, region->count)
                      : const_int(path->job->i64, 0);
  if (is_operation(step->kind))
    return build_operation(path, region, tickets);
  if (step->kind == MARKER_COMPARED)
    return round_compared(path, region->arguments[0]);
  Value rounded = round_watched(path, region->arguments[0], tickets, scrutiny_of_inputs(path));
  note_depth(&path->margins, rounded, 0);
  return rounded;
}

enum { SPLITTER, FLOOR, CEILING };

// The step's variant says whether the hot path splits.
static Value build_limits(Job *job, const Step *step, Value *parameters, unsigned count) {
  const fpn_format similar = format_for_limits(step->format, step->variant);
  Value format = format_in_effect(job, step, parameters, count);
  Value method[] = {similar == step->format ? format : const_int(job->i32, similar),
                    const_int(job->i32, hot_rounding(step->format)),
                    const_int(job->i1, step->variant)};
  Value limits[] = {
      [SPLITTER] = instantiate(job, RUNTIME_REDUCE, "fpn_hot_splitter", VALUES(format)),
      [FLOOR] = instantiate(job, RUNTIME_REDUCE, "fpn_hot_floor", method, COUNT(method)),
      [CEILING] = instantiate(job, RUNTIME_REDUCE, "fpn_hot_ceiling", method, COUNT(method))};
  return build_struct(job->builder, limits, COUNT(limits));
}

// They take some forty instructions, and a function needs them anew after each call in it.
static Value limits_for(Region *region, bool splitting) {
  Job *job = region->job;
  const Step step = {.name = splitting ? "limits.split" : "limits",
                     .variant = splitting,
                     .format = region->step->format,
                     .pure = true,
                     .keeps_registers = true,
                     .build_body = build_limits};
  Value *word = &region->arguments[region->count - 1];
  if (!fpn_is_dynamic(step.format) || !job->target.has_simd ||
      region->nesting == IN_LOOPLESS_FUNCTION)
    return build_limits(job, &step, word, 1);
  Type type = LLVMStructTypeInContext(job->context, TYPES(job->f64, job->i32, job->i32), false);
  return build_step(job, &step, type, word, 1);
}

// The setting may be one that has no hot path. Vector loops find that out by failing.
static void leave_if_hopeless(Region *region, Value ceiling) {
  Builder builder = region->job->builder;
  Block next = add_next_block(region->job);
  Value hopeful = LLVMBuildICmp(builder, LLVMIntSGE, ceiling, const_int(region->job->i32, 0), "");
  build_likely_branch(builder, hopeful, next, region_cold_path(region));
  LLVMPositionBuilderAtEnd(builder, next);
}

void build_reduced_hot_path(Region *region) {
  Job *job = region->job;
  region_next(region);
  const fpn_format compiled = region->step->format;
  HotPath path = {.job = job,
                  .compiled = compiled,
                  .format = format_in_effect(job, region->step, region->arguments, region->count),
                  .rounding = const_int(job->i32, hot_rounding(compiled)),
                  .watch = {.region = region}};
  const bool splitting = step_splits(job, region->step);
  Value limits = limits_for(region, splitting);
  path.splitter = splitting ? build_member(job->builder, limits, SPLITTER) : NULL;
  path.watch.floor = build_member(job->builder, limits, FLOOR);
  path.watch.ceiling = build_member(job->builder, limits, CEILING);
  if (fpn_is_dynamic(compiled) && job->target.has_simd &&
      !lanes_of(LLVMTypeOf(region->arguments[0])))
    leave_if_hopeless(region, path.watch.ceiling);
  // Splitting keeps a NaN, where rounding its bits could carry out of them.
  path.watch.every_nan = !path.splitter;
  const unsigned vectors = region->steps / (lanes_of(LLVMTypeOf(region->arguments[0])) ? 1 : 2);
  path.watch.dense = path.splitter && vectors >= FEWEST_DENSE_VECTORS;
  path.margins = start_margins(compiled, splitting);
  do
    region_define(region, build_hot_step(&path, region));
  while (region_next(region));
  finish_margins(&path.margins, &path.watch);
  watch_finish(&path.watch);
}
