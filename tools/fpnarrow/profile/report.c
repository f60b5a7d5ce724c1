#include "profile/report.h"

#include "cli.h"

#include <inttypes.h>

static const char *const operation_names[] = {
#define X(operation, name, operands) [operation] = #name,
    FPN_OPERATIONS(X)
#undef X
};

static const char *const fault_names[] = {
#define X(fault, name) [fault] = (name),
    FPN_FAULTS(X)
#undef X
};

char *place_text(const place *where) {
  return where->line ? g_strdup_printf("%s:%u", where->file, where->line) : g_strdup(where->file);
}

json_t *place_as_json(const place *where) {
  return json_pack("{s:o, s:I, s:o}", "file", json_text(where->file), "line",
                   (json_int_t)where->line, "function", json_text(where->function));
}

char *range_text(range binades) {
  return is_empty_range(binades) ? g_strdup("")
                                 : g_strdup_printf("%d to %d", binades.lowest, binades.highest);
}

typedef struct {
  const char *key, *title, *one, *many;
  tone look;
  uint64_t count;
} event;

enum { EVENT_KINDS = 6 };
typedef struct {
  event kinds[EVENT_KINDS];
} events;

// From the gravest.
static events events_of(const totals *sum) {
  return (events){{
      {"overflows", "Overflows", "overflow", "overflows", BAD, sum->faults[FPN_OVERFLOW]},
      {"divisions_by_zero", "By zero", "division by zero", "divisions by zero", BAD,
       sum->faults[FPN_DIVISION_BY_ZERO]},
      {"nans", "NaNs", "NaN", "NaNs", BAD, sum->faults[FPN_NEW_NAN]},
      {"flushes", "Flushes", "flush", "flushes", PLAIN, sum->flushes},
      {"absorbed", "Absorbed", "absorbed addition", "absorbed additions", PLAIN, sum->absorbed},
      {"cancellations", "Cancelled", "cancellation", "cancellations", PLAIN, sum->cancelled},
  }};
}

char *events_text(const totals *sum) {
  const events all = events_of(sum);
  GString *text = g_string_new(NULL);
  for (const event *kind = all.kinds; kind < all.kinds + EVENT_KINDS; kind++)
    if (kind->count)
      g_string_append_printf(text, "%s%" PRIu64 " %s", text->len ? ", " : "", kind->count,
                             kind->count == 1 ? kind->one : kind->many);
  return g_string_free(text, false);
}

static json_t *range_as_json(range binades) {
  return is_empty_range(binades)
             ? json_null()
             : json_pack("{s:i, s:i}", "lowest", binades.lowest, "highest", binades.highest);
}

static json_t *totals_as_json(const totals *sum) {
  json_t *by_kind = json_object();
  for (int i = 0; i < FPN_OPERATION_COUNT; i++)
    json_object_set_new(by_kind, operation_names[i], json_integer((json_int_t)sum->operations[i]));
  json_t *object = json_pack("{s:I, s:o, s:o}", "operations", (json_int_t)operation_count(sum),
                             "counts", by_kind, "exponents", range_as_json(sum->binades));
  const events all = events_of(sum);
  for (const event *kind = all.kinds; kind < all.kinds + EVENT_KINDS; kind++)
    json_object_set_new(object, kind->key, json_integer((json_int_t)kind->count));
  return object;
}

static json_t *accounts_as_json(const GPtrArray *accounts) {
  json_t *list = json_array();
  for (guint i = 0; i < accounts->len; i++) {
    const account *item = accounts->pdata[i];
    json_t *object = place_as_json(&item->where);
    json_object_update_new(object, totals_as_json(&item->sum));
    json_array_append_new(list, object);
  }
  return list;
}

static char *expression_text(fpn_operation operation, const double *x) {
  if (operation == FPN_SQRT)
    return g_strdup_printf("sqrt(%g)", x[0]);
  if (operation == FPN_FMA)
    return g_strdup_printf("fma(%g, %g, %g)", x[0], x[1], x[2]);
  return g_strdup_printf("%g %c %g", x[0], "+-*/"[operation], x[1]);
}

