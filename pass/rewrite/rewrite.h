// The first stage, which finds every double operation before the optimiser can fold or fuse it.
#ifndef FPN_REWRITE_H
#define FPN_REWRITE_H

#include "support/callees.h"
#include "support/markers.h"

// The work on one function.
typedef struct {
  Job *job;
  Value function;
  fpn_format format;
  Value instruction; // the one being rewritten; the builder stands before it
  unsigned operations[FPN_OPERATION_COUNT], flagged;
  List instructions;
} Rewrite;

// walk.c. Returns whether anything stays at full precision.
bool rewrite_function(Job *job, Value function, fpn_format format);
// Whether the whole module stays in binary64.
bool changes_nothing(const Job *job);
// Has the walk visit a value that it has built itself, and returns it.
Value walk_later(Rewrite *rewrite, Value value);

// operate.c. Builds the marker of one operation. Operands that it does not have are NULL.
Value operate(Rewrite *rewrite, fpn_operation operation, Value a, Value b, Value c);
Value mark(Rewrite *rewrite, unsigned kind, Value value);
// Under :ieee a program compares and converts what a narrower type would hold.
bool rounds_comparisons(const Rewrite *rewrite);
Value mark_compared(Rewrite *rewrite, Value value);
// Does so with the current instruction's double operands, if the format asks for it.
void round_compared(Rewrite *rewrite);

// spell_out.c. Each returns the value that replaces the current instruction.
Value spell_out_compound(Rewrite *rewrite, const Callee *callee);
// These return NULL for what they leave as it is.
Value spell_out_atomic(Rewrite *rewrite);
Value spell_out_power(Rewrite *rewrite);

// pairs.c. Returns whether it has dealt with the current instruction.
bool rewrite_for_pairs(Rewrite *rewrite);

// device.c and opencl.c. Likewise.
bool rewrite_for_cuda(Rewrite *rewrite);
bool rewrite_for_opencl(Rewrite *rewrite);

// full_precision.c. Deals with the current instruction as -fpnarrow-math says.
void flag_full_precision(Rewrite *rewrite, const char *what);
// A copy of the current call, with its arguments and results rounded.
Value build_rounded_call(Rewrite *rewrite);

// simd.c. Returns whether it has dealt with the current call, which may get a replacement.
bool rewrite_simd(Rewrite *rewrite, Value *replacement);

// assembly.c. Returns the replacement, if there is one.
Value rewrite_assembly(Rewrite *rewrite);

// libraries.c. Flags the current call if it is known to compute elsewhere.
void check_library_call(Rewrite *rewrite);
// How to speak of a numerical library's function. NULL for any other.
const char *library_routine(Job *job, Value function);

// supply.c. Before and after the walk over a module.
void supply_definitions(Job *job, List *functions);
void withdraw_idle_stand_ins(Job *job);

// own_copies.c. After the walk over a module.
void keep_own_copies(Job *job);
// Until then, on a function that depends on the format although it has no marker.
#define OWN_COPY_ATTRIBUTE "fpnarrow-own-copy"
bool depends_on_format(Job *job, Value function);
const char *own_name(Job *job, const char *name);
void add_alias(Job *job, Value global, const char *name);

// instantiations.c. Before and after shared definitions get their own names.
void reach_instantiations(Job *job);
void publish_instantiations(Job *job);

// flushing.c. Warns if the current call makes the processor flush subnormals.
void check_flushing(Rewrite *rewrite);

// assumptions.c. Removes the promises that held for binary64 and do not for the format.
void drop_assumptions(Rewrite *rewrite);

#endif
