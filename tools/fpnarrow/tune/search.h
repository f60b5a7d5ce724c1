// Finds a narrow format for each function by group testing. It knows nothing of programs.
#ifndef FPN_TUNE_SEARCH_H
#define FPN_TUNE_SEARCH_H

#include "format/format.h"

#include <glib.h>

typedef struct {
  const char *name;    // for people
  const char *pattern; // for a rule; it must match this function alone
  uint64_t operations;
  bool is_helper;        // without a rule of its own it would take its caller's
  fpn_format format;     // the answer
  bool unsettled;        // the runs ran out before a narrower format was tried on it alone
  uint32_t failed_rungs; // a bit for each
} tuned_function;

// Runs the program once for each of `specs`, in any order or at once, and sets `holds`. False
// ends the search.
typedef bool (*assignment_runner)(char *const *specs, size_t count, bool *holds, void *context,
                                  GError **error);

typedef struct {
  tuned_function *functions;
  size_t count;             // at least 1
  const fpn_format *ladder; // the formats below fp64, from the widest
  size_t rungs;
  int max_runs;
  assignment_runner run;
  void *context;
} tuning;

enum { MAX_RUNGS = 32 };

static inline int format_width(fpn_format format) {
  return 1 + fpn_exponent(format) + fpn_mantissa(format);
}

// Enough to single out a few fragile functions among `count` at each rung.
int usual_run_budget(size_t count);

// Sets each function's format. The last run is of the whole answer, and gives `confirmed`.
bool tune_functions(const tuning *task, bool *confirmed, GError **error);

#endif
