// fpnarrow run: one run in one format, on the user's own terminal and in the user's own folder.
#include "cli.h"
#include "commands.h"
#include "program/handshake.h"
#include "program/process.h"
#include "terminal.h"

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
  g_autofree char *option = g_strconcat("-fpnarrow-format=", format, NULL);
  g_autoptr(executable) built =
      space ? build_program(subject, (const char *[]){option, NULL}, space, error) : NULL;
  if (!built)
    return false;
  clear_progress();
  for (guint i = 0; i < built->warnings->len; i++)
    (void)fprintf(stderr, "%s\n", (char *)built->warnings->pdata[i]);

  g_auto(GStrv) environment = NULL;
  if (!can_build(subject))
    environment = run_environment(format, space->folder);
  else if (!fpn_is_dynamic(spec.format))
    environment = g_environ_unsetenv(g_get_environ(), "FPNARROW_FORMAT");
  return run_process(&(launch){.command = built->command, .environment = environment}, result,
                     error) &&
         (can_build(subject) || check_handshake(subject, format, space->folder, error));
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
