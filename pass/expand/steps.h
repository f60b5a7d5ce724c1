// A step is a call of a small function that the pass makes, and that is right for all operands.
// Code made of steps is correct as it stands. regions.h then gives it a hot path.
#ifndef FPN_STEPS_H
#define FPN_STEPS_H

#include "format/operations.h"
#include "support/job.h"

enum { MOST_STEP_ARGUMENTS = 8 };

typedef struct Region Region;
typedef struct Step Step;

// Returns the function's result.
typedef Value BuildBody(Job *job, const Step *step, Value *parameters, unsigned count);

struct Step {
  const char *name; // with the format and the types, it determines all that follows
  unsigned kind;    // for the lowering's own use
  unsigned variant; // likewise
  fpn_format format;
  bool pure;
  bool keeps_registers; // as one does anyway that has a hot path
  bool has_shortcuts;   // see shortcuts.h; any operand that is a NaN may stand for the result
  const Step *inner[FPN_MOST_OPERANDS]; // those that it has taken in, to make its operands
  BuildBody *build_body;
  // NULL for a step that stays a call. One region holds steps that have the same.
  void (*build_hot_path)(Region *region);
  const Step *outlined; // the step whose hot path this one has in its body
  // For a dynamic format: its result while that is fp64, which needs no rounding.
  Value (*build_in_fp64)(Job *job, const Step *step, Value *arguments);
};

// In a dynamic format, the last argument is the format's word.
Value build_step(Job *job, const Step *step, Type result, Value *arguments, unsigned count);
Value word_of_step(Value call);
// NULL unless `value` is a call of a step.
const Step *step_of(Job *job, Value value);
// Keeps the optimiser from hoisting steps out of the cold paths that come next.
void pin_steps(Job *job);
// After the last step has found its place.
void finish_steps(Job *job);

// Calls a scalar routine once for each lane of the arguments.
Value call_runtime_by_lane(Job *job, RuntimePart part, const char *name, Value *arguments,
                           unsigned count);

#endif
