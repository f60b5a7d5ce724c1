// A sweep as tables, plots, a sentence and JSON.
#include "sweep/sweep.h"

#include "cli.h"

#include <math.h>

static tone tone_of(const sweep *state, const trial *result) {
  if (has_goal(state->work->options))
    return result->holds ? GOOD : BAD;
  return result->holds ? PLAIN : BAD;
}

static block *start_table(document *report, const char *heading) {
  add_text(report, HEADING, "%s", heading);
  return add_table(report, "llrlrrl", "Format", "Result", "Digits", "Holds", "Time", "vs native",
                   "Remarks");
}

static bool has_native_time(const sweep *state) {
  return state->native && state->native->status == RUN_OK;
}

static double slowdown(const sweep *state, const trial *result) {
  if (!has_native_time(state) || result->status != RUN_OK)
    return NAN;
  return result->outcome.seconds / state->native->outcome.seconds;
}

static void add_row(const sweep *state, block *table, const trial *result) {
  const finding *worst = deciding_number(&result->comparison);
  g_autofree char *digits = digits_text(result), *remarks = trial_remarks(result);
  const tone look = tone_of(state, result);
  const char *answer = result->holds ? "yes" : "no";
  add_cell(table, PLAIN, "%s", result == state->native ? "native double" : result->spec);
  add_cell(table, PLAIN, "%s", worst ? worst->actual.text : "");
  add_cell(table, look, "%s", digits);
  add_cell(table, look, "%s", has_goal(state->work->options) ? answer : "");
  add_cell(table, PLAIN, result->status == RUN_NOT_BUILT ? "-" : "%.2f s", result->outcome.seconds);
  // Against a run that is mostly start-up, the ratio would be noise.
  if (isfinite(slowdown(state, result)) && state->native->outcome.seconds >= 0.005)
    add_cell(table, PLAIN, "%.1fx", slowdown(state, result));
  else
    add_cell(table, PLAIN, "%s", "");
  add_cell(table, PLAIN, "%s", remarks);
}

// The axis's trials from the widest, in whichever arithmetic each size last ran.
static GPtrArray *trials_on_axis(const sweep *state, fpn_format field) {
  GPtrArray *found = g_ptr_array_new();
  for (int bits = FPN_MAX_MANTISSA; bits >= 0; bits--) {
    const fpn_format plain = fpn_resized(FPN_FP64, field, bits);
    trial *result = plain ? find_trial(state, on_axis(state, field, bits)) : NULL;
    if (plain && !result && !state->has_verdict)
      result = find_trial(state, plain);
    if (result)
      g_ptr_array_add(found, result);
  }
  return found;
}

static void plot_axis(const sweep *state, document *report, const GPtrArray *trials,
                      bool is_mantissa) {
  if (trials->len < 2)
    return;
  block *plot = add_plot(
      report, is_mantissa ? "Mantissa bits" : "Exponent bits", is_mantissa ? 0 : FPN_MIN_EXPONENT,
      is_mantissa ? FPN_MAX_MANTISSA : FPN_MAX_EXPONENT, state->work->options->criteria.digits);
  for (guint i = 0; i < trials->len; i++) {
    const trial *result = trials->pdata[i];
    g_autofree char *digits = digits_text(result);
    g_autofree char *caption = g_strdup_printf("%s: %s", result->spec, digits);
    add_point(plot, (point){.x = (is_mantissa ? fpn_mantissa : fpn_exponent)(result->format),
                            .y = trial_digits(result),
                            .tone = tone_of(state, result),
                            .has_value = !isnan(trial_digits(result)),
                            .caption = caption});
  }
}

// Shows those of `trials` that no earlier table has.
static void add_section(const sweep *state, document *report, const char *heading,
                        const GPtrArray *trials, GHashTable *shown) {
  block *table = NULL;
  for (guint i = 0; i < trials->len; i++)
    if (g_hash_table_add(shown, trials->pdata[i])) {
      table = table ? table : start_table(report, heading);
      add_row(state, table, trials->pdata[i]);
    }
}

static void add_results(const sweep *state, document *report) {
  g_autoptr(GPtrArray) mantissas = trials_on_axis(state, FPN_MANTISSA_FIELD);
  g_autoptr(GPtrArray) exponents = trials_on_axis(state, FPN_EXPONENT_FIELD);
  plot_axis(state, report, mantissas, true);
  plot_axis(state, report, exponents, false);

  g_autoptr(GPtrArray) first = g_ptr_array_new();
  if (has_native_time(state))
    g_ptr_array_add(first, state->native);
  g_ptr_array_add(first, state->work->fp64);
  g_ptr_array_extend(first, state->asked, NULL, NULL);
  g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);
  add_section(state, report, "Formats", first, shown);
  if (state->on_axes) {
    add_section(state, report, "Mantissa bits, with double's range", mantissas, shown);
    add_section(state, report, "Exponent bits, with double's precision", exponents, shown);
  }
  add_section(state, report, state->has_verdict ? "Confirming runs" : "Further runs", state->trials,
              shown);
}

