// Lowers float-float. A double is either *computed*, and then exists only as a pair, or untouched,
// and then keeps its 64 bits. A computed value is packed into bits where a use needs them.
#ifndef FPN_PAIR_LOWER_H
#define FPN_PAIR_LOWER_H

#include "pair/routines.h"
#include "support/markers.h"

// In the order in which they run.
// placement.c. Before the vectoriser. `chains` is as for make_chains.
void prepare_pair_loop(Job *job, Block block, unsigned *chains);
// calls.c. Before any function is lowered: lets internal functions take and return pairs.
void pass_pairs_between_functions(Job *job);
// lower.c. Leaves the function without this format's markers, and without double arithmetic,
// comparisons or conversions.
void lower_pairs(Job *job, Value function, fpn_format format);
// placement.c. After the steps have been shared and hoisted, and before they form regions.
void place_hot_paths(Job *job, Value function);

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
// Whether it is a constant that its pair spells exactly.
bool is_exact_pair(Value value, fpn_format format);
Form constant_pair(Job *job, fpn_pair pair, unsigned lanes);
fpn_pair pair_of_constant(double x, fpn_format format);

#endif
