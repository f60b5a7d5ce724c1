// fpnarrow tune: lets the search run a real program.
#include "tune/tune.h"

#include "cli.h"
#include "commands.h"

typedef struct {
  study *work;
  GPtrArray *trials;
  int spin_retries;
  bool needs_ieee; // the search was stopped to start again in those forms
} history;

static fpn_format as_ieee(fpn_format format) {
  return format == FPN_FP64 || fpn_is_ieee(format) ? format
                                                   : fpn_with_arithmetic(format, FPN_NEAREST);
}

static char *spec_as_ieee(const char *text) {
  fpn_spec spec;
  fpn_parse_spec(text, &spec);
  GString *twin = g_string_new(NULL);
  g_string_printf(twin, "%s", fpn_format_name(as_ieee(spec.format)).text);
  for (fpn_rule rule; fpn_next_rule(&spec.rules, &rule);)
    g_string_append_printf(twin, ";%.*s=%s", (int)(rule.pattern.end - rule.pattern.start),
                           rule.pattern.start, fpn_format_name(as_ieee(rule.format)).text);
  return g_string_free(twin, false);
}

// A function that only spins in a plain format would be blamed for a need that it does not have.
static bool explain_timeout(history *past, const trial *stopped, GError **error) {
  g_autofree char *spec = spec_as_ieee(stopped->spec);
  if (g_str_equal(spec, stopped->spec) || past->spin_retries++ >= MAX_SPIN_RETRIES)
    return true;
  g_autoptr(trial) twin = trial_new(spec);
  if (!study_run(past->work, &twin, 1, error))
    return false;
  past->needs_ieee = twin->status == RUN_OK;
  if (past->needs_ieee)
    study_note_spinning(past->work, stopped->has_rules ? "a plain format" : stopped->spec,
                        stopped->has_rules ? "its :ieee form" : spec);
  return !past->needs_ieee;
}

static bool run_assignments(char *const *specs, size_t count, bool *holds, void *context,
                            GError **error) {
  history *past = context;
  const guint first = past->trials->len;
  for (size_t i = 0; i < count; i++)
    g_ptr_array_add(past->trials, trial_new(specs[i]));
  trial *const *batch = (trial **)past->trials->pdata + first;
  if (!study_run(past->work, batch, count, error))
    return false;
  for (size_t i = 0; i < count; i++) {
    holds[i] = batch[i]->holds;
    if (batch[i]->status == RUN_TIMEOUT && !explain_timeout(past, batch[i], error))
      return false;
  }
  return true;
}

static bool search(tuning *task, GArray *ladder, history *past, bool *confirmed, GError **error) {
  task->ladder = &g_array_index(ladder, fpn_format, 0);
  task->rungs = ladder->len;
  task->run = run_assignments;
  task->context = past;
  const bool finished = tune_functions(task, confirmed, error);
  if (!past->needs_ieee)
    return finished;
  for (guint i = 0; i < ladder->len; i++)
    g_array_index(ladder, fpn_format, i) = as_ieee(task->ladder[i]);
  task->max_runs = MAX(task->max_runs - (int)past->trials->len - past->spin_retries, 2);
  return tune_functions(task, confirmed, error);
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

static bool run_tuning(const study_options *options, GArray *ladder, int max_runs, bool *confirmed,
                       GError **error) {
  static const char *const build_options[] = {"-fpnarrow-format=dynamic", "-fpnarrow-scopes", NULL};
  g_autoptr(workspace) space = workspace_new(options->work_folder, options->keep, error);
  g_autoptr(study) work = space ? study_begin(options, build_options, space, error) : NULL;
  g_autoptr(GArray) functions = g_array_new(false, true, sizeof(tuned_function));
  if (!work || !list_functions(work, functions, error))
    return false;
  g_autoptr(GPtrArray) trials = trial_list_new();
  history past = {.work = work, .trials = trials};
  tuning task = {.functions = &g_array_index(functions, tuned_function, 0),
                 .count = functions->len,
                 .max_runs = max_runs ? max_runs : usual_run_budget(functions->len)};
  g_autoptr(trial) narrowest = NULL;
  if (!search(&task, ladder, &past, confirmed, error) ||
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
      OPTION_ALIAS("format", G_OPTION_ARG_FILENAME, &formats),
      TEXT_OPTION("max-runs", &max_runs, "N", "Stop the search after N runs"),
      {0}};
  g_auto(study_options) options = {0};
  g_autoptr(GArray) ladder = g_array_new(false, false, sizeof(fpn_format));
  g_autoptr(GError) error = NULL;
  int run_limit = 0;
  if (!read_study_options(argv, summary, own, &options, &error) ||
      !read_ladder(formats ? formats : "fp32,tf32,bf16,fp16", ladder, &error) ||
      !parse_count("--max-runs", max_runs, 2, 1000000, &run_limit, &error))
    return complain("%s", error->message);
  if (!has_goal(&options))
    return complain("tune needs a goal: --digits, --abs, --rel or --check");
  bool confirmed = false;
  if (!run_tuning(&options, ladder, run_limit, &confirmed, &error))
    return complain("%s", error->message);
  return confirmed ? STATUS_OK : STATUS_NOT_MET;
}
