#include "reduce/lower.h"

#include "expand/forms.h"
#include "reduce/reduce.h"

#include <math.h>

typedef struct {
  Job *job;
  Forms forms;
  Map words;
  Map in_format; // values of a static :ieee format that no rounding would change
  Map replacements;
} Lowering;

const char *reduced_step_name(Job *job, const Step *step) {
  const char *name = marker_kind_name(step->kind);
  return step->variant ? job_text(job, "%s%u", name, step->variant) : name;
}

static Value call_step(Job *job, Step step, Value *arguments, Value word_or_ticket) {
  unsigned count = marker_operand_count(step.kind);
  if (word_or_ticket)
    arguments[count++] = word_or_ticket;
  if (has_attribute(LLVMGetBasicBlockParent(LLVMGetInsertBlock(job->builder)), "strictfp"))
    step.variant |= KEEPS_FLAGS;
  step.name = reduced_step_name(job, &step);
  step.build_body = build_reduced_body;
  step.build_hot_path = has_reduced_hot_path(job, &step) ? build_reduced_hot_path : NULL;
  step.keeps_registers =
      step.build_hot_path || (may_round_by_value(job, &step) && !is_stochastic(step.format));
  step.has_shortcuts = may_round_by_value(job, &step);
  step.build_in_fp64 =
      step.format == FPN_DYNAMIC && job->target.has_simd ? build_step_in_fp64 : NULL;
  Type type = LLVMTypeOf(arguments[0]);
  if (is_operation(step.kind))
    type = LLVMStructTypeInContext(job->context, TYPES(type, type), false);
  return build_step(job, &step, type, arguments, count);
}

static Form convert(Job *job, const Domain *domain, Value value) {
  const fpn_format format = domain->format;
  double x;
  if (!domain->word && read_real(value, &x))
    return (Form){
        {const_real(LLVMTypeOf(value), fpn_is_ieee(format) ? fpn_ieee_operand(x, format)
                                                           : fpn_custom_reduce(x, format))}};
  const Step step = {.kind = MARKER_OPERAND, .format = format, .pure = true};
  return (Form){{call_step(job, step, (Value[2]){value}, domain->word)}};
}

static Form change_sign(Job *job, const Domain *domain, Form form, bool absolute) {
  (void)domain;
  return (Form){{absolute ? build_simple_intrinsic(job->builder, "llvm.fabs", form.parts, 1)
                          : LLVMBuildFNeg(job->builder, form.parts[0], "")}};
}

// The set maps each member to its format's constant.
static bool is_in_format(const Map *set, Value value, Value format) {
  double x;
  if (read_real(value, &x))
    return fpn_ieee_compared(x, LLVMConstIntGetZExtValue(format)) == x;
  return LLVMIsUndef(value) || map_get(set, value) == format;
}

static bool copies_values_in_format(const Map *set, Value member) {
  for (int i = 0; is_copy(member) && i < LLVMGetNumOperands(member); i++)
    if (is_copied_operand(member, i) &&
        !is_in_format(set, LLVMGetOperand(member, i), map_get(set, member)))
      return false;
  return true;
}

static void find_values_in_format(Lowering *lowering, List *markers) {
  LOCAL_LIST members = {0};
  FOR_EACH (Value, call, markers) {
    const Marker *marker = marker_of(lowering->job, call);
    if (fpn_is_ieee(marker->format)) {
      map_put(&lowering->in_format, call, const_int(lowering->job->i32, marker->format));
      list_add(&members, call);
    }
  }
  add_copies(&lowering->in_format, &members);
  keep_consistent(&lowering->in_format, &members, copies_values_in_format);
}

static bool needs_no_rounding(const Lowering *lowering, Value value, fpn_format format) {
  return is_in_format(&lowering->in_format, value, const_int(lowering->job->i32, format));
}

static const Domain *domain_of(Lowering *lowering, Value call) {
  const fpn_format format = marker_of(lowering->job, call)->format;
  return forms_domain(&lowering->forms, format,
                      fpn_is_dynamic(format) ? map_get(&lowering->words, call) : NULL);
}

// A dynamic format may saturate a power above 2, which then is none.
static bool stays_power_of_two(Value operand, fpn_format format) {
  double x;
  return is_power_of_two(operand) && read_real(operand, &x) &&
         (!fpn_is_dynamic(format) || fabs(x) <= 2);
}

static bool only_scales(Value call, const Marker *marker) {
  const unsigned kind = marker->kind;
  return (kind == FPN_MUL && stays_power_of_two(LLVMGetOperand(call, 0), marker->format)) ||
         ((kind == FPN_MUL || kind == FPN_DIV) &&
          stays_power_of_two(LLVMGetOperand(call, 1), marker->format));
}

