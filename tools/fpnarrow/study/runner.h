// Runs a built program again and again, each time with the same input and files of its own.
#ifndef FPN_RUNNER_H
#define FPN_RUNNER_H

#include "program/mirror.h"
#include "program/process.h"
#include "study/options.h"

typedef struct {
  const study_options *options;
  workspace *space;
  executable *built;
  mirror *plan; // NULL for runs in place
} runner;

// Builds the program with the wrappers' `build_options`, up to a NULL.
runner *runner_new(const study_options *options, const char *const *build_options, workspace *space,
                   GError **error);
runner *runner_in_format(const study_options *options, const char *spec, workspace *space,
                         GError **error);
void runner_free(runner *launcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(runner, runner_free)

typedef struct {
  const char *spec; // NULL for a build with a fixed format
  int sample;       // added to FPNARROW_SEED
  double time_limit;
  gint64 output_limit;
} run_request;

// For a run whose reference printed this many bytes.
static inline gint64 usual_output_limit(gint64 printed) {
  return 20 * printed + (256 << 20);
}

typedef struct {
  char *folder; // FPNARROW_REPORT, which also holds the files below
  char *work_folder;
  char *output_path, *error_path, *observed_path;
  GPtrArray *named_outputs; // a path for each --output
  outcome outcome;
  char *shortfall; // why a fixed format did not reach the whole program, or NULL
} execution;

// The workspace's first run records standard input and must be alone; later ones may overlap.
// Fails if the program did not take a dynamic format.
execution *execute(const runner *launcher, const run_request *request, GError **error);
void execution_free(execution *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(execution, execution_free)

// Adds how the run ended, and the end of its standard error, to `error`. Returns false.
bool blame_run(const execution *run, GError **error);

#endif
