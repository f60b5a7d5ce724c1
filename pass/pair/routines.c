#include "pair/routines.h"

#include "device/device.h"
#include "expand/template.h"
#include "support/build.h"
#include "support/runtime.h"

#include <string.h>

// A step's name is its routine's, then a dot and its variant.
const char *routine_of(Job *job, const Step *step) {
  return job_text(job, "%.*s", (int)strcspn(step->name, "."), step->name);
}

const char *form_named(Job *job, const char *name, const char *suffix) {
  const char *full = job_text(job, "fpn_%s%s", name, suffix);
  return runtime_definition(job, RUNTIME_PAIR, full) ? full : NULL;
}

const char *hot_form(Job *job, fpn_format format, const char *name) {
  const char *fast = is_fast(format) ? form_named(job, name, "_fast") : NULL;
  return fast ? fast : form_named(job, name, "_hot");
}

bool is_pair(Type type) {
  return LLVMGetTypeKind(type) == LLVMStructTypeKind;
}

Form form_of_result(Job *job, Value result) {
  Value hi = build_member(job->builder, result, 0);
  return (Form){{hi, build_member(job->builder, result, 1)}};
}

// The back end hurries over the other routines, which serve only what a hot path has refused.
static void mark_as_hot(Value routine) {
  LOCAL_LIST callees = {0};
  for (; routine; routine = list_pop(&callees))
    if (!LLVMIsDeclaration(routine) && !has_attribute(routine, "hot")) {
      add_attribute(routine, "hot", 0);
      list_callees(routine, &callees);
    }
}

Value build_routine(Job *job, fpn_format format, const char *name, Value *arguments,
                    unsigned count) {
  if (is_fast(format) && hot_form(job, format, name))
    return instantiate(job, RUNTIME_PAIR, hot_form(job, format, name), arguments, count);
  const char *total = form_named(job, name, "");
  if (outlines_hot_paths(job) && !hot_form(job, format, name))
    mark_as_hot(runtime_definition(job, RUNTIME_PAIR, total));
  Value result = call_runtime_by_lane(job, RUNTIME_PAIR, total, arguments, count);
  if (opcode_of(result) == LLVMCall)
    LLVMSetTailCall(result, true);
  if (!is_fast(format) || !is_pair(LLVMTypeOf(result)))
    return result;
  Form pair = form_of_result(job, result);
  return call_runtime_by_lane(job, RUNTIME_PAIR, "fpn_unbox", pair.parts, COUNT(pair.parts));
}

Form change_pair_sign(Job *job, const Domain *domain, Form pair, bool absolute) {
  Builder builder = job->builder;
  // NVIDIA's negation is an addition, which would lose the payload of a box.
  if (!absolute && (job->target.arch != ARCH_NVPTX || is_fast(domain->format)))
    return (Form){{build_negation(job, pair.parts[0]), LLVMBuildFNeg(builder, pair.parts[1], "")}};
  Type type = shaped_like(job->i32, pair.parts[0]);
  Value flip = const_int(type, UINT32_C(1) << 31);
  if (absolute)
    flip = LLVMBuildAnd(builder, LLVMBuildBitCast(builder, pair.parts[0], type, ""), flip, "");
  for (size_t i = 0; i < COUNT(pair.parts); i++) {
    Value bits =
        LLVMBuildXor(builder, LLVMBuildBitCast(builder, pair.parts[i], type, ""), flip, "");
    pair.parts[i] = build_from_bits(job, bits, job->f32);
  }
  return pair;
}

void negate_arguments(Job *job, const Step *step, fpn_format format, Value *arguments) {
  for (unsigned i = 0; step->variant >> i; i++)
    if (step->variant >> i & 1) {
      const Form pair = change_pair_sign(job, &(Domain){.format = format},
                                         (Form){{arguments[i], arguments[i + 1]}}, false);
      memcpy((void *)&arguments[i], (const void *)pair.parts, sizeof pair.parts);
    }
}

static Value build_body(Job *job, const Step *step, Value *parameters, unsigned count) {
  negate_arguments(job, step, step->format, parameters);
  return build_routine(job, step->format, routine_of(job, step), parameters, count);
}

Value call_routine(Job *job, fpn_format format, const char *name, unsigned negated,
                   Value *arguments, unsigned count) {
  const Step step = {.name = job_text(job, "%s.%u", name, negated),
                     .kind = STEP_ROUTINE,
                     .variant = negated,
                     .format = format,
                     .pure = true,
                     .build_body = build_body,
                     .build_hot_path = hot_form(job, format, name) ? build_pair_hot_path : NULL};
  Value routine = runtime_definition(job, RUNTIME_PAIR, form_named(job, name, ""));
  Type result = LLVMGetReturnType(LLVMGlobalGetValueType(routine));
  Type half = shaped_like(job->f32, arguments[0]);
  result = is_pair(result) ? LLVMStructTypeInContext(job->context, TYPES(half, half), false)
                           : shaped_like(result, arguments[0]);
  return build_pair_step(job, &step, result, arguments, count);
}
