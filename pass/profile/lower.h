// What the parts of the probes' lowering share. lower.c describes the whole.
#ifndef FPN_PROFILE_LOWER_H
#define FPN_PROFILE_LOWER_H

#include "profile/probes.h"

// More would fill the registers while they wait for their test.
enum { MOST_SAMPLES = 16 };

// What an operation's probe was given. A lane that is masked off holds zeros.
typedef struct {
  fpn_operation operation;
  Value site, format;
  Value operands[FPN_MOST_OPERANDS], result;
  Value mask;      // NULL if all lanes count
  unsigned fresh;  // a bit for each operand that its line did not compute
  unsigned steady; // and for each that its loop does not change
  Value call;
} Sample;

// A fused multiply-add counts as the sum of its product and its last operand.
typedef struct {
  Value a, b, unrounded;
} Terms;

// Additions to a thread's counters, gathered so that each counter is touched once.
typedef struct {
  Job *job;
  Value counters;
  List offsets;
  Map amounts;
} Counts;

// counts.c
bool is_sum(fpn_operation operation);
Terms build_terms(Job *job, const Sample *sample);
bool share_line(Job *job, const Sample *a, const Sample *b);
Value load_from_window(Job *job, Value counters, Value site, Type type, size_t member);
// Adds the number of lanes in which `conditions` holds to a counter of the site.
void count_lanes(Counts *counts, Value site, size_t member, Value conditions);
void store_counts(Counts *counts);
// Counts the sums that absorb or cancel. The samples' windows must have their format by now.
void count_lost_bits(Job *job, Value counters, const Sample *samples, const Terms *terms,
                     size_t count);

// careful.c. A call that does all but count the operation itself, for any values.
void build_careful_look(Job *job, Value counters, const Sample *sample);

// screen.c. Each is true if a value of any sample lies outside its line's window.
// This one also if it is zero, or if a sum may have lost bits. It is for fp64 only.
Value build_is_eventful(Job *job, Value counters, const Sample *samples, size_t count);
// This one also if a window is for another format.
Value build_is_unknown(Job *job, Value counters, const Sample *samples, const Terms *terms,
                       size_t count);

#endif
