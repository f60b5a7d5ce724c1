// Lets the search run a study's program.
#include "tune/tune.h"

#include "cli.h"
#include "terminal.h"

typedef struct {
  study *work;
  GPtrArray *trials;
} history;

static bool run_assignments(char *const *specs, size_t count, bool *holds, void *context,
                            GError **error) {
  const history *past = context;
  const guint first = past->trials->len;
  for (size_t i = 0; i < count; i++)
    g_ptr_array_add(past->trials, trial_new(specs[i]));
  trial *const *batch = (trial **)past->trials->pdata + first;
  if (!study_run(past->work, batch, count, error))
    return false;
  for (size_t i = 0; i < count; i++)
    holds[i] = batch[i]->holds;
  return true;
}

int tune_study(study *work, tuning task, GError **error) {
  g_autoptr(GPtrArray) trials = trial_list_new();
  history past = {work, trials};
  task.run = run_assignments;
  task.context = &past;
  bool confirmed = false;
  if (!tune_functions(&task, &confirmed, error))
    return STATUS_ERROR;
  g_autoptr(GPtrArray) last = g_ptr_array_new();
  g_ptr_array_add(last, trials->pdata[trials->len - 1]);
  g_autoptr(trial) narrowest = NULL;
  if (!study_check_sensitivity(work, trials, &narrowest, error))
    return STATUS_ERROR;

  g_autofree char *subject = describe_program(&work->options->program);
  g_autofree char *goal = describe_goal(work->options);
  g_autoptr(document) report = document_new("fpnarrow tune", subject);
  json_auto_t *data = json_report("tune", report);
  study_advise(work, last);
  study_describe(work, report, data);
  describe_tuning(&task, last->pdata[0], goal, study_caveat(work), report, data);
  clear_progress();
  if (!publish(report, data, &work->options->reports, error))
    return STATUS_ERROR;
  return confirmed ? STATUS_OK : STATUS_NOT_MET;
}
