// The state of one `fpnarrow sweep`.
#ifndef FPN_SWEEP_H
#define FPN_SWEEP_H

#include "study/study.h"

typedef struct {
  fpn_format format;     // the narrowest that holds the goal
  const trial *hardware; // the confirming run of the narrowest hardware format, or NULL for fp64
  const char *limit;     // "mantissa", "exponent", "both" or "neither"
} verdict;

typedef struct {
  study *work;
  GPtrArray *trials; // all of them, in the order of their first use; not the study's own fp64
  GPtrArray *asked;  // in the order asked
  GPtrArray *checks; // the runs that only explain others
  trial *native;
  bool on_axes;              // both axes were run or searched
  fpn_arithmetic arithmetic; // of the axes: fp_custom, until that turns out to spin
  int spin_retries;
  bool has_verdict;
  verdict verdict;
} sweep;

// The trial of this format, or NULL if it has not run.
trial *find_trial(const sweep *state, fpn_format format);

// Runs those of the formats that have not run.
bool try_formats(sweep *state, const fpn_format *formats, size_t count, GError **error);

// Tries a format that did not end again as :ieee. If that ends, says so and changes `arithmetic`.
bool explain_spinning(sweep *state, GError **error);

// `bits` in one field, and all of double's in the other.
fpn_format on_axis(const sweep *state, fpn_format field, int bits);

bool search_verdict(sweep *state, GError **error);

bool report_sweep(sweep *state, GError **error);

#endif
