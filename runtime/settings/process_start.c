// Applies FPNARROW_FORMAT before main.
#include "report/report.h"
#include "settings/libc.h"
#include "settings/process.h"

static const char format_variable[] = "FPNARROW_FORMAT";

const char *fpn_environment(const char *variable) {
  const char *text = getenv(variable);
  return text && strspn(text, " \t\r\n") < strlen(text) ? text : NULL;
}

void fpn_refuse(const char *variable, const char *reason, const char *advice) {
  dprintf(2, "fpnarrow: cannot use %s='%s': %s; %s\n", variable, getenv(variable), reason, advice);
  _exit(2);
}

void fpn_give_up(const char *reason) {
  dprintf(2, "fpnarrow: %s\n", reason);
  _exit(2);
}

void *fpn_allocate(size_t size) {
  void *memory = calloc(1, size);
  if (!memory)
    fpn_give_up("out of memory");
  return memory;
}

// NOLINTBEGIN(readability-non-const-parameter): the builtins write there
void fpn_lock(bool *busy) {
  while (__atomic_test_and_set(busy, __ATOMIC_ACQUIRE))
    sched_yield();
}

void fpn_unlock(bool *busy) {
  __atomic_clear(busy, __ATOMIC_RELEASE);
}
// NOLINTEND(readability-non-const-parameter)

static void find_dynamic(const fpn_build *build, void *found) {
  *(bool *)found |= fpn_is_dynamic(build->compiled);
}

void fpn_start_static(void) {
  if (!fpn_environment(format_variable))
    return;
  bool found = false;
  fpn_visit_builds(find_dynamic, &found);
  if (!found)
    fpn_refuse(format_variable, "no code was compiled with a dynamic format",
               "unset it, or compile with -fpnarrow-format=dynamic");
}

static void join_started(const fpn_build *build, void *unused) {
  (void)unused;
  if (build->settings->started)
    fpn_own_settings = *build->settings;
}

void fpn_start_dynamic(void) {
  if (!fpn_own_settings.started)
    fpn_visit_builds(join_started, NULL);
  if (fpn_own_settings.started)
    return;
  fpn_own_settings.started = true;
  const char *text = fpn_environment(format_variable);
  const char *reason = text ? fpn_apply_spec(text) : NULL;
  if (reason)
    fpn_refuse(format_variable, reason, FPN_VALID_FORMATS);
  fpn_report_start(fpn_own_settings.format);
}
