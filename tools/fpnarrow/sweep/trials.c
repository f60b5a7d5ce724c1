// The formats that a sweep has tried, so that none runs twice.
#include "sweep/sweep.h"

trial *find_trial(const sweep *state, fpn_format format) {
  if (format == FPN_FP64)
    return state->work->fp64;
  for (guint i = 0; i < state->trials->len; i++) {
    trial *result = state->trials->pdata[i];
    if (result->format == format && !result->has_rules)
      return result;
  }
  return NULL;
}

bool try_formats(sweep *state, const fpn_format *formats, size_t count, GError **error) {
  const guint first = state->trials->len;
  for (size_t i = 0; i < count; i++)
    if (!find_trial(state, formats[i]))
      g_ptr_array_add(state->trials, trial_new(fpn_format_name(formats[i]).text));
  return study_run(state->work, (trial **)state->trials->pdata + first, state->trials->len - first,
                   error);
}

fpn_format on_axis(const sweep *state, fpn_format field, int bits) {
  const fpn_format format = fpn_resized(FPN_FP64, field, bits);
  return format == FPN_FP64 ? format : fpn_with_arithmetic(format, state->arithmetic);
}

static fpn_format as_ieee(const trial *result) {
  return fpn_with_arithmetic(result->format, FPN_NEAREST);
}

// The widest first, where a loop is least likely to stall for want of bits.
static const trial *unexplained_timeout(const sweep *state) {
  const trial *found = NULL;
  for (guint i = 0; i < state->trials->len; i++) {
    const trial *result = state->trials->pdata[i];
    if (result->status != RUN_TIMEOUT || fpn_arithmetic_of(result->format) != FPN_CUSTOM ||
        result->has_rules)
      continue;
    const trial *twin = find_trial(state, as_ieee(result));
    if (twin && twin->status == RUN_OK)
      return result;
    if (!twin && (!found || fpn_mantissa(result->format) > fpn_mantissa(found->format)))
      found = result;
  }
  return found;
}

bool explain_spinning(sweep *state, GError **error) {
  while (state->arithmetic == FPN_CUSTOM) {
    const trial *spinning = unexplained_timeout(state);
    if (!spinning)
      break;
    const fpn_format ieee = as_ieee(spinning);
    if (!find_trial(state, ieee)) {
      if (state->spin_retries++ >= MAX_SPIN_RETRIES)
        break;
      if (!try_formats(state, &ieee, 1, error))
        return false;
      g_ptr_array_add(state->checks, find_trial(state, ieee));
    }
    const trial *twin = find_trial(state, ieee);
    if (twin->status != RUN_OK)
      continue;
    state->arithmetic = FPN_NEAREST;
    study_note_spinning(state->work, spinning->spec, twin->spec);
  }
  return true;
}
