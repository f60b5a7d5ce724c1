// Holds one finished run against the reference and the goal.
#include "study/study.h"

#include "cli.h"
#include "toolchain/toolchain.h"

// The paths are arguments of the shell, never part of its text.
static char **check_command(const study *work, const execution *run) {
  const char *check = work->options->check;
  const bool places_arguments = matches("\\$\\{?[1-9@*]", check);
  GPtrArray *words = g_ptr_array_new();
  toolchain_add(words, "/bin/sh", "-c", NULL);
  add_printf(words, "%s%s", check, places_arguments ? "" : " \"$@\"");
  toolchain_add(words, "check", NULL);
  for (guint i = 0; i < MAX(run->named_outputs->len, 1); i++) {
    const int origin = run->named_outputs->len ? (int)i : FROM_STANDARD_OUTPUT;
    toolchain_add(words, output_of(work->reference_run, origin), output_of(run, origin), NULL);
  }
  g_ptr_array_add(words, NULL);
  return (char **)g_ptr_array_free(words, false);
}

static bool run_check(const study *work, const execution *run, trial *result, GError **error) {
  g_auto(GStrv) command = check_command(work, run), environment = g_get_environ();
  // A checker that was itself built with the plugin must compute in double.
  environment = g_environ_unsetenv(environment, "FPNARROW_FORMAT");
  environment = g_environ_setenv(environment, "FPNARROW_REFERENCE_DIR",
                                 work->reference_run->work_folder, true);
  environment = g_environ_setenv(environment, "FPNARROW_RUN_DIR", run->work_folder, true);
  g_autofree char *log = g_build_filename(run->folder, "check.log", NULL);
  const launch request = {
      .command = command, .environment = environment, .output_path = log, .error_path = log};
  outcome verdict;
  if (!run_process(&request, &verdict, error))
    return false;
  result->fails_check = verdict.ending != EXITED || verdict.code != 0;
  if (result->fails_check)
    result->message = log_tail(log, 1);
  enum { NOT_EXECUTABLE = 126, NOT_FOUND = 127 };
  return (verdict.code != NOT_EXECUTABLE && verdict.code != NOT_FOUND) ||
         fail(error, "--check cannot run: %s", result->message);
}

static run_status status_of(const outcome *end, const outcome *expected) {
  if (end->ending == EXITED)
    return end->code == expected->code ? RUN_OK : RUN_EXIT;
  return end->ending == SIGNALLED ? RUN_CRASH : RUN_TIMEOUT;
}

bool judge_run(const study *work, const execution *run, trial *result, GError **error) {
  const study_options *options = work->options;
  result->outcome = run->outcome;
  if (run->shortfall) {
    result->status = RUN_NOT_BUILT;
    result->message = g_strdup(run->shortfall);
    return true;
  }
  result->status = status_of(&run->outcome, &work->reference_run->outcome);
  if (result->status != RUN_OK) {
    result->message = log_tail(run->error_path, 1);
    return true;
  }
  for (guint i = 0; i < work->references->len; i++)
    if (!compare_output(work->references->pdata[i],
                        output_of(run, g_array_index(work->origins, int, i)), run->folder,
                        &result->comparison, error))
      return false;
  if (options->check && !run_check(work, run, result, error))
    return false;
  const bool check_decides =
      options->check && options->criteria.digits == 0 && !has_tolerance(&options->criteria);
  result->holds = !result->fails_check && (check_decides || meets_criteria(&result->comparison));
  return true;
}
