// A program with its fp64 reference, against which any format can then be tried.
#ifndef FPN_STUDY_H
#define FPN_STUDY_H

#include "study/runner.h"
#include "study/trial.h"

typedef struct {
  const study_options *options;
  workspace *space;
  runner *dynamic;
  bool takes_rules; // at run time, as far as we can know
  execution *reference_run;
  GPtrArray *references; // one for each output that counts
  GArray *origins;       // for each of those, an index into the named outputs, or one of these:
  census census;
  trial *fp64; // the second reference run
  GPtrArray *notes;
  int jobs, runs;
  double reference_seconds;
} study;

enum { FROM_STANDARD_OUTPUT = -1, FROM_OBSERVATIONS = -2 };

// Builds the program and runs it twice in fp64. `build_options`, up to a NULL, are for the
// wrappers. Refuses a program that could only look perfect.
study *study_begin(const study_options *options, const char *const *build_options, workspace *space,
                   GError **error);
void study_free(study *work);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(study, study_free)

// Runs each trial, several at a time, and fills in its result. A spec that only a compiler can set
// gets a build of its own. Fails only where no result could be had, as on Ctrl-C.
bool study_run(study *work, trial *const *trials, size_t count, GError **error);

// One run of the program as a plain compiler builds it, for its time.
bool study_run_native(study *work, trial *result, GError **error);

// If all the trials look perfect, runs the narrowest format as `*narrowest`, which the caller
// frees. Fails if that looks perfect too, because then no format reaches the numbers that count.
bool study_check_sensitivity(study *work, const GPtrArray *trials, trial **narrowest,
                             GError **error);

// How often a format that did not end is tried again as :ieee. Each may cost a whole time limit.
enum { MAX_SPIN_RETRIES = 2 };
void study_note_spinning(study *work, const char *plain, const char *ieee);

// Adds notes on what the trials have in common, and on the options that would help.
void study_advise(study *work, const GPtrArray *trials);

// A sentence, after a blank, that must stand beside any verdict; or "".
const char *study_caveat(const study *work);

// Adds the notes and the compiler's warnings.
void study_describe(const study *work, document *report, json_t *data);

// For the study's own files.
const char *output_of(const execution *run, int origin);
bool judge_run(const study *work, const execution *run, trial *result, GError **error);

#endif
