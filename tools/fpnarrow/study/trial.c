#include "study/trial.h"

#include "cli.h"

#include <math.h>

static const char *const status_names[] = {
#define X(status, name) [status] = (name),
    RUN_STATUSES(X)
#undef X
};

static void note_format(trial *result, fpn_format format) {
  result->has_ieee_form |= fpn_is_ieee(format);
  result->is_stochastic |= fpn_arithmetic_of(format) == FPN_STOCHASTIC;
}

trial *trial_new(const char *spec) {
  fpn_spec parsed = {0};
  fpn_parse_spec(spec, &parsed);
  trial *result = g_new0(trial, 1);
  result->format = parsed.format;
  result->has_rules = parsed.rules && *parsed.rules;
  result->spec = g_strstrip(result->has_rules ? g_strdup(spec) : g_ascii_strdown(spec, -1));
  note_format(result, parsed.format);
  for (fpn_rule rule; result->has_rules && fpn_next_rule(&parsed.rules, &rule);)
    note_format(result, rule.format);
  result->samples = g_array_new(false, false, sizeof(double));
  result->warnings = g_ptr_array_new_with_free_func(g_free);
  return result;
}

void trial_free(trial *result) {
  g_ptr_array_unref(result->warnings);
  g_free(result->spec);
  g_free(result->message);
  g_array_unref(result->samples);
  g_free(result);
}

static void free_item(void *result) {
  trial_free(result);
}

GPtrArray *trial_list_new(void) {
  return g_ptr_array_new_with_free_func(free_item);
}

// Against the reference, which may be as fast as vectorised native code. Overflows and NaNs take
// slow paths, as do most :ieee forms with all their values, and the machine may get busy.
double slowdown_allowed(const trial *result) {
  if (result->is_stochastic)
    return 1000;
  if (result->has_ieee_form)
    return 300;
  return result->has_rules || fpn_is_float_float(result->format) ? 90 : 30;
}

double trial_digits(const trial *result) {
  if (result->status != RUN_OK)
    return NAN;
  return is_identical(result) ? ALL_DIGITS : correct_digits(&result->comparison);
}

bool is_identical(const trial *result) {
  const comparison *found = &result->comparison;
  return result->status == RUN_OK && found->numbers && !found->differing && !found->missing_rows;
}

char *digits_text(const trial *result) {
  if (result->status != RUN_OK)
    return g_strdup(status_names[result->status]);
  const double digits = trial_digits(result);
  if (isnan(digits))
    return g_strdup("-");
  if (digits == ALL_DIGITS)
    return g_strdup("all");
  // 8.96 must not look like a goal of 9 that was met.
  if (result->comparison.too_few_digits && round(digits * 10) > digits * 10 &&
      round(digits * 10) == 10 * ceil(digits))
    return g_strdup_printf("%.2f", floor(digits * 100) / 100);
  return g_strdup_printf("%.1f", digits);
}

static double median(const GArray *sorted) {
  const double *values = &g_array_index(sorted, double, 0);
  return (values[(sorted->len - 1) / 2] + values[sorted->len / 2]) / 2;
}

static char *place_of(const finding *found) {
  if (!found->line)
    return g_strdup(found->name);
  return g_strdup_printf("%s (%s:%zu)", found->name, found->output, found->line);
}

static void remark_on_number(GPtrArray *parts, const char *lead, const finding *found,
                             size_t count) {
  if (!count)
    return;
  g_autofree char *place = place_of(found);
  g_autofree char *others = count > 1 ? g_strdup_printf(", and %zu more", count - 1) : NULL;
  add_printf(parts, "%s: %s is %s, not %s%s", lead, place, found->actual.text, found->expected.text,
             others ? others : "");
}

