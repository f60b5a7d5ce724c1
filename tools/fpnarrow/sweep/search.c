// Finds the fewest bits on each axis, then a format with both, then hardware that has them.
#include "sweep/sweep.h"

#include "cli.h"

typedef struct {
  fpn_format field;
  const char *name;
  int least, most;
  int margin; // sizes above the boundary that must hold too, since error need not fall steadily
} axis;

static const axis axes[] = {
    {FPN_MANTISSA_FIELD, "mantissa", 0, FPN_MAX_MANTISSA, 2},
    {FPN_EXPONENT_FIELD, "exponent", FPN_MIN_EXPONENT, FPN_MAX_EXPONENT, 1}};

static const trial *trial_at(const sweep *state, const axis *line, int bits) {
  return find_trial(state, on_axis(state, line->field, bits));
}

// The fewest bits that have been seen to hold, above all that have been seen to fail.
static int boundary(const sweep *state, const axis *line, int *highest_failure) {
  int fewest = line->most, bits = line->most - 1;
  for (; bits >= line->least; bits--) {
    const trial *result = trial_at(state, line, bits);
    if (result && !result->holds)
      break;
    fewest = result ? bits : fewest;
  }
  *highest_failure = bits;
  return fewest;
}

// Appends the sizes to try next, and nothing once the boundary stands.
static void next_probes(const sweep *state, const axis *line, GArray *formats) {
  int failing;
  const int holding = boundary(state, line, &failing);
  const bool bisects = holding - failing > 1;
  const int first = bisects ? (failing + holding) / 2 : holding + 1;
  const int last = bisects ? first : MIN(holding + line->margin, line->most);
  for (int bits = first; bits <= last; bits++)
    if (!trial_at(state, line, bits)) {
      const fpn_format format = on_axis(state, line->field, bits);
      g_array_append_val(formats, format);
    }
}

static bool search_axes(sweep *state, GError **error) {
  for (;;) {
    g_autoptr(GArray) formats = g_array_new(false, false, sizeof(fpn_format));
    for (size_t i = 0; i < G_N_ELEMENTS(axes); i++)
      next_probes(state, &axes[i], formats);
    if (!formats->len)
      return true;
    if (!try_formats(state, &g_array_index(formats, fpn_format, 0), formats->len, error) ||
        !explain_spinning(state, error))
      return false;
  }
}

static int fewest_bits(sweep *state, const axis *line) {
  int failing;
  const int holding = boundary(state, line, &failing);
  for (int bits = line->least; bits < failing; bits++)
    if (trial_at(state, line, bits) && trial_at(state, line, bits)->holds) {
      add_printf(state->work->notes,
                 "%d %s bits hold, but %d do not, so the verdict does not rely on them.", bits,
                 line->name, failing);
      break;
    }
  return holding;
}

static fpn_format with_sizes(const sweep *state, int exponent, int mantissa) {
  const fpn_format format =
      FPN_CUSTOM_FORMAT(MIN(exponent, FPN_MAX_EXPONENT), MIN(mantissa, FPN_MAX_MANTISSA));
  return format == FPN_FP64 ? format : fpn_with_arithmetic(format, state->arithmetic);
}

// Two errors that pass alone may fail together. Widening ends at fp64, which holds.
static bool combine(sweep *state, int exponent, int mantissa, GError **error) {
  const fpn_format first = with_sizes(state, exponent, mantissa);
  for (int extra = 0;; extra++) {
    const fpn_format widened[] = {with_sizes(state, exponent + extra, mantissa + extra),
                                  with_sizes(state, exponent + extra + 1, mantissa + extra),
                                  with_sizes(state, exponent + extra, mantissa + extra + 1)};
    for (size_t i = 0; i < G_N_ELEMENTS(widened); i++) {
      if (!try_formats(state, &widened[i], 1, error))
        return false;
      if (!find_trial(state, widened[i])->holds)
        continue;
      state->verdict.format = widened[i];
      if (widened[i] != first)
        add_printf(state->work->notes, "The sizes of %s each hold alone, but not together.",
                   fpn_format_name(first).text);
      return true;
    }
  }
}

// From the cheapest.
static const char *const hardware[] = {"e4m3fn",    "e5m2:ieee", "fp16:ieee", "bf16:ieee",
                                       "tf32:ieee", "fp32:ieee", "fp64"};

static fpn_format hardware_format(size_t index) {
  fpn_spec spec;
  fpn_parse_spec(hardware[index], &spec);
  return spec.format;
}

static bool covers(fpn_format format, fpn_format needed, fpn_format field) {
  return (format & field) >= (needed & field);
}

static size_t cheapest_with(fpn_format needed, fpn_format field) {
  size_t index = 0;
  while (!covers(hardware_format(index), needed, field))
    index++;
  return index;
}

// The axis that alone would ask for dearer hardware.
static const char *limiting_axis(fpn_format needed) {
  const size_t for_mantissa = cheapest_with(needed, FPN_MANTISSA_FIELD);
  const size_t for_exponent = cheapest_with(needed, FPN_EXPONENT_FIELD);
  if (for_mantissa == for_exponent)
    return for_mantissa ? "both" : "neither";
  return for_mantissa > for_exponent ? "mantissa" : "exponent";
}

static bool confirm_hardware(sweep *state, GError **error) {
  const fpn_format needed = state->verdict.format;
  for (size_t i = 0; hardware_format(i) != FPN_FP64; i++) {
    const fpn_format format = hardware_format(i);
    if (!covers(format, needed, FPN_MANTISSA_FIELD) || !covers(format, needed, FPN_EXPONENT_FIELD))
      continue;
    if (!try_formats(state, &format, 1, error))
      return false;
    const trial *result = find_trial(state, format);
    if (result->holds) {
      state->verdict.hardware = result;
      break;
    }
    add_printf(state->work->notes, "%s has the bits, but its run misses the goal.", result->spec);
  }
  return true;
}

bool search_verdict(sweep *state, GError **error) {
  state->on_axes = state->has_verdict = true;
  if (!search_axes(state, error))
    return false;
  const int mantissa = fewest_bits(state, &axes[0]), exponent = fewest_bits(state, &axes[1]);
  if (!combine(state, exponent, mantissa, error))
    return false;
  state->verdict.limit = limiting_axis(state->verdict.format);
  return confirm_hardware(state, error);
}
