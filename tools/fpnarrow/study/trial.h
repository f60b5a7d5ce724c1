// One format's result.
#ifndef FPN_TRIAL_H
#define FPN_TRIAL_H

#include "compare/compare.h"
#include "document/publish.h"
#include "program/process.h"

#include "format/format.h"

// From best to worst, with the name in JSON.
#define RUN_STATUSES(X)     \
  X(RUN_OK, "ok")           \
  X(RUN_EXIT, "exit")       \
  X(RUN_CRASH, "crash")     \
  X(RUN_TIMEOUT, "timeout") \
  X(RUN_NOT_BUILT, "not-built")

typedef enum {
#define X(status, name) status,
  RUN_STATUSES(X)
#undef X
} run_status;

// With stochastic rounding, its worst sample.
typedef struct {
  char *spec;
  fpn_format format; // the spec's default
  bool has_rules, has_ieee_form, is_stochastic;
  run_status status;
  outcome outcome;
  comparison comparison;
  bool fails_check;
  char *message;       // the last words of a failed run, check or build; or NULL
  GPtrArray *warnings; // what the plugin's code said as it ran
  GArray *samples;     // the digits of each, from the fewest
  bool holds;          // it ended as the reference did, and met the goal
} trial;

// `spec` must be valid.
trial *trial_new(const char *spec);
void trial_free(trial *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(trial, trial_free)

// An array that owns its trials.
GPtrArray *trial_list_new(void);

// How many times the fp64 run's time it may take before it counts as spinning.
double slowdown_allowed(const trial *result);

// NaN if it has none.
double trial_digits(const trial *result);
bool is_identical(const trial *result);

// "9.4", "all", "crash" and so on.
char *digits_text(const trial *result);
// What went wrong, or which number was worst. May be empty.
char *trial_remarks(const trial *result);

json_t *trial_as_json(const trial *result, bool has_goal);

#endif
