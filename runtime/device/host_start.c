// Decides, before main, the format in which every device starts.
#include "device/host.h"
#include "report/report.h"
#include "settings/libc.h"
#include "settings/process.h"

fpn_devices *fpn_own_devices;

static void take_devices(const fpn_note *note, void *found) {
  fpn_devices *devices = __atomic_load_n((fpn_devices **)fpn_note_target(note), __ATOMIC_ACQUIRE);
  if (devices)
    *(fpn_devices **)found = devices;
}

fpn_devices *fpn_find_devices(void) {
  fpn_devices *found = __atomic_load_n(&fpn_own_devices, __ATOMIC_ACQUIRE);
  if (found)
    return found;
  fpn_visit_notes(FPN_DEVICE_NOTE, take_devices, (void *)&found);
  __atomic_store_n(&fpn_own_devices, found, __ATOMIC_RELEASE);
  return found;
}

typedef struct {
  fpn_format setting, compiled;
  bool conflicts, host_is_dynamic;
} survey;

static void survey_build(const fpn_build *build, void *context) {
  survey *found = context;
  const bool dynamic = fpn_is_dynamic(build->compiled);
  if (!(build->flags & FPN_FOR_DEVICE)) {
    found->host_is_dynamic |= dynamic;
    return;
  }
  if (!found->compiled || dynamic)
    found->compiled = build->compiled;
  found->conflicts |=
      dynamic && (found->setting ^ build->compiled) & fpn_fixed_fields(build->compiled);
}

static survey survey_builds(fpn_format setting) {
  survey found = {.setting = setting};
  fpn_visit_builds(survey_build, &found);
  return found;
}

fpn_format fpn_compiled_for_devices(void) {
  return survey_builds(FPN_FP64).compiled;
}

// Rules in FPNARROW_FORMAT may be meant for the host.
static fpn_format read_format(const char *variable, bool host_takes_rules) {
  fpn_spec spec;
  const char *reason = fpn_parse_spec(getenv(variable), &spec);
  if (!reason)
    reason = fpn_refuse_at_run_time(spec.format);
  if (!reason && *spec.rules && !host_takes_rules)
    reason = "kernels follow only rules that were given at compile time";
  if (!reason && survey_builds(spec.format).conflicts)
    reason = "it differs from a size that was fixed for kernels at compile time";
  if (reason)
    fpn_refuse(variable, reason, FPN_VALID_FORMATS);
  return spec.format;
}

static fpn_format initial_format(void) {
  static const char own[] = "FPNARROW_DEVICE_FORMAT", shared[] = "FPNARROW_FORMAT";
  const bool dynamic = fpn_is_dynamic(fpn_compiled_for_devices());
  if (fpn_environment(own) && !dynamic)
    fpn_refuse(own, "no kernel was compiled with a dynamic format",
               "unset it, or compile with -fpnarrow-device-format=dynamic");
  if (fpn_environment(own))
    return read_format(own, false);
  return dynamic && fpn_environment(shared) ? read_format(shared, fpn_find_follower()) : FPN_FP64;
}

void fpn_start_devices(void) {
  const fpn_format initial = initial_format();
  if (!fpn_find_devices())
    fpn_own_devices = fpn_allocate(sizeof *fpn_own_devices);
  const survey found = survey_builds(initial);
  if (fpn_own_devices->initial || !fpn_is_dynamic(found.compiled))
    return;
  fpn_own_devices->initial = initial;
  if (!found.host_is_dynamic)
    fpn_report_start(initial);
}
