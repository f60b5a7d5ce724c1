// Tuning a real program, and the report of it.
#ifndef FPN_TUNE_H
#define FPN_TUNE_H

#include "study/study.h"
#include "tune/search.h"

// Appends a tuned_function for each function that computes in the fp64 run.
bool list_functions(study *work, GArray *functions, GError **error);

// Adds the functions, the share of operations in each format and the SPEC. `last` ran that SPEC.
void describe_tuning(const tuning *task, const trial *last, const char *goal, const char *caveat,
                     document *report, json_t *data);

#endif
