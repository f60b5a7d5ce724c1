// Tuning a real program, and the report of it.
#ifndef FPN_TUNE_H
#define FPN_TUNE_H

#include "study/study.h"
#include "tune/search.h"

// Appends a tuned_function for each function that computed in `reference_run`. `names` owns their
// strings.
typedef bool (*function_lister)(const execution *reference_run, GArray *functions,
                                GStringChunk *names, GError **error);

// All of `fpnarrow tune`, from its command line to its exit status.
int tune_program(char **argv, function_lister list_functions);

// Adds the functions, the share of operations in each format and the SPEC. `last` ran that SPEC.
void describe_tuning(const tuning *task, const trial *last, const char *goal, const char *caveat,
                     document *report, json_t *data);

#endif
