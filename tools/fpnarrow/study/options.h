// The options that sweep and tune share.
#ifndef FPN_OPTIONS_H
#define FPN_OPTIONS_H

#include "compare/criteria.h"
#include "document/publish.h"
#include "program/program.h"

typedef struct {
  program program;
  criteria criteria;
  destinations reports;
  char **outputs; // files to compare, where "-" is standard output; or NULL
  char *check, *work_folder;
  gboolean in_place, keep;
  int jobs, samples; // no jobs: choose
  double timeout;    // 0: derive it from the reference
} study_options;

// `own` are the command's further options.
bool read_study_options(char **argv, const char *summary, const GOptionEntry *own,
                        study_options *options, GError **error);
void clear_study_options(study_options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(study_options, clear_study_options)

bool has_tolerance(const criteria *wanted);

// Whether the user said what is good enough.
bool has_goal(const study_options *options);

// "9 digits", "the tolerances and --check" and so on.
char *describe_goal(const study_options *options);

#endif
