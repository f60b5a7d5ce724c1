// fpnarrow sweep: how many digits each format leaves, and how many bits a goal needs.
#include "sweep/sweep.h"

#include "cli.h"
#include "commands.h"

static const char summary[] =
    "Runs a program in fp64 and in narrower formats, and compares the numbers that it prints.\n"
    "With --digits, a tolerance or --check, it searches for the fewest bits that are enough.\n"
    "Exits with 1 if one of --formats misses that goal, and with 2 on an error.";

// A comma inside a rule, as in solve(double, int)=fp64, separates nothing.
static char *take_spec(char ***items) {
  GString *text = g_string_new(*(*items)++);
  for (fpn_spec spec; **items && strchr(text->str, ';') && fpn_parse_spec(text->str, &spec);)
    g_string_append_printf(text, ",%s", *(*items)++);
  return g_string_free(text, false);
}

static bool read_formats(char **lists, const program *subject, GPtrArray *specs, GError **error) {
  for (; lists && *lists; lists++) {
    g_auto(GStrv) items = g_strsplit(**lists ? *lists : " ", ",", -1);
    for (char **next = items; *next;) {
      char *item = take_spec(&next);
      g_ptr_array_add(specs, item);
      fpn_spec spec;
      if (!parse_spec("--formats", item, &spec, error))
        return false;
      if (fpn_is_dynamic(spec.format))
        return fail(error, "bad --formats '%s': a run needs both sizes", item);
      if (!is_run_time_spec(item) && !can_build(subject))
        return fail(error, "%s needs a build of its own: give the sources, or --build CMD", item);
    }
  }
  return true;
}

// From sources alone, rules get builds of their own, and so reach GPU kernels too.
static bool needs_scopes(const program *subject, const GPtrArray *specs) {
  for (guint i = 0; i < specs->len && !is_all_sources(subject); i++)
    if (strchr(specs->pdata[i], ';') && is_run_time_spec(specs->pdata[i]))
      return true;
  return false;
}

static void add_usual_formats(const program *subject, GPtrArray *specs) {
  static const char *const usual[] = {"fp64", "float-float", "fp32", "tf32", "fp16", "bf16"};
  for (size_t i = 0; i < G_N_ELEMENTS(usual); i++)
    if (can_build(subject) || !g_str_equal(usual[i], "float-float"))
      add_printf(specs, "%s", usual[i]);
}

static bool run_asked(sweep *state, const GPtrArray *specs, GError **error) {
  for (guint i = 0; i < specs->len; i++) {
    trial *result = trial_new(specs->pdata[i]);
    if (g_str_equal(result->spec, "fp64")) {
      trial_free(result);
      result = state->work->fp64;
    } else {
      g_ptr_array_add(state->trials, result);
    }
    g_ptr_array_add(state->asked, result);
  }
  return study_run(state->work, (trial **)state->trials->pdata, state->trials->len, error) &&
         explain_spinning(state, error);
}

static bool run_axes(sweep *state, GError **error) {
  static const int mantissas[] = {48, 44, 40, 36, 32, 28, 23, 20, 16, 13, 10, 7, 4, 2, 0};
  fpn_format formats[G_N_ELEMENTS(mantissas) + FPN_MAX_EXPONENT];
  size_t count = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(mantissas); i++)
    formats[count++] = on_axis(state, FPN_MANTISSA_FIELD, mantissas[i]);
  for (int bits = FPN_MAX_EXPONENT - 1; bits >= FPN_MIN_EXPONENT; bits--)
    formats[count++] = on_axis(state, FPN_EXPONENT_FIELD, bits);
  state->on_axes = true;
  return try_formats(state, formats, count, error) && explain_spinning(state, error);
}

static bool check_sensitivity(sweep *state, GError **error) {
  trial *narrowest = NULL;
  const bool sensitive = study_check_sensitivity(state->work, state->trials, &narrowest, error);
  if (narrowest) {
    g_ptr_array_add(state->trials, narrowest);
    g_ptr_array_add(state->checks, narrowest);
  }
  return sensitive;
}

static bool time_native(sweep *state, GError **error) {
  if (!can_build(&state->work->options->program))
    return true;
  state->native = trial_new("fp64");
  if (!study_run_native(state->work, state->native, error))
    return false;
  g_autofree char *remarks = trial_remarks(state->native);
  if (state->native->status != RUN_OK)
    add_printf(state->work->notes, "There is no time for native double: %s",
               *remarks ? remarks : state->native->message);
  return true;
}

static int exit_status(const study_options *options, const GPtrArray *asked) {
  int status = STATUS_OK;
  for (guint i = 0; i < asked->len; i++) {
    const trial *result = asked->pdata[i];
    if (result->status == RUN_NOT_BUILT)
      return STATUS_ERROR;
    if (has_goal(options) && !result->holds)
      status = STATUS_NOT_MET;
  }
  return status;
}

static bool run_sweep(const study_options *options, GPtrArray *specs, bool searches, int *status,
                      GError **error) {
  const bool is_usual = specs->len == 0;
  if (is_usual)
    add_usual_formats(&options->program, specs);
  g_autoptr(workspace) space = workspace_new(options->work_folder, options->keep, error);
  const char *const dynamic[] = {"-fpnarrow-format=dynamic",
                                 needs_scopes(&options->program, specs) ? "-fpnarrow-scopes" : NULL,
                                 NULL};
  g_autoptr(study) work = space ? study_begin(options, dynamic, space, error) : NULL;
  if (!work)
    return false;
  g_autoptr(GPtrArray) trials = trial_list_new();
  g_autoptr(GPtrArray) asked = g_ptr_array_new(), checks = g_ptr_array_new();
  sweep state = {.work = work, .trials = trials, .asked = asked, .checks = checks};
  bool done = time_native(&state, error) && run_asked(&state, specs, error);
  if (done && searches)
    done = search_verdict(&state, error);
  else if (done && is_usual)
    done = run_axes(&state, error);
  done = done && check_sensitivity(&state, error);
  // Before anything is printed, since a closed pipe would end us with the folder still there.
  g_clear_pointer(&space, workspace_free);
  done = done && report_sweep(&state, error);
  *status = is_usual ? STATUS_OK : exit_status(options, asked);
  g_clear_pointer(&state.native, trial_free);
  return done;
}

int sweep_command(int argc, char **argv) {
  (void)argc;
  g_auto(GStrv) formats = NULL;
  gboolean no_search = false;
  const GOptionEntry own[] = {
      LIST_OPTION("formats", &formats, "A,B", "Try these, not the named formats and both axes"),
      OPTION_ALIAS("format", G_OPTION_ARG_FILENAME_ARRAY, &formats),
      FLAG_OPTION("no-search", &no_search, "Only say which formats meet the goal"),
      {0}};
  g_auto(study_options) options = {0};
  g_autoptr(GPtrArray) specs = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GError) error = NULL;
  int status = STATUS_OK;
  if (!read_study_options(argv, summary, own, &options, &error) ||
      !read_formats(formats, &options.program, specs, &error) ||
      !run_sweep(&options, specs, has_goal(&options) && !no_search, &status, &error))
    return complain("%s", error->message);
  return status;
}
