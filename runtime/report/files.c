// The report's files, and the line by which a dynamic build shows that it has started.
#include "report/report.h"
#include "settings/libc.h"
#include "settings/process.h"

_Noreturn static void refuse(void) {
  fpn_refuse(FPN_REPORT_VARIABLE, "cannot write there", "name a folder that every process shares");
}

void *fpn_open_report(const char *name) {
  const char *folder = fpn_environment(FPN_REPORT_VARIABLE);
  if (!folder)
    return NULL;
  char path[4096];
  (void)snprintf(path, sizeof path, "%s/%s", folder, name);
  void *stream = fopen(path, "a");
  if (!stream)
    refuse();
  return stream;
}

void fpn_close_report(void *stream) {
  if (ferror(stream) || fclose(stream))
    refuse();
}

void fpn_report_start(fpn_format format) {
  void *stream = fpn_open_report(FPN_STARTED_FILE);
  if (stream) {
    (void)fprintf(stream, "%u\n", format);
    fpn_close_report(stream);
  }
}
