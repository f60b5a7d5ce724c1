// What x86.c and aarch64.c say of their processors' intrinsics, and what they share.
#ifndef FPN_SIMD_H
#define FPN_SIMD_H

#include "rewrite/rewrite.h"

typedef struct {
  const char *pattern; // of the name after the processor's prefix
  enum { SIMD_COMPUTES, SIMD_EXACT } role;
  // Builds the same from generic IR, or returns NULL. For what is exact, only float-float needs it.
  Value (*spell_out)(Rewrite *rewrite, int variant);
  int variant;
  unsigned compared; // a bit for each operand that it compares or converts
} SimdIntrinsic;

// Each ends with an empty entry. The first match counts.
extern const SimdIntrinsic x86_intrinsics[], aarch64_intrinsics[];

enum { FIRST = 1, SECOND = 2, BOTH = FIRST | SECOND, LOW_LANE_ONLY = 1 << 8 };

static inline Value simd_operand(const Rewrite *rewrite, unsigned index) {
  return LLVMGetOperand(rewrite->instruction, index);
}

static inline const char *simd_name(const Rewrite *rewrite) {
  return name_of(callee_of(rewrite->instruction));
}

// Lanes `first`, `first + step` and so on of a, then b. One lane comes as a scalar.
Value take_lanes(Job *job, Value a, Value b, unsigned first, unsigned step, unsigned count);
Value even_lanes(Job *job, Value vector);
Value odd_lanes(Job *job, Value vector);
Value interleave(Job *job, Value even, Value odd);
// Operates on the neighbouring lanes of operands 0 and 1. The variant is an fpn_operation.
Value spell_out_pairwise(Rewrite *rewrite, int operation);
// a - b in the even lanes and a + b in the odd ones, or the reverse.
Value alternate(Rewrite *rewrite, Value a, Value b, bool subtracts_first);

// Generic instructions, which the walk then meets as it would the program's.
Value generic_compare(Rewrite *rewrite, LLVMRealPredicate predicate, Value a, Value b);
Value generic_intrinsic(Rewrite *rewrite, const char *name, Value *arguments, unsigned count);
Value generic_cast(Rewrite *rewrite, LLVMOpcode opcode, Value value, Type scalar);

#endif
