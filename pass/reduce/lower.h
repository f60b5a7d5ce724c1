// Lowers the markers of reduced formats to steps.
#ifndef FPN_REDUCE_LOWER_H
#define FPN_REDUCE_LOWER_H

#include "expand/regions.h"
#include "support/markers.h"

// Replaces `markers`, which are in the order of list_blocks_in_order.
void lower_reduced(Job *job, Value function, List *markers);

// A step's kind is a marker's. An operation's step returns its result twice: as it is stored, and in
// the form of an operand. After the doubles comes the word of a dynamic format, or the ticket of a
// stochastic one.
// In a stochastic step, bit n of the variant says that operand n is in the format already.
enum {
  KEEPS_FLAGS = 1 << FPN_MOST_OPERANDS, // the program may read its exception flags
  ONLY_STORED = KEEPS_FLAGS << 1,       // nothing takes the result as an operand
};
// The metadata on a step's call for a product or quotient by a power of two.
#define ONLY_SCALES "fpnarrow.scales"
const char *reduced_step_name(Job *job, const Step *step);

// words.c. Maps each marker of a dynamic format to its word, and each stochastic one to its ticket.
void place_words_and_tickets(Job *job, Value function, List *markers, Map *words);
// A variable that holds the 32 bits at `address`, read again wherever a setter may have run.
Value track_variable(Job *job, Value function, Value address);
// The format of a step's call, as a value.
Value format_in_effect(Job *job, const Step *step, Value *arguments, unsigned count);
Value build_has_arithmetic(Job *job, Value format, fpn_arithmetic arithmetic);
// The ticket of each lane, or 0.
Value lane_tickets(Job *job, const Step *step, Value *arguments, unsigned count);

// total.c
BuildBody build_reduced_body;
Value build_step_in_fp64(Job *job, const Step *step, Value *arguments);
// Whether its body may compare and compute in binary64.
bool may_round_by_value(const Job *job, const Step *step);
// What a step rounds, and what it then returns.
Value build_unrounded(Job *job, const Step *step, Value *arguments);
Value build_results(Job *job, const Step *step, Value stored, Value operand);
// fp_custom's rounding of the mantissa, which is right for all but NaNs.
Value build_bit_rounding(Job *job, Value x, Value format);
// The hardware's operation, with nothing fused.
Value build_binary64(Job *job, fpn_operation operation, Value *operands);

// ieee.c. For a static format, and for a dynamic one that has turned out to be :ieee.
BuildBody build_ieee, build_dynamic_ieee;
// For a static one: whether rounding the hardware's result gives what rounding the exact one would.
Value build_result_serves(Job *job, const Step *step, Value *arguments, Value result);

// trees.c. After the function has its hot paths.
void join_steps_into_trees(Job *job, Value function);
// Calls `build` for a step and each that it has taken in.
Value build_tree(Job *job, const Step *step, Value *parameters, unsigned count, BuildBody *build);

// hot.c
// Rounds the mantissa of an x that is within a static format's range, in the fewest operations.
Value build_rounding_in_range(Job *job, const Step *step, Value x, Value format);
bool has_reduced_hot_path(const Job *job, const Step *step);
void build_reduced_hot_path(Region *region);

static inline bool is_operation(unsigned kind) {
  return kind < FPN_OPERATION_COUNT;
}

static inline bool is_stochastic(fpn_format format) {
  return fpn_arithmetic_of(format) == FPN_STOCHASTIC;
}

#endif
