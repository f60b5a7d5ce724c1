#include "support/markers.h"

#include <string.h>

#define PREFIX "fpnarrow."

static const struct {
  const char *name;
  unsigned operands;
} kinds[MARKER_KIND_COUNT] = {
#define X(operation, name, operands) [operation] = {#name, operands},
    FPN_OPERATIONS(X)
#undef X
        [MARKER_ROUND] = {"round", 1},
    [MARKER_COMPARED] = {"compared", 1},
    [MARKER_OPERAND] = {"operand", 1},
    [MARKER_DOMAIN] = {"domain", 2},
    [MARKER_TO_HALVES] = {"to_halves", 1},
    [MARKER_FROM_HALVES] = {"from_halves", 1},
#define X(name, operands) [MARKER_##name] = {#name, operands},
    FPN_PAIR_FUNCTIONS(X)
#undef X
};

const char *marker_kind_name(unsigned kind) {
  return kinds[kind].name;
}

unsigned marker_operand_count(unsigned kind) {
  return kinds[kind].operands;
}

// A dynamic format may change at any call, and may turn out to be stochastic.
bool is_pure(const Marker *marker) {
  return marker->kind != MARKER_DOMAIN && !marker->strict && !fpn_is_dynamic(marker->format) &&
         fpn_arithmetic_of(marker->format) != FPN_STOCHASTIC;
}

void describe_effects(Value function, bool pure) {
  static const char *const always[] = {"nounwind", "willreturn", "nosync", "nofree"};
  for (size_t i = 0; i < COUNT(always); i++)
    add_attribute(function, always[i], 0);
  add_attribute(function, "memory", pure ? MEMORY_NONE : MEMORY_INACCESSIBLE);
  if (pure)
    add_attribute(function, "speculatable", 0);
}

static Value declare(Job *job, const Marker *marker, unsigned lanes, bool masked) {
  const char *name = job_text(job, PREFIX "%s.%s%s%s.%sf64%s", kinds[marker->kind].name,
                              fpn_format_name(marker->format).text, marker->strict ? ".strict" : "",
                              marker->has_word ? ".word" : "",
                              lanes ? job_text(job, "v%u", lanes) : "", masked ? ".masked" : "");
  Value function = LLVMGetNamedFunction(job->module, name);
  if (function)
    return function;
  Type type = with_lanes(job->f64, lanes), parameters[] = {type, type, type, type, type};
  unsigned count = kinds[marker->kind].operands;
  if (marker->has_word)
    parameters[count++] = job->i32;
  parameters[count] = with_lanes(job->i1, lanes);
  function =
      LLVMAddFunction(job->module, name, LLVMFunctionType(type, parameters, count + masked, false));
  describe_effects(function, is_pure(marker));
  if (marker->kind == MARKER_DOMAIN)
    add_attribute(function, "memory", MEMORY_INACCESSIBLE | MEMORY_WRITES_ERRNO);
  add_attribute(function, "nocallback", 0);
  // At the price of a call, few functions would be inlined and so few loops vectorised.
  set_string_attribute(function, "call-inline-cost", "8");
  return function;
}

Value build_marker(Job *job, Marker marker, Value *operands) {
  Value function = declare(job, &marker, lanes_of(LLVMTypeOf(operands[0])), false);
  return build_call(job->builder, function, operands, LLVMCountParams(function));
}

const Marker *marker_named(Job *job, const char *name) {
  char *rest = job_text(job, "%s", name + strlen(PREFIX));
  const char *kind = strsep(&rest, "."), *format = strsep(&rest, ".");
  fpn_spec spec;
  if (!rest || fpn_parse_spec(format, &spec))
    return NULL;
  for (Marker marker = {0, spec.format, starts_with(rest, "strict."), strstr(rest, "word.")};
       marker.kind < MARKER_KIND_COUNT; marker.kind++)
    if (strcmp(kind, kinds[marker.kind].name) == 0)
      return job_copy(job, &marker, sizeof marker);
  return NULL;
}

static const Marker *declared_marker(Job *job, Value function) {
  if (!starts_with(name_of(function), PREFIX) || !LLVMIsDeclaration(function))
    return NULL;
  if (!map_get(&job->markers, function))
    map_put(&job->markers, function, (void *)marker_named(job, name_of(function)));
  return map_get(&job->markers, function);
}

const Marker *marker_of(Job *job, Value value) {
  return callee_of(value) ? declared_marker(job, callee_of(value)) : NULL;
}

void erase_unused_markers(Job *job) {
  LOCAL_LIST unused = {0};
  FOR_EACH_FUNCTION (function, job->module)
    if (declared_marker(job, function) && !LLVMGetFirstUse(function))
      list_add(&unused, function);
  FOR_EACH (Value, function, &unused) {
    map_put(&job->markers, function, NULL);
    LLVMDeleteFunction(function);
  }
}

// Only masked forms are offered. The loop vectoriser takes them, and the SLP vectoriser, which would
// tie independent recurrences together, does not.
void offer_masked_forms(Job *job, Value function, const char *shapes,
                        Value (*declare_form)(Job *job, Value scalar, unsigned lanes)) {
  const char *variants = "";
  for (unsigned lanes = 2; lanes <= 8; lanes *= 2)
    variants = job_text(job, "%s%s_ZGV_LLVM_M%u%s_%s(%s)", variants, *variants ? "," : "", lanes,
                        shapes, name_of(function), name_of(declare_form(job, function, lanes)));
  set_string_attribute(function, VECTOR_FORMS_ATTRIBUTE, variants);
}

static Value declare_masked(Job *job, Value scalar, unsigned lanes) {
  return declare(job, declared_marker(job, scalar), lanes, true);
}

void declare_vector_markers(Job *job) {
  FOR_EACH_FUNCTION (function, job->module) {
    const Marker *marker = declared_marker(job, function);
    if (marker && !marker->strict && !lanes_of(LLVMGetReturnType(LLVMGlobalGetValueType(function))))
      offer_masked_forms(job, function,
                         job_text(job, "%.*s%s", (int)kinds[marker->kind].operands, "vvv",
                                  marker->has_word ? "u" : ""),
                         declare_masked);
  }
}
