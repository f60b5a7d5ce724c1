// Lowers the markers of reduced formats to steps.
#ifndef FPN_REDUCE_LOWER_H
#define FPN_REDUCE_LOWER_H

#include "expand/regions.h"
#include "support/markers.h"

// Replaces `markers`, which are in the order of list_blocks_in_order.
void lower_reduced(Job *job, Value function, List *markers);

// A step's kind is a marker's, or this one, which makes the form of an operand.
// An operation's step returns its result twice: as it is stored, and in the form of an operand.
// After the doubles comes the word of a dynamic format, or the ticket of a stochastic one.
enum { STEP_OPERAND = MARKER_KIND_COUNT };
// In a stochastic step, bit n of the variant says that operand n is in the format already.
enum {
  ONLY_SCALES = 1 << FPN_MOST_OPERANDS, // a product or quotient by a power of two
  KEEPS_FLAGS = ONLY_SCALES << 1,       // the program may read its exception flags
};

// words.c. Maps each marker of a dynamic format to its word, and each stochastic one to its ticket.
void place_words_and_tickets(Job *job, Value function, List *markers, Map *words);
// A variable that holds the 32 bits at `address`, read again wherever a setter may have run.
Value track_variable(Job *job, Value function, Value address);
// The format of a step's call, as a value.
Value format_in_effect(Job *job, const Step *step, Value *arguments, unsigned count);
// Whether that format is fp_custom.
Value build_is_custom(Job *job, Value format);
// The ticket of each lane, or 0.
Value lane_tickets(Job *job, const Step *step, Value *arguments, unsigned count);

// total.c
Value build_reduced_body(Job *job, const Step *step, Value *parameters, unsigned count);
Value build_step_in_fp64(Job *job, const Step *step, Value *arguments);
// The hardware's operation, with nothing fused.
Value build_binary64(Job *job, fpn_operation operation, Value *operands);

// hot.c
bool has_reduced_hot_path(const Job *job, fpn_format format);
void build_reduced_hot_path(Region *region);

static inline bool is_stochastic(fpn_format format) {
  return fpn_arithmetic_of(format) == FPN_STOCHASTIC;
}

#endif
