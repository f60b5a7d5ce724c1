// The steps of float-float: calls of the pair routines, in the forms that runtime/pair/pair.h
// describes, and comparisons.
#ifndef FPN_PAIR_ROUTINES_H
#define FPN_PAIR_ROUTINES_H

#include "expand/forms.h"
#include "expand/regions.h"

enum { STEP_ROUTINE, STEP_COMPARISON };

static inline bool is_fast(fpn_format format) {
  return format == FPN_FLOAT_FLOAT_FAST_FORMAT;
}

// routines.c. Calls a routine of the runtime, named without fpn_, as a step. Pairs are passed as two
// floats. `negated` has bit n set if the pair at arguments n and n + 1 is negated first.
Value call_routine(Job *job, fpn_format format, const char *name, unsigned negated,
                   Value *arguments, unsigned count);
// The same as plain code, for the body of a step.
Value build_routine(Job *job, fpn_format format, const char *name, Value *arguments,
                    unsigned count);
const char *routine_of(Job *job, const Step *step);
// The full name of one form of a routine, or NULL if it has no such form.
const char *form_named(Job *job, const char *name, const char *suffix);
const char *hot_form(Job *job, fpn_format format, const char *name);
// `format` says whether the pairs may be boxes that must survive.
void negate_arguments(Job *job, const Step *step, fpn_format format, Value *arguments);
Form change_pair_sign(Job *job, const Domain *domain, Form pair, bool absolute);
bool is_pair(Type type);
Form form_of_result(Job *job, Value result);

// hot.c
void build_pair_hot_path(Region *region);
// The body of a function that tries the step's hot path before the step's own body.
Value build_hot_body(Job *job, const Step *step, Value *parameters, unsigned count);

// compare.c. The hot result, and the condition for it.
Value build_hot_comparison(Job *job, const Step *step, Value *arguments, Value *holds);
// The same for two plain pairs that are identical, as programs that test for equality expect.
bool may_compare_twins(const Job *job, const Step *step, const Value *arguments);
Value build_twin_comparison(Job *job, const Step *step, Value *arguments, Value *holds);

// placement.c
bool outlines_hot_paths(const Job *job);
// As build_step, for a `step` whose body is the total routine.
Value build_pair_step(Job *job, const Step *step, Type result, Value *arguments, unsigned count);
// That `step` again, for a call that has its hot path in the callee. NULL for any other value.
const Step *outlined_step_of(Job *job, Value value);

#endif
