// Knows the functions and intrinsics that compute on doubles, under all their spellings.
#ifndef FPN_CALLEES_H
#define FPN_CALLEES_H

#include "format/operations.h"
#include "support/job.h"

typedef enum {
  CALLEE_ORDINARY,  // the program's own, which is rewritten where it is compiled
  CALLEE_OPERATION, // one fpn_operation
  CALLEE_COMPOUND,  // several, which rewrite/spell_out.c knows
  CALLEE_COMPARING, // compares or converts its operands
  CALLEE_EXACT,
  CALLEE_FULL_PRECISION,
} CalleeKind;

typedef struct {
  CalleeKind kind;
  // Without the decoration of intrinsics and libraries: "sin" for llvm.sin.f64 and for __nv_sin.
  const char *name;
  fpn_operation operation;
  bool is_intrinsic, is_constrained, is_complex;
} Callee;

// For any value. CALLEE_ORDINARY unless it is a call that has a double in its signature.
const Callee *identify_call(Job *job, Value call);
// By its name alone.
const Callee *identify_function(Job *job, Value function);
bool is_named(const Callee *callee, const char *name);

// The body of a math library's function, which must stay as it is.
bool is_library_code(Value function);

#endif
