// fpnarrow run: one run in one format, on the user's own terminal and in the user's own folder.
#include "cli.h"
#include "commands.h"
#include "program/handshake.h"
#include "program/process.h"
#include "report/report.h"
#include "terminal.h"

static bool has_dynamic_format(fpn_spec spec) {
  bool found = fpn_is_dynamic(spec.format);
  for (fpn_rule rule; fpn_next_rule(&spec.rules, &rule);)
    found |= fpn_is_dynamic(rule.format);
  return found;
}

// A fixed format runs faster and has its constants checked, but would not reach linked code.
static executable *build_for_run(const program *subject, const char *format, workspace *space,
                                 bool *is_fixed, GError **error) {
  executable *fixed = build_in_format(subject, format, space, error);
  if (!fixed || !*is_fixed || !is_run_time_spec(format) ||
      (is_all_sources(subject) && !may_call_setter(fixed)))
    return fixed;
  executable_free(fixed);
  *is_fixed = false;
  const char *const options[] = {"-fpnarrow-format=dynamic",
                                 strchr(format, ';') ? "-fpnarrow-scopes" : NULL, NULL};
  return build_program(subject, options, space, error);
}

static bool run_in_format(const program *subject, const char *format, outcome *result,
                          GError **error) {
  fpn_spec spec;
  if (!format)
    return fail(error, "run needs --format, as in --format bf16");
  if (!parse_spec("--format", format, &spec, error))
    return false;
  const char *reason = can_build(subject) ? NULL : fpn_refuse_at_run_time(spec.format);
  if (reason)
    return fail(error, "cannot run a built program in '%s': %s; give its sources", format, reason);

  // Only a launcher's ranks need a folder that other hosts can see.
  const char *parent = can_build(subject) ? g_get_tmp_dir() : NULL;
  g_autoptr(workspace) space = workspace_new(parent, false, error);
  bool is_fixed = can_build(subject);
  g_autoptr(executable) built =
      space ? build_for_run(subject, format, space, &is_fixed, error) : NULL;
  if (!built)
    return false;
  clear_progress();
  for (guint i = 0; i < built->warnings->len; i++)
    (void)fprintf(stderr, "%s\n", (char *)built->warnings->pdata[i]);

  const bool follows_environment = is_fixed && has_dynamic_format(spec);
  const char *setting = is_fixed ? NULL : format;
  g_auto(GStrv) environment = follows_environment ? NULL : run_environment(setting, space->folder);
  // The user may be collecting a profile or observations.
  const char *own_folder = is_fixed ? g_getenv(FPN_REPORT_VARIABLE) : NULL;
  if (environment && own_folder)
    environment = g_environ_setenv(environment, FPN_REPORT_VARIABLE, own_folder, true);
  return run_process(&(launch){.command = built->command, .environment = environment}, result,
                     error) &&
         (follows_environment || check_handshake(subject, setting, space->folder, error));
}

int run_command(int argc, char **argv) {
  (void)argc;
  g_autofree char *format = NULL;
  const GOptionEntry entries[] = {
      TEXT_OPTION("format", &format, "SPEC", "The format to compute in, such as bf16 or e6m20"),
      {0}};
  program subject = {0};
  outcome result = {0};
  g_autoptr(GError) error = NULL;
  const bool ran = read_command_line(argv, "Runs a program once, and exits with its status.",
                                     (const GOptionEntry *[]){entries, NULL}, &subject, &error) &&
                   run_in_format(&subject, format, &result, &error);
  clear_program(&subject);
  if (!ran)
    return complain("%s", error->message);
  if (result.ending == EXITED)
    return result.code;
  g_autofree char *ending_text = describe_outcome(&result);
  complain("the program ended with %s", ending_text);
  return 128 + result.code;
}
