// The step that looks at one operation, whatever its values. Its parameters are the operands, the
// result, and those below.
#include "profile/lower.h"

#include "expand/steps.h"
#include "expand/template.h"
#include "support/build.h"
#include "support/findings.h"
#include "support/markers.h"
#include "support/runtime.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

enum { COUNTERS, SITE, FORMAT, ORIGIN, FURTHER_PARAMETERS };

static Sample sample_in(const Step *step, Value *parameters) {
  const unsigned count = marker_operand_count(step->kind);
  Value *further = parameters + count + 1;
  Sample sample = {.operation = step->kind,
                   .site = further[SITE],
                   .format = further[FORMAT],
                   .fresh = ~0U,
                   .result = parameters[count]};
  for (unsigned i = 0; i < FPN_MOST_OPERANDS; i++)
    sample.operands[i] = parameters[i < count ? i : 0];
  return sample;
}

// A step of its own, because its call makes it save every register.
static Value build_examining_body(Job *job, const Step *step, Value *parameters, unsigned count) {
  Builder builder = job->builder;
  const Sample sample = sample_in(step, parameters);
  Value *further = parameters + count - FURTHER_PARAMETERS;
  Value values[FPN_ROWS] = {[FPN_RESULT_ROW] = sample.result,
                            [FPN_UNROUNDED_ROW] = build_terms(job, &sample).unrounded};
  for (unsigned i = 0; i < marker_operand_count(step->kind); i++)
    values[i] = sample.operands[i];
  Value rows =
      LLVMBuildAlloca(builder, LLVMArrayType2(job->f64, (size_t)FPN_ROWS * FPN_MOST_LANES), "");
  for (size_t row = 0; row < FPN_ROWS; row++)
    if (values[row]) {
      Value place = build_offset(job, rows, row * FPN_MOST_LANES * sizeof(double));
      LLVMSetAlignment(LLVMBuildStore(builder, values[row], place), sizeof(double));
    }
  const unsigned lanes = lanes_of(LLVMTypeOf(sample.result));
  call_runtime(job, RUNTIME_SYSTEM, "fpn_examine",
               VALUES(further[COUNTERS], sample.site, sample.format, further[ORIGIN], rows,
                      const_int(job->i32, lanes ? lanes : 1)));
  return NULL;
}

static Value build_careful_body(Job *job, const Step *step, Value *parameters, unsigned count) {
  Builder builder = job->builder;
  const Sample sample = sample_in(step, parameters);
  const Terms terms = build_terms(job, &sample);
  Value counters = parameters[count - FURTHER_PARAMETERS + COUNTERS], site = sample.site;
  Value end = LLVMBuildUnreachable(builder);
  LLVMPositionBuilderBefore(builder, end);
  build_rare_block(builder, build_is_unknown(job, counters, &sample, &terms, 1), end);

  Value low = load_from_window(job, counters, site, job->f64, offsetof(fpn_window, low));
  Value high = load_from_window(job, counters, site, job->f64, offsetof(fpn_window, high));
  Value format = load_from_window(job, counters, site, job->i32, offsetof(fpn_window, format));
  Value is_other_format = LLVMBuildICmp(builder, LLVMIntNE, format, sample.format, "");
  Value news = instantiate(job, RUNTIME_REDUCE, "fpn_probe_has_news",
                           VALUES(sample.operands[0], sample.operands[1], sample.operands[2],
                                  sample.result, terms.unrounded, low, high));
  build_rare_block(builder, LLVMBuildOr(builder, is_other_format, build_any(builder, news), ""),
                   LLVMGetBasicBlockTerminator(LLVMGetInsertBlock(builder)));
  Step examining = *step;
  examining.name = job_text(job, "%s.examine", step->name);
  examining.build_body = build_examining_body;
  build_step(job, &examining, LLVMVoidTypeInContext(job->context), parameters, count);

  LLVMPositionBuilderAtEnd(builder, LLVMGetInstructionParent(end));
  LLVMInstructionEraseFromParent(end);
  count_lost_bits(job, counters, &sample, &terms, 1);
  return NULL;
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

void build_careful_look(Job *job, Value counters, const Sample *sample) {
  const Step step = {.name = job_text(job, "probe.%s", marker_kind_name(sample->operation)),
                     .kind = sample->operation,
                     .format = FPN_DYNAMIC,
                     .build_body = build_careful_body,
                     .keeps_registers = true};
  const unsigned count = marker_operand_count(sample->operation);
  Value arguments[MOST_STEP_ARGUMENTS], *further = arguments + count + 1;
  for (unsigned i = 0; i < count; i++)
    arguments[i] = sample->operands[i];
  arguments[count] = sample->result;
  further[COUNTERS] = counters;
  further[SITE] = sample->site;
  further[FORMAT] = sample->format;
  further[ORIGIN] = origin_of(job, sample->call);
  build_step(job, &step, LLVMVoidTypeInContext(job->context), arguments,
             count + 1 + FURTHER_PARAMETERS);
}
