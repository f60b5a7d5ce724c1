// fpnarrow profile: one recorded run in the format, and one in fp64 to set beside it.
#include "cli.h"
#include "commands.h"
#include "profile/report.h"
#include "study/runner.h"
#include "study/trial.h"
#include "terminal.h"

// A run full of infinities takes the slow path of every probe.
enum { LEAST_SLOWDOWN_ALLOWED = 50, START_UP_SECONDS = 3, LINES_KEPT = 10 };

static void clear_run(profiled_run *run) {
  g_clear_pointer(&run->data, profile_free);
  g_free(run->output);
  g_free(run->errors);
}

static void clear_findings(findings *found) {
  clear_run(&found->run);
  clear_run(&found->reference);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(findings, clear_findings)

static bool record(const runner *launcher, const run_request *request, const char *root,
                   profiled_run *result, gint64 *printed, GError **error) {
  show_progress("Running in %s", request->spec);
  g_autoptr(execution) run = execute(launcher, request, error);
  result->data = run ? read_profile(run->folder, root, error) : NULL;
  if (!result->data)
    return false;
  result->outcome = run->outcome;
  result->output = log_tail(run->output_path, LINES_KEPT);
  result->errors = log_tail(run->error_path, LINES_KEPT);
  *printed = file_size(run->output_path) + file_size(run->error_path);
  if (result->data->files)
    return true;
  fail(error, can_build(&launcher->options->program)
                  ? "the run left no profile, because it reached no double arithmetic"
                  : "the run left no profile; build the program with -fpnarrow-profile, or give "
                    "its sources or --build CMD");
  return blame_run(run, error);
}

static bool record_both(const runner *launcher, findings *found, GError **error) {
  const double timeout = launcher->options->timeout;
  gint64 printed = 0;
  run_request request = {.spec = "fp64", .time_limit = timeout};
  fpn_spec spec;
  fpn_parse_spec(found->spec, &spec);
  if (spec.format != FPN_FP64 || *spec.rules) {
    if (!record(launcher, &request, found->root, &found->reference, &printed, error))
      return false;
    g_autoptr(trial) narrow = trial_new(found->spec);
    const double slowdown = MAX(slowdown_allowed(narrow), LEAST_SLOWDOWN_ALLOWED);
    const double allowed = START_UP_SECONDS + slowdown * found->reference.outcome.seconds;
    request.time_limit = timeout > 0 ? timeout : allowed;
    request.output_limit = usual_output_limit(printed);
  }
  request.spec = found->spec;
  return record(launcher, &request, found->root, &found->run, &printed, error);
}

// Frees the workspace in between, because a project's sources are read from its copy.
static bool publish_findings(const findings *found, const char *subject, const destinations *files,
                             workspace **space, GError **error) {
  g_autoptr(document) report = document_new("fpnarrow profile", subject);
  json_auto_t *data = json_report("profile", report);
  describe_profile(found, report, data);
  g_clear_pointer(space, workspace_free);
  clear_progress();
  return publish(report, data, files, error);
}

static bool check_format(const char *format, bool *has_rules, GError **error) {
  fpn_spec spec;
  if (!format)
    return fail(error, "profile needs --format, as in --format fp16");
  if (!parse_spec("--format", format, &spec, error))
    return false;
  *has_rules = *spec.rules;
  return is_run_time_spec(format) ||
         fail(error,
              "cannot profile '%s': give a format that FPNARROW_FORMAT accepts, such "
              "as e11m44 in place of float-float",
              format);
}

static bool profile_program(const study_options *options, const char *format, GError **error) {
  bool has_rules = false;
  if (!check_format(format, &has_rules, error))
    return false;
  const char *const build_options[] = {"-fpnarrow-profile", "-fpnarrow-format=dynamic",
                                       has_rules ? "-fpnarrow-scopes" : NULL, NULL};
  g_autoptr(workspace) space = workspace_new(options->work_folder, options->keep, error);
  g_autoptr(runner) launcher = space ? runner_new(options, build_options, space, error) : NULL;
  if (!launcher)
    return false;
  g_auto(findings) found = {
      .spec = format, .root = launcher->built->folder, .warnings = launcher->built->warnings};
  g_autofree char *subject = describe_program(&options->program);
  g_autofree char *title = g_strdup_printf("%s, in %s", subject, format);
  return record_both(launcher, &found, error) &&
         publish_findings(&found, title, &options->reports, &space, error);
}

static bool profile_folder(const char *folder, const destinations *files, GError **error) {
  g_autofree char *root = g_get_current_dir();
  g_autoptr(GPtrArray) warnings = g_ptr_array_new();
  g_auto(findings) found = {
      .run = {.data = read_profile(folder, root, error)}, .root = root, .warnings = warnings};
  workspace *none = NULL;
  return found.run.data &&
         (found.run.data->files ||
          fail(error,
               "'%s' holds no profile; run a -fpnarrow-profile build with FPNARROW_REPORT "
               "set to it",
               folder)) &&
         publish_findings(&found, folder, files, &none, error);
}

// It has no PROGRAM, which read_command_line would ask for.
static bool read_folder_options(char **argv, const GOptionEntry *entries, GError **error) {
  g_autoptr(GOptionContext) context = g_option_context_new(NULL);
  g_option_context_add_main_entries(context, entries, NULL);
  g_auto(GStrv) words = g_strdupv(argv);
  return g_option_context_parse_strv(context, &words, error) &&
         (!words[1] || fail(error, "--from takes no program, and got '%s'", words[1]));
}

static bool names_folder(char **argv) {
  for (; *argv && !g_str_equal(*argv, "--"); argv++)
    if (g_str_equal(*argv, "--from") || g_str_has_prefix(*argv, "--from="))
      return true;
  return false;
}

int profile_command(int argc, char **argv) {
  (void)argc;
  static const char summary[] = "Shows what each source line did in one format.";
  g_autofree char *format = NULL, *timeout = NULL, *folder = NULL;
  g_auto(study_options) options = {0};
  const GOptionEntry for_run[] = {
      TEXT_OPTION("format", &format, "SPEC", "The format to compute in, such as fp16"),
      TEXT_OPTION("timeout", &timeout, "S", "Stop a run after S seconds"),
      TEXT_OPTION("build", &options.program.build_command, "CMD",
                  "Build with CMD, which gets CC, CXX and FC"),
      FLAG_OPTION("in-place", &options.in_place, "Run in this folder, not in a mirror of it"),
      TEXT_OPTION("work-dir", &options.work_folder, "DIR", "Put the build and runs under DIR"),
      FLAG_OPTION("keep", &options.keep, "Keep the build and each run's files"),
      {0}};
  const GOptionEntry for_report[] = {
      TEXT_OPTION("json", &options.reports.json, "FILE", "Write the results as JSON"),
      TEXT_OPTION("html", &options.reports.html, "FILE", "Write them with the annotated source"),
      TEXT_OPTION("from", &folder, "DIR", "Run nothing, and read this FPNARROW_REPORT folder"),
      {0}};
  g_autoptr(GError) error = NULL;
  const bool is_valid =
      (names_folder(argv)
           ? read_folder_options(argv, for_report, &error)
           : read_command_line(argv, summary, (const GOptionEntry *[]){for_run, for_report, NULL},
                               &options.program, &error)) &&
      parse_amount("--timeout", timeout, 0.001, G_MAXDOUBLE, &options.timeout, &error) &&
      check_destinations(&options.reports, &error);
  if (!is_valid || !(folder ? profile_folder(folder, &options.reports, &error)
                            : profile_program(&options, format, &error)))
    return complain("%s", error->message);
  return STATUS_OK;
}
