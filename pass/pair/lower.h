// Lowers float-float. A double is either *computed*, and then exists only as a pair, or untouched,
// and then keeps its 64 bits. A computed value is packed into bits where a use needs them.
#ifndef FPN_PAIR_LOWER_H
#define FPN_PAIR_LOWER_H

#include "expand/forms.h"
#include "expand/regions.h"
#include "support/markers.h"

// calls.c. Before any function is lowered: lets internal functions take and return pairs.
void pass_pairs_between_functions(Job *job);
// lower.c. Leaves the function without this format's markers, and without double arithmetic,
// comparisons or conversions.
void lower_pairs(Job *job, Value function, fpn_format format);

typedef struct {
  Job *job;
  Value function;
  fpn_format format;
  const Domain *domain;
  Forms forms;
  Map computed;
  Map observed; // values whose bits matter to some use
  Map never_negative;
  List packed_uses; // for each: the user, the number of its operand, and the bits
} Pairs;

// prepare.c. Rewrites some operations as others that suit pairs better.
void prepare_for_pairs(Pairs *pairs);

// analysis.c. Fills the maps, and settles each value that is both observed and computed with.
void analyse_pairs(Pairs *pairs);
// Whether an instruction yields a pair of its own.
bool makes_pair(const Pairs *pairs, Value instruction);
// NULL unless it is a marker of this format.
const Marker *pair_marker(const Pairs *pairs, Value value);
bool is_never_negative(const Map *set, Value value);

// arithmetic.c. For an instruction that makes a pair.
Form build_pair(Pairs *pairs, Value instruction);
// The bits of a computed value that is exactly a float; otherwise NULL.
Value pack_if_float(Pairs *pairs, Value value);

// exact.c. What an instruction does, by the name that its intrinsic has or would have; or "".
const char *operation_name(Job *job, Value instruction);
// The replacement of an instruction that is exact in binary64, or NULL if it can stay.
Value lower_exact(Pairs *pairs, Value instruction);
// Whether that has a replacement for a function of this name.
bool has_exact_lowering(const char *name);

// compare.c
Value lower_comparison(Pairs *pairs, Value instruction);
Value lower_class_test(Pairs *pairs, Value instruction);
// Whether a comparison or class test has the same outcome for a pair and for its binary64 value.
bool ignores_low_bits(Job *job, Value instruction);

// values.c. The first two leave the builder before `user`.
Form pair_for(Pairs *pairs, Value value, Value user);
// As 64-bit integers.
Value bits_for(Pairs *pairs, Value value, Value user);
Form unpack(Job *job, const Domain *domain, Value value);
Form change_pair_sign(Job *job, const Domain *domain, Form pair, bool absolute);
// Whether it is a constant that its pair spells exactly.
bool is_exact_pair(Value value, fpn_format format);
// Casts bits to `scalar`, or a vector of it, after integer work on their sign.
Value build_from_bits(Job *job, Value bits, Type scalar);
Form constant_pair(Job *job, fpn_pair pair, unsigned lanes);
fpn_pair pair_of_constant(double x, fpn_format format);

// routines.c. Calls a routine of the runtime, named without fpn_, as a step. Pairs are passed as two
// floats. `negated` has bit n set if the pair at arguments n and n + 1 is negated first.
Value call_routine(Job *job, fpn_format format, const char *name, unsigned negated,
                   Value *arguments, unsigned count);
Form form_of_result(Job *job, Value result);
// For the body of a step.
Value build_routine(Job *job, fpn_format format, const char *name, Value *arguments,
                    unsigned count);
void build_pair_hot_path(Region *region);

// The kinds of steps. For a comparison, compare.c builds the hot result and the condition for it.
enum { STEP_ROUTINE, STEP_COMPARISON };
Value build_hot_comparison(Region *region, Value *holds);
// The same for two plain pairs that are identical, as programs that test for equality expect.
bool may_compare_twins(const Region *region);
Value build_twin_comparison(Region *region, Value *holds);

static inline bool is_fast(fpn_format format) {
  return format == FPN_FLOAT_FLOAT_FAST_FORMAT;
}

#endif
