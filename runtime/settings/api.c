// The setters and getters of fpnarrow.h.
#include "settings/settings.h"

#pragma GCC visibility push(default)
#include "fpnarrow.h"
#pragma GCC visibility pop

typedef struct {
  fpn_format format, fields; // the new setting, and the size fields that it is about
  bool applies, conflicts;
} change;

static void check_change(const fpn_build *build, void *context) {
  change *wanted = context;
  if (build->flags & FPN_FOR_DEVICE || !fpn_is_dynamic(build->compiled))
    return;
  const fpn_format fixed = fpn_fixed_fields(build->compiled) & wanted->fields;
  wanted->applies |= fixed != wanted->fields;
  wanted->conflicts |= ((wanted->format ^ build->compiled) & fixed) != 0;
}

static void write_change(const fpn_build *build, void *context) {
  build->settings->format = ((const change *)context)->format;
}

static const char *refuse(fpn_format format, fpn_format fields) {
  if (fpn_refuse_at_run_time(format))
    return fpn_refuse_at_run_time(format);
  change wanted = {.format = format, .fields = fields};
  fpn_visit_builds(check_change, &wanted);
  if (wanted.conflicts)
    return "it differs from a size that -fpnarrow-format fixed at compile time";
  return wanted.applies ? NULL : "no code was compiled with a dynamic format";
}

static const char *apply(fpn_format format, fpn_format fields) {
  const char *reason = refuse(format, fields);
  if (!reason)
    fpn_visit_builds(write_change, &(change){.format = format});
  return reason;
}

__attribute__((noinline)) const char *fpn_apply_spec(const char *text) {
  const fpn_format sizes = FPN_EXPONENT_FIELD | FPN_MANTISSA_FIELD;
  const fpn_follower follow = fpn_find_follower();
  fpn_spec spec;
  const char *reason = fpn_parse_spec(text, &spec);
  if (reason)
    return reason;
  const char *rules = spec.rules;
  for (fpn_rule rule; !reason && fpn_next_rule(&rules, &rule);)
    reason = follow ? refuse(rule.format, sizes) : "rules need a build with -fpnarrow-scopes";
  if (!reason)
    reason = apply(spec.format, sizes);
  if (!reason && follow)
    follow(spec.rules);
  return reason;
}

int fpnarrow_set_format(const char *spec) {
  return spec && !fpn_apply_spec(spec) ? 0 : -1;
}

__attribute__((noinline)) int fpn_set_size(fpn_format field, int bits) {
  const fpn_format format = fpn_resized(fpn_own_settings.format, field, bits);
  return format && !apply(format, field) ? 0 : -1;
}

int fpnarrow_set_exponent(int bits) {
  return fpn_set_size(FPN_EXPONENT_FIELD, bits);
}

int fpnarrow_set_mantissa(int bits) {
  return fpn_set_size(FPN_MANTISSA_FIELD, bits);
}

// Dynamic code speaks for the process, if it has any.
static void find_format(const fpn_build *build, void *context) {
  fpn_format *format = context;
  if (!(build->flags & FPN_FOR_DEVICE) && (!*format || fpn_is_dynamic(build->compiled)))
    *format = fpn_in_effect(build->compiled, build->settings->format);
}

__attribute__((noinline)) fpn_format fpn_format_of_process(void) {
  fpn_format format = 0;
  fpn_visit_builds(find_format, &format);
  return format;
}

// The pass answers for a size that is fixed in the calling code, and calls these for the rest.
int fpnarrow_get_exponent(void) {
  return fpn_exponent(fpn_format_of_process());
}

int fpnarrow_get_mantissa(void) {
  return fpn_mantissa(fpn_format_of_process());
}

uint64_t fpn_ticket_for(fpn_format format) {
  return fpn_arithmetic_of(format) == FPN_STOCHASTIC ? fpn_first_ticket() : 0;
}