static Value lower_operation(Lowering *lowering, Value call, const Marker *marker) {
  Job *job = lowering->job;
  const Domain *domain = domain_of(lowering, call);
  Step step = {.kind = marker->kind, .format = marker->format, .pure = is_pure(marker)};
  Value arguments[FPN_MOST_OPERANDS + 1] = {0};
  for (unsigned i = 0; i < marker_operand_count(marker->kind); i++) {
    arguments[i] = LLVMGetOperand(call, i);
    // A stochastic operation rounds its operands itself, anew each time.
    if (is_stochastic(marker->format))
      step.variant |= (unsigned)needs_no_rounding(lowering, arguments[i], marker->format) << i;
    else
      arguments[i] = form_for(&lowering->forms, domain, arguments[i], call).parts[0];
  }
  Value results = call_step(job, step, arguments, map_get(&lowering->words, call));
  if (!fpn_is_ieee(marker->format) && only_scales(call, marker))
    set_empty_metadata(results, ONLY_SCALES);
  Value stored = build_member(job->builder, results, 0);
  forms_define(&lowering->forms, domain, call, (Form){{build_member(job->builder, results, 1)}});
  return stored;
}

static bool is_result_in(Lowering *lowering, const Domain *domain, Value value) {
  while (changes_sign(value))
    value = LLVMGetOperand(value, 0);
  return !is_copy(value) && forms_know(&lowering->forms, domain, value);
}

static Value lower_rounding(Lowering *lowering, Value call, const Marker *marker) {
  const Domain *domain = domain_of(lowering, call);
  Value value = LLVMGetOperand(call, 0);
  const bool compared = marker->kind == MARKER_COMPARED;
  double x;
  if (compared && !domain->word && read_real(value, &x))
    return const_real(LLVMTypeOf(value), fpn_ieee_compared(x, marker->format));
  if (compared && (is_result_in(lowering, domain, value) ||
                   (!domain->word && needs_no_rounding(lowering, value, marker->format))))
    return NULL;
  const Step step = {
      .kind = marker->kind, .format = marker->format, .pure = compared || is_pure(marker)};
  return call_step(lowering->job, step, (Value[2]){value},
                   compared ? domain->word : map_get(&lowering->words, call));
}

// For an fp64 rule inside a narrow program.
static Value lower_binary64(Job *job, Value call, const Marker *marker) {
  Value operands[FPN_MOST_OPERANDS] = {0};
  for (unsigned i = 0; i < marker_operand_count(marker->kind); i++)
    operands[i] = LLVMGetOperand(call, i);
  return build_binary64(job, marker->kind, operands);
}

// Returns NULL for a marker that leaves its operand as it is.
static Value lower_marker(Lowering *lowering, Value call) {
  const Marker *marker = marker_of(lowering->job, call);
  LLVMPositionBuilderBefore(lowering->job->builder, call);
  if (marker->format == FPN_FP64 && !marker->strict)
    return is_operation(marker->kind) ? lower_binary64(lowering->job, call, marker) : NULL;
  return (is_operation(marker->kind) ? lower_operation : lower_rounding)(lowering, call, marker);
}

void lower_reduced(Job *job, Value function, List *markers) {
  Lowering lowering = {.job = job,
                       .forms = {.job = job,
                                 .part_count = 1,
                                 .part_type = job->f64,
                                 .convert = convert,
                                 .change_sign = change_sign}};
  place_words_and_tickets(job, function, markers, &lowering.words);
  find_values_in_format(&lowering, markers);
  FOR_EACH (Value, call, markers) {
    const unsigned kind = marker_of(job, call)->kind;
    for (unsigned i = 0; is_operation(kind) && i < marker_operand_count(kind); i++)
      forms_seed(&lowering.forms, LLVMGetOperand(call, i));
    if (is_operation(kind))
      forms_seed(&lowering.forms, call);
  }
  FOR_EACH (Value, call, markers)
    map_put(&lowering.replacements, call, lower_marker(&lowering, call));
  forms_finish(&lowering.forms);
  FOR_EACH (Value, call, markers) {
    Value replacement = map_get(&lowering.replacements, call);
    LLVMReplaceAllUsesWith(call, replacement ? replacement : LLVMGetOperand(call, 0));
  }
  FOR_EACH (Value, call, markers)
    LLVMInstructionEraseFromParent(call);
  map_free(&lowering.words);
  map_free(&lowering.in_format);
  map_free(&lowering.replacements);
}
