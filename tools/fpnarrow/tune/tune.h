// Tuning a real program, and the report of it.
#ifndef FPN_TUNE_H
#define FPN_TUNE_H

#include "study/study.h"
#include "tune/search.h"

// Fills in the tuning's runner from the study, searches, and publishes the report. Returns the
// command's exit status, with `error` set for STATUS_ERROR.
int tune_study(study *work, tuning task, GError **error);

// Adds the functions, the share of operations in each format and the SPEC. `last` ran that SPEC.
void describe_tuning(const tuning *task, const trial *last, const char *goal, const char *caveat,
                     document *report, json_t *data);

#endif
