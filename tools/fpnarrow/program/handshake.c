#include "program/handshake.h"

#include "cli.h"
#include "report/report.h"

char **run_environment(const char *spec, const char *report_folder) {
  char **environment = g_environ_setenv(g_get_environ(), FPN_REPORT_VARIABLE, report_folder, true);
  return spec ? g_environ_setenv(environment, "FPNARROW_FORMAT", spec, true)
              : g_environ_unsetenv(environment, "FPNARROW_FORMAT");
}

static const char *advice(const program *subject) {
  if (subject->build_command)
    return "the build must compile with $CC, $CXX or $FC, as in --build 'make CC=\"$CC\"'";
  if (can_build(subject))
    return "its sources may have no double arithmetic, or may refuse the format";
  return "build it with fpnarrow-cc, -c++ or -fortran and no fixed format, or give its sources or "
         "--build CMD; on a cluster, pass FPNARROW_FORMAT and FPNARROW_REPORT on to the ranks";
}

bool check_handshake(const program *subject, const char *spec, const char *report_folder,
                     GError **error) {
  g_autofree char *path = g_build_filename(report_folder, FPN_STARTED_FILE, NULL), *text = NULL;
  const bool started = g_file_get_contents(path, &text, NULL, NULL);
  if (!spec)
    return !started ||
           fail(error, "part of the program was not rebuilt in this format, and ran in fp64: %s",
                subject->build_command
                    ? advice(subject)
                    : "give the sources of every object and library that has a dynamic format");
  fpn_spec asked;
  fpn_parse_spec(spec, &asked);
  if (!started)
    return fail(error, "the program did not start with a dynamic format set to '%s': %s", spec,
                *asked.rules && !can_build(subject)
                    ? "for rules, build it with -fpnarrow-scopes and no fixed format"
                    : advice(subject));
  char *next = text;
  for (fpn_format taken; (taken = (fpn_format)g_ascii_strtoull(next, &next, 10));)
    if (taken != asked.format)
      return fail(error,
                  "the program started in %s instead of %s: something in the command "
                  "changes or drops FPNARROW_FORMAT",
                  fpn_format_name(taken).text, spec);
  return true;
}
