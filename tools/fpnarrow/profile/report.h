// What `fpnarrow profile` has found, as text, a page and JSON.
#ifndef FPN_PROFILE_REPORT_H
#define FPN_PROFILE_REPORT_H

#include "document/publish.h"
#include "profile/data.h"
#include "program/process.h"

typedef struct {
  profile *data;
  outcome outcome;
  char *output, *errors; // the last lines of each
} profiled_run;

typedef struct {
  const char *spec; // NULL for a profile from a folder, which has no outcome either
  profiled_run run;
  profiled_run reference; // in fp64; it has no data if there was none
  const char *root;       // of relative paths
  const GPtrArray *warnings;
} findings;

static inline bool was_stopped(const profiled_run *run) {
  return run->outcome.ending == TIMED_OUT || run->outcome.ending == FLOODED;
}

// report.c
void describe_profile(const findings *found, document *report, json_t *data);
// "file:line", or the file alone without line tables.
char *place_text(const place *where);
json_t *place_as_json(const place *where);
// "-3 to 12", or nothing.
char *range_text(range binades);
// "3 overflows, 1 NaN" and so on, or nothing.
char *events_text(const totals *sum);

// branches.c
void describe_spinning_loop(const findings *found, document *report, json_t *data);
void describe_branches(const findings *found, document *report, json_t *data);

// source.c. Only a page shows it.
void annotate_sources(const findings *found, document *report);

#endif
