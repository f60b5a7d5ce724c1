// fpnarrow tune: lets the search run a real program.
#include "tune/tune.h"

#include "cli.h"
#include "commands.h"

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

static bool publish_tuning(study *work, const tuning *task, trial *last, GError **error) {
  g_autofree char *subject = describe_program(&work->options->program);
  g_autofree char *goal = describe_goal(work->options);
  g_autoptr(document) report = document_new("fpnarrow tune", subject);
  json_auto_t *data = json_report("tune", report);
  g_autoptr(GPtrArray) shown = g_ptr_array_new();
  g_ptr_array_add(shown, last);
  study_advise(work, shown);
  study_describe(work, report, data);
  describe_tuning(task, last, goal, study_caveat(work), report, data);
  return publish(report, data, &work->options->reports, error);
}

static bool run_tuning(const study_options *options, tuning task, bool *confirmed, GError **error) {
  static const char *const build_options[] = {"-fpnarrow-format=dynamic", "-fpnarrow-scopes", NULL};
  g_autoptr(workspace) space = workspace_new(options->work_folder, options->keep, error);
  g_autoptr(study) work = space ? study_begin(options, build_options, space, error) : NULL;
  g_autoptr(GArray) functions = g_array_new(false, true, sizeof(tuned_function));
  if (!work || !list_functions(work, functions, error))
    return false;
  g_autoptr(GPtrArray) trials = trial_list_new();
  history past = {work, trials};
  task.functions = &g_array_index(functions, tuned_function, 0);
  task.count = functions->len;
  task.max_runs = task.max_runs ? task.max_runs : usual_run_budget(task.count);
  task.run = run_assignments;
  task.context = &past;
  g_autoptr(trial) narrowest = NULL;
  if (!tune_functions(&task, confirmed, error) ||
      !study_check_sensitivity(work, trials, &narrowest, error))
    return false;
  g_clear_pointer(&space, workspace_free);
  return publish_tuning(work, &task, trials->pdata[trials->len - 1], error);
}

static int wider_first(const void *left, const void *right) {
  return format_width(*(const fpn_format *)right) - format_width(*(const fpn_format *)left);
}

static bool read_ladder(const char *text, GArray *ladder, GError **error) {
  g_auto(GStrv) items = g_strsplit(*text ? text : " ", ",", -1);
  for (char **item = items; *item; item++) {
    fpn_spec spec;
    if (!parse_spec("--formats", *item, &spec, error))
      return false;
    const char *reason =
        *spec.rules ? "tune writes the rules itself" : fpn_refuse_at_run_time(spec.format);
    if (reason)
      return fail(error, "bad --formats '%s': %s", *item, reason);
    g_array_append_val(ladder, spec.format);
  }
  g_array_sort(ladder, wider_first);
  return ladder->len <= MAX_RUNGS || fail(error, "--formats takes at most %d formats", MAX_RUNGS);
}

int tune_command(int argc, char **argv) {
  (void)argc;
  static const char summary[] =
      "Finds a narrow format for each function, and prints them as a SPEC.";
  g_autofree char *formats = NULL, *max_runs = NULL;
  const GOptionEntry own[] = {
      TEXT_OPTION("formats", &formats, "A,B", "Choose among these; default fp32,tf32,bf16,fp16"),
      TEXT_OPTION("max-runs", &max_runs, "N", "Stop the search after N runs"),
      {0}};
  g_auto(study_options) options = {0};
  g_autoptr(GArray) ladder = g_array_new(false, false, sizeof(fpn_format));
  g_autoptr(GError) error = NULL;
  tuning task = {0};
  if (!read_study_options(argv, summary, own, &options, &error) ||
      !read_ladder(formats ? formats : "fp32,tf32,bf16,fp16", ladder, &error) ||
      !parse_count("--max-runs", max_runs, 2, 1000000, &task.max_runs, &error))
    return complain("%s", error->message);
  if (!has_goal(&options))
    return complain("tune needs a goal: --digits, --abs, --rel or --check");
  task.ladder = &g_array_index(ladder, fpn_format, 0);
  task.rungs = ladder->len;
  bool confirmed = false;
  if (!run_tuning(&options, task, &confirmed, &error))
    return complain("%s", error->message);
  return confirmed ? STATUS_OK : STATUS_NOT_MET;
}
