#include "profile/probes.h"

#include "support/markers.h"

#include <stdlib.h>
#include <string.h>

#define PREFIX "__fpn_probe."

static Value declare(Job *job, const char *name, Type *parameters, unsigned count) {
  Value function = LLVMGetNamedFunction(job->module, name);
  if (function)
    return function;
  function = LLVMAddFunction(
      job->module, name,
      LLVMFunctionType(LLVMVoidTypeInContext(job->context), parameters, count, false));
  describe_effects(function, false);
  add_attribute(function, "nocallback", 0);
  // One call for two sites would have an offset that differs from lane to lane.
  add_attribute(function, "nomerge", 0);
  set_string_attribute(function, "call-inline-cost", "0");
  return function;
}

void build_probe(Job *job, Probe probe, Value *arguments, unsigned count) {
  Type parameters[PROBE_OPERANDS + FPN_MOST_OPERANDS + 1];
  for (unsigned i = 0; i < count; i++)
    parameters[i] = LLVMTypeOf(arguments[i]);
  const char *name = job_text(job, PREFIX "%u.%u.x%u", probe.is_tick, probe.shape,
                              lanes_of(LLVMTypeOf(arguments[count - 1])));
  build_call(job->builder, declare(job, name, parameters, count), arguments, count);
}

const Probe *declared_probe(Job *job, Value function) {
  if (!starts_with(name_of(function), PREFIX))
    return NULL;
  // By name, because a function's address may be used again after it is deleted.
  void *key = job_key(job, name_of(function));
  if (!map_get(&job->markers, key)) {
    char *rest;
    Probe probe = {.is_tick = strtoul(name_of(function) + strlen(PREFIX), &rest, 10)};
    probe.shape = strtoul(rest + 1, &rest, 10);
    map_put(&job->markers, key, job_copy(job, &probe, sizeof probe));
  }
  return map_get(&job->markers, key);
}

const Probe *probe_of(Job *job, Value value) {
  return callee_of(value) ? declared_probe(job, callee_of(value)) : NULL;
}

static Value declare_masked(Job *job, Value scalar, unsigned lanes) {
  Type parameters[PROBE_OPERANDS + FPN_MOST_OPERANDS + 2];
  const unsigned count = LLVMCountParams(scalar);
  LLVMGetParamTypes(LLVMGlobalGetValueType(scalar), parameters);
  for (unsigned i = 0; i < count; i++)
    if (parameters[i] == job->f64 || parameters[i] == job->i1)
      parameters[i] = with_lanes(parameters[i], lanes);
  parameters[count] = with_lanes(job->i1, lanes);
  return declare(job, job_text(job, "%s.masked%u", name_of(scalar), lanes), parameters, count + 1);
}

void declare_vector_probes(Job *job) {
  FOR_EACH_FUNCTION (function, job->module) {
    const Probe *probe = declared_probe(job, function);
    if (probe && !lanes_of(LLVMTypeOf(LLVMGetLastParam(function))))
      offer_masked_forms(
          job, function,
          probe->is_tick ? "uv" : job_text(job, "%.*s", (int)LLVMCountParams(function), "uuvvvv"),
          declare_masked);
  }
}
