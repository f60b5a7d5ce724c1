// A marker is a call that stands for one operation in a format, such as fpnarrow.add.bf16.f64. The
// optimiser can move, merge and vectorise it, but cannot change its result.
#ifndef FPN_MARKERS_H
#define FPN_MARKERS_H

#include "format/operations.h"
#include "math/pair_math.h"
#include "support/job.h"

// A marker's kind is an fpn_operation or one of these.
enum {
  MARKER_ROUND = FPN_ROUND, // a value in the format, for -fpnarrow-math=round
  MARKER_COMPARED,          // the operand of a comparison or conversion
  MARKER_OPERAND,           // the form of an operand, which only steps make
  MARKER_DOMAIN,            // sets errno for an operand and its root, as sqrt would
  // For float-float only. A pair crosses an internal call as the two halves of a double.
  MARKER_TO_HALVES,
  MARKER_FROM_HALVES,
#define X(name, operands) MARKER_##name,
  FPN_PAIR_FUNCTIONS(X)
#undef X
      MARKER_KIND_COUNT,
};

_Static_assert(MARKER_COMPARED - FPN_COMPARED == 0 && MARKER_OPERAND - FPN_OPERAND == 0,
               "the runtime takes a kind as its task");

typedef struct {
  unsigned kind;
  fpn_format format;
  bool strict;   // it may depend on the rounding mode, and the program may read its exception flags
  bool has_word; // a last operand holds its dynamic format, which its scope decides
} Marker;

const char *marker_kind_name(unsigned kind);
unsigned marker_operand_count(unsigned kind);
// Whether it may be merged with an equal one, hoisted or dropped.
bool is_pure(const Marker *marker);
// Gives a marker's or a step's function the attributes that say so.
void describe_effects(Value function, bool pure);

Value build_marker(Job *job, Marker marker, Value *operands);
// NULL unless `value` is a call of a marker.
const Marker *marker_of(Job *job, Value value);
// The same for the name of the function that it calls.
const Marker *marker_named(Job *job, const char *name);
void declare_vector_markers(Job *job);
void erase_unused_markers(Job *job);
#define VECTOR_FORMS_ATTRIBUTE "vector-function-abi-variant"
// Tells the vectoriser of the masked forms that `declare_form` declares. `shapes` has a letter for
// each parameter: v if it has lanes, u if not.
void offer_masked_forms(Job *job, Value function, const char *shapes,
                        Value (*declare_form)(Job *job, Value scalar, unsigned lanes));

#endif