static void describe_first_fault(const findings *found, document *report, json_t *data) {
  const profile *run = found->run.data;
  if (!run->first.fault_time) {
    add_text(report, VERDICT, "No operation overflowed, divided by zero or made a NaN.");
    json_object_set_new(data, "first_fault", json_null());
    return;
  }
  const place *where = &run->first_place;
  const account *in_fp64 =
      found->reference.data ? find_line(found->reference.data, where->file, where->line) : NULL;
  const bool is_inherent = in_fp64 && in_fp64->sum.faults[run->first.fault];
  const fpn_name format = fpn_format_name(run->first.fault_format);
  g_autofree char *location = place_text(where);
  g_autofree char *expression = expression_text(run->first_operation, run->first.fault_operands);
  g_autofree char *origin = g_strndup(run->first.fault_origin, sizeof run->first.fault_origin);
  g_autofree char *from =
      *origin ? g_strdup_printf(" It was called from %s.", origin) : g_strdup("");
  add_text(report, VERDICT, "First %s: %s, in %s, computes %s in %s.%s%s",
           fault_names[run->first.fault], location, where->function, expression, format.text, from,
           is_inherent ? " That line has one in fp64 too." : "");
  json_t *fault = place_as_json(where);
  json_object_update_new(fault,
                         json_pack("{s:I, s:s, s:s, s:s, s:s, s:b}", "column",
                                   (json_int_t)where->column, "kind", fault_names[run->first.fault],
                                   "operation", operation_names[run->first_operation], "expression",
                                   expression, "format", format.text, "also_in_fp64", is_inherent));
  json_object_set_new(fault, "called_from", json_text(*origin ? origin : NULL));
  json_object_set_new(data, "first_fault", fault);
}

static int exponent_bits_for(range binades) {
  int bits = FPN_MIN_EXPONENT;
  while (bits < FPN_MAX_EXPONENT &&
         (fpn_lowest_binade(FPN_CUSTOM_FORMAT(bits, 0)) > binades.lowest ||
          fpn_highest_binade(FPN_CUSTOM_FORMAT(bits, 0)) < binades.highest))
    bits++;
  return bits;
}

// An overflow hides how far the values would have grown, so the fp64 run counts too.
static void describe_range(const findings *found, document *report, json_t *data) {
  range binades = found->run.data->sum.binades;
  if (found->reference.data) {
    binades.lowest = MIN(binades.lowest, found->reference.data->sum.binades.lowest);
    binades.highest = MAX(binades.highest, found->reference.data->sum.binades.highest);
  }
  const bool has_values = !is_empty_range(binades);
  const int whole = exponent_bits_for(binades),
            top = exponent_bits_for((range){1, binades.highest});
  json_object_update_new(data,
                         json_pack("{s:o, s:i, s:i}", "exponents", range_as_json(binades),
                                   "exponent_bits", whole, "exponent_bits_against_overflow", top));
  g_autofree char *fewer =
      top < whole ? g_strdup_printf(", and %d would prevent overflow", top) : g_strdup("");
  if (has_values)
    add_text(report, VERDICT,
             "Values%s have exponents from %d to %d: %d exponent bits would cover the run%s.",
             found->reference.data ? " here and in fp64" : "", binades.lowest, binades.highest,
             whole, fewer);
}

static int graver_then_busier(const void *left, const void *right) {
  const totals *a = &(*(account *const *)left)->sum, *b = &(*(account *const *)right)->sum;
  const uint64_t keys[][2] = {{fault_count(a), fault_count(b)},
                              {a->flushes, b->flushes},
                              {a->absorbed + a->cancelled, b->absorbed + b->cancelled},
                              {operation_count(a), operation_count(b)}};
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    if (keys[i][0] != keys[i][1])
      return keys[i][0] < keys[i][1] ? 1 : -1;
  return 0;
}

