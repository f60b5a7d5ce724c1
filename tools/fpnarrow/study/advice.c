// What a reader must know to trust the results, and the option that would help.
#include "study/study.h"

#include "cli.h"

static bool looks_perfect(const trial *result) {
  return is_identical(result) && result->holds;
}

bool study_check_sensitivity(study *work, const GPtrArray *trials, trial **narrowest,
                             GError **error) {
  for (guint i = 0; i < trials->len; i++) {
    const trial *result = trials->pdata[i];
    if (result->status != RUN_NOT_BUILT && !looks_perfect(result))
      return true;
  }
  *narrowest = trial_new(fpn_format_name(FPN_CUSTOM_FORMAT(FPN_MIN_EXPONENT, 0)).text);
  return study_run(work, narrowest, 1, error) &&
         (!looks_perfect(*narrowest) ||
          fail(error,
               "the numbers that count are the same even in %s, so no format reaches them: "
               "they may come from float arithmetic, from constants, from a library that was "
               "built without the plugin, or from code that sets its own format",
               (*narrowest)->spec));
}

static void advise_on_printing(study *work, const GPtrArray *trials) {
  const int printed = work->census.digits;
  bool any_identical = false;
  for (guint i = 0; i < trials->len; i++) {
    const trial *result = trials->pdata[i];
    any_identical |= is_identical(result) && fpn_mantissa(result->format) < FPN_MAX_MANTISSA;
  }
  if (printed > 0 && printed < 16 && (any_identical || printed < work->options->criteria.digits))
    add_printf(work->notes,
               "The printed precision limits the answer: numbers have at most %d digit%s, and one "
               "printed identically counts as having no error. Print more digits, or use "
               "fpnarrow_observe.",
               printed, plural((size_t)printed));
  else if (any_identical)
    add_printf(work->notes, "\"all\" means that every number was identical, so only the printed "
                            "precision limits the answer.");
}

static const trial *widest(const GPtrArray *trials, bool (*qualifies)(const trial *result)) {
  const trial *found = NULL;
  for (guint i = 0; i < trials->len; i++) {
    const trial *result = trials->pdata[i];
    if (result->status == RUN_OK && qualifies(result) &&
        (!found || fpn_mantissa(result->format) > fpn_mantissa(found->format)))
      found = result;
  }
  return found;
}

static bool changes_integers(const trial *result) {
  return result->comparison.changed_integers && !result->comparison.too_few_digits;
}

static bool lacks_rows(const trial *result) {
  return result->comparison.incomplete;
}

// Many bits, ample range, and still hardly a correct digit.
static bool has_noisy_number(const trial *result) {
  const finding *worst = &result->comparison.worst;
  return fpn_mantissa(result->format) >= 23 && fpn_exponent(result->format) >= 8 &&
         worst->error > 0.1 && worst->error < G_MAXDOUBLE && result->comparison.numbers > 1;
}

static void repeat_warnings(study *work, const trial *result) {
  for (guint i = 0; i < result->warnings->len; i++) {
    const char *warning = result->warnings->pdata[i], *text = strstr(warning, "warning: ");
    if (!g_ptr_array_find_with_equal_func(work->dynamic->built->warnings, warning, g_str_equal,
                                          NULL))
      add_printf(work->notes, "In %s, %s.", result->spec,
                 text ? text + strlen("warning: ") : warning);
  }
}

void study_note_spinning(study *work, const char *plain, const char *ieee) {
  add_printf(work->notes,
             "The program spins in %s but ends in %s. Plain formats do not round what they "
             "compare, so a loop such as `while (t < end)` may never get there. Use the :ieee "
             "forms, which behave as the retyped program would.",
             plain, ieee);
}

static void advise_on_timeouts(study *work, const GPtrArray *trials) {
  for (guint i = 0; i < trials->len; i++) {
    const trial *result = trials->pdata[i];
    if (result->status == RUN_TIMEOUT && fpn_is_float_float(result->format))
      add_printf(work->notes,
                 "In %s, sums keep 48 bits and comparisons see all 53, so a loop such as "
                 "`while (t < end)` that steps by `end - t` may never get there. Compare with "
                 "`end * (1 - 1e-12)`, or assign `t = end` in the last step.",
                 result->spec);
  }
}

static void advise_on_kernels(study *work) {
  const char *format = g_getenv("FPNARROW_DEVICE_FORMAT");
  if (format && *format)
    add_printf(work->notes,
               "FPNARROW_DEVICE_FORMAT is set, so GPU kernels ran in '%s' whatever the format. "
               "Unset it to study them too.",
               format);
}

void study_advise(study *work, const GPtrArray *trials) {
  advise_on_printing(work, trials);
  advise_on_timeouts(work, trials);
  advise_on_kernels(work);
  const trial *noisy = widest(trials, has_noisy_number);
  if (noisy)
    add_printf(work->notes,
               "'%s' has no correct digit even in %s. If it is a residual or a timer, leave it out "
               "with --ignore or give it a tolerance with --abs.",
               noisy->comparison.worst.field, noisy->spec);
  const bool judged = has_goal(work->options) && !work->options->check;
  const trial *counting = judged ? widest(trials, changes_integers) : NULL;
  if (counting)
    add_printf(work->notes,
               "An integer that differs fails a format, as '%s' does in %s. If it may change, "
               "leave it out with --ignore or give it a tolerance with --abs.",
               counting->comparison.first_integer.field, counting->spec);
  const trial *shorter = judged ? widest(trials, lacks_rows) : NULL;
  if (shorter)
    add_printf(work->notes,
               "Missing rows fail a format, as in %s, unless they are steps that a result follows. "
               "--select or --ignore can narrow what counts.",
               shorter->spec);
  for (guint i = 0; i < trials->len; i++) {
    const trial *result = trials->pdata[i];
    repeat_warnings(work, result);
    if (result->status == RUN_NOT_BUILT)
      add_printf(work->notes, "In %s, %s", result->spec, result->message);
  }
}

const char *study_caveat(const study *work) {
  if (work->dynamic->built->warnings->len)
    return " The compiler's warnings name arithmetic that this does not cover.";
  const int printed = work->census.digits;
  return printed > 0 && printed < MIN(work->options->criteria.digits, 16)
             ? " The output has too few digits to show this for certain."
             : "";
}

void study_describe(const study *work, document *report, json_t *data) {
  const GPtrArray *warnings = work->dynamic->built->warnings;
  add_list(report, "Notes", work->notes, G_MAXUINT);
  add_list(report, "Compiler warnings, which may make these results too good", warnings, 10);
  const double digits = work->options->criteria.digits;
  json_t *left_out = json_texts(work->census.varying);
  json_auto_t *timers = json_texts(work->census.timers);
  json_array_extend(left_out, timers);
  json_object_update_new(data, json_pack("{s:o, s:i, s:o, s:o, s:o, s:o}", "digits",
                                         digits > 0 ? json_real(digits) : json_null(), "total_runs",
                                         work->runs, "reference", trial_as_json(work->fp64, false),
                                         "left_out", left_out, "notes", json_texts(work->notes),
                                         "warnings", json_texts(warnings)));
}