static char *hardware_name(const verdict *answer) {
  const char *spec = answer->hardware ? answer->hardware->spec : "fp64";
  return g_strndup(spec, strcspn(spec, ":"));
}

static char *hardware_advice(const sweep *state) {
  const trial *confirmed = state->verdict.hardware;
  const trial *pair = find_trial(state, FPN_FLOAT_FLOAT_FORMAT);
  if (!confirmed)
    return g_strconcat("no hardware format below fp64 is enough",
                       pair && pair->holds ? ", but float-float is" : "", NULL);
  g_autofree char *name = hardware_name(&state->verdict), *digits = digits_text(confirmed);
  if (isnan(trial_digits(confirmed)))
    return g_strdup_printf("%s is enough, as a run in %s confirms", name, confirmed->spec);
  return g_strdup_printf("%s is enough, as a run in %s confirms with %s digits", name,
                         confirmed->spec, digits);
}

static const char *limit_in_words(const char *limit) {
  if (g_str_equal(limit, "mantissa"))
    return "The mantissa limits it, not the range";
  if (g_str_equal(limit, "exponent"))
    return "The exponent's range limits it, not the mantissa";
  return g_str_equal(limit, "both") ? "Both the mantissa and the range limit it"
                                    : "Neither the mantissa nor the range limits it";
}

static void add_verdict(const sweep *state, document *report, json_t *data) {
  const verdict *answer = &state->verdict;
  const int mantissa = fpn_mantissa(answer->format), exponent = fpn_exponent(answer->format);
  const fpn_name name = fpn_format_name(answer->format);
  g_autofree char *goal = describe_goal(state->work->options), *advice = hardware_advice(state);
  g_autofree char *hardware = hardware_name(answer);
  const block *sentence =
      add_text(report, VERDICT,
               "For %s the program needs %d mantissa bit%s and %d exponent bits (%s). %s: %s.%s",
               goal, mantissa, plural((size_t)mantissa), exponent, name.text,
               limit_in_words(answer->limit), advice, study_caveat(state->work));
  json_object_set_new(data, "verdict",
                      json_pack("{s:i, s:i, s:s, s:s, s:s, s:s}", "exponent", exponent, "mantissa",
                                mantissa, "format", name.text, "limit", answer->limit, "hardware",
                                hardware, "sentence", sentence->text));
}

static json_t *runs_as_json(const sweep *state, const GPtrArray *trials) {
  json_t *list = json_array();
  for (guint i = 0; i < trials->len; i++) {
    json_t *run = trial_as_json(trials->pdata[i], has_goal(state->work->options));
    json_object_set_new(run, "slowdown", json_amount(slowdown(state, trials->pdata[i])));
    json_array_append_new(list, run);
  }
  return list;
}

static void add_runs(const sweep *state, json_t *data) {
  g_autoptr(GPtrArray) runs = g_ptr_array_copy(state->asked, NULL, NULL);
  for (guint i = 0; i < state->trials->len; i++) {
    trial *result = state->trials->pdata[i];
    if (!g_ptr_array_find(runs, result, NULL) && !g_ptr_array_find(state->checks, result, NULL))
      g_ptr_array_add(runs, result);
  }
  json_object_update_new(
      data, json_pack("{s:o, s:o, s:o}", "runs", runs_as_json(state, runs), "checks",
                      runs_as_json(state, state->checks), "native",
                      state->native ? trial_as_json(state->native, false) : json_null()));
}

bool report_sweep(sweep *state, GError **error) {
  study *work = state->work;
  g_autofree char *subject = describe_program(&work->options->program);
  g_autoptr(document) report = document_new("fpnarrow sweep", subject);
  json_auto_t *data = json_report("sweep", report);
  add_results(state, report);
  add_runs(state, data);
  add_text(report, PARAGRAPH,
           "%d runs, each with %zu number%s to compare. Digits are -log10 of the worst relative "
           "error against fp64.%s",
           work->runs, work->census.numbers, plural(work->census.numbers),
           has_native_time(state) ? " Times are those of emulation, not of hardware." : "");
  study_advise(work, state->trials);
  study_describe(work, report, data);
  if (state->has_verdict)
    add_verdict(state, report, data);
  return publish(report, data, &work->options->reports, error);
}