static void remark_on_output(GPtrArray *parts, const comparison *found) {
  const finding *worst = deciding_number(found);
  if (worst && worst->error > 0 && found->numbers > 1) {
    g_autofree char *place = place_of(worst);
    add_printf(parts, "worst: %s%s", place, worst->against_zero ? ", which is 0 in fp64" : "");
  }
  remark_on_number(parts, "out of tolerance", &found->first_beyond, found->beyond_tolerance);
  remark_on_number(parts, "integer differs", &found->first_integer, found->changed_integers);
  if (found->missing_rows) {
    g_autofree char *place = place_of(&found->first_missing);
    add_printf(parts, "%zu row%s missing, from %s", found->missing_rows,
               plural(found->missing_rows), place);
  }
  if (found->extra_rows)
    add_printf(parts, "%zu extra row%s", found->extra_rows, plural(found->extra_rows));
}

char *trial_remarks(const trial *result) {
  g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
  const GArray *samples = result->samples;
  if (samples->len > 1)
    add_printf(parts, "%u samples have %.1f to %.1f digits, median %.1f", samples->len,
               g_array_index(samples, double, 0), g_array_index(samples, double, samples->len - 1),
               median(samples));
  if (result->status == RUN_OK)
    remark_on_output(parts, &result->comparison);
  else if (result->status != RUN_NOT_BUILT)
    g_ptr_array_add(parts, describe_outcome(&result->outcome));
  if (result->fails_check)
    add_printf(parts, "the check fails");
  if (result->message && *result->message && result->status != RUN_NOT_BUILT)
    add_printf(parts, "\"%.100s\"", result->message);
  g_ptr_array_add(parts, NULL);
  return g_strjoinv("; ", (char **)parts->pdata);
}

static json_t *finding_as_json(const finding *found, bool has_values) {
  if (!found || !found->output)
    return json_null();
  json_t *object = json_pack("{s:o, s:o, s:I}", "name", json_text(found->name), "output",
                             json_text(found->output), "line", (json_int_t)found->line);
  if (has_values)
    json_object_update_new(object,
                           json_pack("{s:s, s:s, s:o}", "reference", found->expected.text, "value",
                                     found->actual.text, "error", json_amount(found->error)));
  return object;
}

static json_t *comparison_as_json(const trial *result) {
  const comparison *found = &result->comparison;
  return json_pack(
      "{s:b, s:I, s:o, s:I, s:o, s:I, s:o, s:I, s:o, s:I}", "identical", is_identical(result),
      "numbers", (json_int_t)found->numbers, "worst", finding_as_json(deciding_number(found), true),
      "out_of_tolerance", (json_int_t)found->beyond_tolerance, "first_out_of_tolerance",
      finding_as_json(&found->first_beyond, true), "changed_integers",
      (json_int_t)found->changed_integers, "first_changed_integer",
      finding_as_json(&found->first_integer, true), "missing_rows", (json_int_t)found->missing_rows,
      "first_missing_row", finding_as_json(&found->first_missing, false), "extra_rows",
      (json_int_t)found->extra_rows);
}

json_t *trial_as_json(const trial *result, bool has_goal) {
  const outcome *end = &result->outcome;
  json_t *object =
      json_pack("{s:o, s:s, s:o, s:o, s:f, s:f, s:o}", "format", json_text(result->spec), "status",
                status_names[result->status], "digits", json_amount(trial_digits(result)), "holds",
                has_goal ? json_boolean(result->holds) : json_null(), "seconds", end->seconds,
                "cpu_seconds", end->cpu_seconds, "message", json_text(result->message));
  if (result->status == RUN_OK)
    json_object_update_new(object, comparison_as_json(result));
  if (result->status == RUN_EXIT || result->status == RUN_CRASH)
    json_object_set_new(object, end->ending == EXITED ? "exit_status" : "signal",
                        json_integer(end->code));
  if (result->is_stochastic) {
    json_t *samples = json_array();
    for (guint i = 0; i < result->samples->len; i++)
      json_array_append_new(samples, json_amount(g_array_index(result->samples, double, i)));
    json_object_set_new(object, "samples", samples);
  }
  return object;
}