static void add_line(block *table, const account *line) {
  g_autofree char *location = place_text(&line->where), *binades = range_text(line->sum.binades);
  add_cell(table, fault_count(&line->sum) ? BAD : PLAIN, "%s", location);
  add_cell(table, PLAIN, "%" PRIu64, operation_count(&line->sum));
  add_cell(table, PLAIN, "%s", binades);
  const events all = events_of(&line->sum);
  // A precision of 0 prints nothing for a count of 0.
  for (const event *kind = all.kinds; kind < all.kinds + EVENT_KINDS; kind++)
    add_cell(table, kind->look, "%.0" PRIu64, kind->count);
  add_cell(table, PLAIN, "%s", line->where.function);
}

static void describe_lines(const profile *run, document *report) {
  enum { SHOWN = 30 };
  g_autoptr(GPtrArray) lines = g_ptr_array_new();
  g_ptr_array_extend(lines, run->lines, NULL, NULL);
  g_ptr_array_sort(lines, graver_then_busier);
  void *first =
      run->first.fault_time ? g_hash_table_lookup(run->line_index, &run->first_place) : NULL;
  if (g_ptr_array_remove(lines, first))
    g_ptr_array_insert(lines, 0, first);
  add_text(report, HEADING, "Lines");
  const events all = events_of(&run->sum);
  const event *kinds = all.kinds;
  block *table = add_table(report, "lrrrrrrrrl", "Line", "Operations", "Exponents", kinds[0].title,
                           kinds[1].title, kinds[2].title, kinds[3].title, kinds[4].title,
                           kinds[5].title, "Function");
  for (guint i = 0; i < MIN(lines->len, SHOWN); i++)
    add_line(table, lines->pdata[i]);
  if (lines->len > SHOWN)
    add_text(report, ITEM, "and %u more, which --json and --html show", lines->len - SHOWN);
}

static const char *status_of(const findings *found) {
  const outcome *end = &found->run.outcome;
  if (was_stopped(&found->run))
    return "timeout";
  if (end->ending == SIGNALLED)
    return "crash";
  return end->code == found->reference.outcome.code ? "ok" : "exit";
}

static void describe_ending(const findings *found, document *report, json_t *data) {
  const profiled_run *run = &found->run;
  g_autofree char *ending_text = describe_outcome(&run->outcome);
  json_object_update_new(data,
                         json_pack("{s:o, s:s, s:s, s:o, s:o}", "format", json_text(found->spec),
                                   "status", status_of(found), "ending", ending_text, "output",
                                   json_text(run->output), "errors", json_text(run->errors)));
  if (run->outcome.ending != EXITED || run->outcome.code)
    add_text(report, VERDICT, "The run %s %s. The counts go up to that point.",
             was_stopped(run) ? "was stopped:" : "ended with", ending_text);
  g_autofree char *reference_ending = describe_outcome(&found->reference.outcome);
  if (found->reference.data && found->reference.outcome.ending != EXITED)
    add_text(report, VERDICT, "The fp64 run did not finish: %s.", reference_ending);
}

static void add_stream(document *report, const char *heading, const char *text) {
  if (text && *text) {
    add_text(report, HEADING, "%s", heading);
    add_text(report, CODE, "%s", text);
  }
}

void describe_profile(const findings *found, document *report, json_t *data) {
  const profile *run = found->run.data;
  describe_first_fault(found, report, data);
  if (found->spec)
    describe_ending(found, report, data);
  describe_spinning_loop(found, report, data);
  describe_range(found, report, data);
  describe_lines(run, report);
  describe_branches(found, report, data);
  add_stream(report, "The end of its output", found->run.output);
  add_stream(report, "The end of its standard error", found->run.errors);
  add_list(report, "The compiler's warnings", found->warnings, 10);
  annotate_sources(found, report);
  json_object_update_new(
      data, json_pack("{s:o, s:o, s:o, s:o}", "totals", totals_as_json(&run->sum), "lines",
                      accounts_as_json(run->lines), "functions", accounts_as_json(run->functions),
                      "warnings", json_texts(found->warnings)));
}
