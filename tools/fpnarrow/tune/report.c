// A tuning as tables, a SPEC to paste and JSON.
#include "tune/tune.h"

#include "cli.h"

static double share_of(const tuning *task, uint64_t operations) {
  uint64_t total = 0;
  for (size_t i = 0; i < task->count; i++)
    total += task->functions[i].operations;
  return total ? (double)operations / (double)total : 0;
}

static int wider_then_busier(const void *left, const void *right) {
  const tuned_function *a = left, *b = right;
  if (a->format != b->format)
    return fpn_mantissa(a->format) != fpn_mantissa(b->format)
               ? fpn_mantissa(b->format) - fpn_mantissa(a->format)
               : fpn_exponent(b->format) - fpn_exponent(a->format);
  if (a->operations != b->operations)
    return a->operations < b->operations ? 1 : -1;
  return strcmp(a->name, b->name);
}

static json_t *add_functions(const tuning *task, const tuned_function *sorted, document *report) {
  enum { SHOWN = 40 };
  add_text(report, HEADING, "Functions");
  block *table = add_table(report, "lrl", "Format", "Operations", "Function");
  json_t *list = json_array();
  for (size_t i = 0; i < task->count; i++) {
    const tuned_function *function = &sorted[i];
    const fpn_name name = fpn_format_name(function->format);
    if (i < SHOWN) {
      add_cell(table, PLAIN, "%s", name.text);
      add_cell(table, PLAIN, "%.1f%%", 100 * share_of(task, function->operations));
      add_cell(table, PLAIN, "%s", function->name);
    }
    json_array_append_new(
        list, json_pack("{s:o, s:i, s:i, s:s, s:I, s:b}", "name", json_text(function->name),
                        "exponent", fpn_exponent(function->format), "mantissa",
                        fpn_mantissa(function->format), "format", name.text, "operations",
                        (json_int_t)function->operations, "settled", !function->unsettled));
  }
  if (task->count > SHOWN)
    add_text(report, ITEM, "and %zu more, none wider, which --json lists", task->count - SHOWN);
  return list;
}

static json_t *add_shares(const tuning *task, const tuned_function *sorted, document *report) {
  add_text(report, HEADING, "Formats");
  block *table = add_table(report, "lrr", "Format", "Functions", "Operations");
  json_t *list = json_array();
  for (size_t first = 0, end = 0; first < task->count; first = end) {
    uint64_t operations = 0;
    for (; end < task->count && sorted[end].format == sorted[first].format; end++)
      operations += sorted[end].operations;
    const fpn_name name = fpn_format_name(sorted[first].format);
    add_cell(table, PLAIN, "%s", name.text);
    add_cell(table, PLAIN, "%zu", end - first);
    add_cell(table, PLAIN, "%.1f%%", 100 * share_of(task, operations));
    json_array_append_new(list, json_pack("{s:s, s:I, s:f}", "format", name.text, "functions",
                                          (json_int_t)(end - first), "share",
                                          share_of(task, operations)));
  }
  return list;
}

static void add_verdict(const tuning *task, const trial *last, const char *goal, const char *caveat,
                        document *report) {
  size_t wide = 0, unsettled = 0;
  for (size_t i = 0; i < task->count; i++) {
    wide += task->functions[i].format == FPN_FP64;
    unsettled += task->functions[i].unsettled;
  }
  if (unsettled)
    add_text(report, PARAGRAPH,
             "The search stopped at its limit of runs, busiest functions first, and %zu might go "
             "narrower still. --max-runs raises the limit.",
             unsettled);
  add_text(report, HEADING, "SPEC, for FPNARROW_FORMAT or -fpnarrow-format");
  add_text(report, CODE, "%s", last->spec);
  g_autofree char *digits = digits_text(last), *remarks = trial_remarks(last);
  if (last->holds)
    add_text(report, VERDICT,
             "For %s, %zu of %zu function%s must stay in fp64. A run of the whole assignment "
             "confirms it (digits: %s).%s",
             goal, wide, task->count, plural(task->count), digits, caveat);
  else
    add_text(report, VERDICT,
             "This assignment held once and failed when it ran again (digits: %s; %s), so the "
             "program's results vary too much from run to run.",
             digits, remarks);
}

void describe_tuning(const tuning *task, const trial *last, const char *goal, const char *caveat,
                     document *report, json_t *data) {
  g_autofree tuned_function *sorted = g_memdup2(task->functions, task->count * sizeof *sorted);
  g_assert(task->count > 0);
  qsort(sorted, task->count, sizeof *sorted, wider_then_busier);
  json_object_set_new(data, "spec", json_text(last->spec));
  json_object_set_new(data, "functions", add_functions(task, sorted, report));
  json_object_set_new(data, "formats", add_shares(task, sorted, report));
  json_object_set_new(data, "confirmation", trial_as_json(last, true));
  add_verdict(task, last, goal, caveat, report);
}
