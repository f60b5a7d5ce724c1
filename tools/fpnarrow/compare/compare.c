#include "compare/compare.h"

#include "compare/join.h"

#include <math.h>

// Threads that add in another order change the last digits of a result, which must still count.
#define LARGEST_NOISE 1e-10

// A finding before it is put into words, which only the last of each kind needs.
typedef struct {
  const shape *shape;
  size_t line, position, key_position;
  ptrdiff_t index;
  number expected, actual, key;
  double error;
} mark;

typedef struct {
  bool matched;
  size_t last_missing_line;
} shape_tally;

typedef struct {
  const reference *known;
  comparison *result;
  shape_tally *shapes;
  size_t last_matched_line, extra_rows;
  mark worst, tolerated, beyond, integer, missing;
  double noise;
} tally;

typedef struct {
  tally *sums;
  reader *input;
} side;

static const row *next_row(void *state) {
  const side *source = state;
  for (row *next; (next = reader_next(source->input));) {
    if (!identify_row(source->sums->known, next))
      source->sums->extra_rows++;
    else if (next->treatment.counts)
      return next;
  }
  return NULL;
}

static mark mark_at(const row *expected, const row *actual, size_t position, double error) {
  mark result = {expected->shape, expected->line, position, .index = expected->index,
                 .error = error};
  for (size_t i = expected->count; i-- > 0;)
    if (expected->numbers[i].treatment.is_key) {
      result.key = expected->numbers[i];
      result.key_position = i;
    }
  if (expected->count)
    result.expected = expected->numbers[position];
  if (actual)
    result.actual = actual->numbers[position];
  return result;
}

static bool are_integers(const field_summary *place, const number *expected, const number *actual) {
  return !place->is_real && expected->is_integer && actual->is_integer;
}

// Zero has no relative error, so it takes the scale of its column, or else of one.
static double relative_error(const field_summary *place, const number *expected,
                             const number *actual) {
  const double a = expected->value, b = actual->value;
  if (a == b)
    return are_integers(place, expected, actual) && expected->exact != actual->exact ? 0x1p-64 : 0;
  if (!isfinite(a) || !isfinite(b))
    return isnan(a) && isnan(b) ? 0 : INFINITY;
  const double column_scale = place->largest > 0 ? place->largest : 1;
  return fabs(a - b) / (a != 0 ? fabs(a) : column_scale);
}

typedef enum { BY_DIGITS, WITHIN_TOLERANCE, BEYOND_TOLERANCE } ruling;

// A tolerance replaces --digits, except that an absolute one for all numbers is only a floor for
// those near zero.
static ruling apply_tolerances(const criteria *wanted, const number *expected, const number *actual,
                               double error, bool integers) {
  const field_rule *absolute =
      expected->treatment.absolute ? &wanted->rules[expected->treatment.absolute - 1] : NULL;
  const field_rule *relative =
      expected->treatment.relative ? &wanted->rules[expected->treatment.relative - 1] : NULL;
  const bool named = has_own_tolerance(wanted, expected->treatment);
  if ((!absolute && !relative) || (integers && !named))
    return BY_DIGITS;
  if (absolute && (absolute->field || !named) &&
      (error == 0 || fabs(expected->value - actual->value) <= absolute->tolerance))
    return WITHIN_TOLERANCE;
  if (relative && (relative->field || !named))
    return error <= relative->tolerance ? WITHIN_TOLERANCE : BEYOND_TOLERANCE;
  return named || wanted->digits == 0 ? BEYOND_TOLERANCE : BY_DIGITS;
}

static void judge_number(tally *sums, const row *expected, const row *actual, size_t position) {
  const number *a = &expected->numbers[position], *b = &actual->numbers[position];
  const field_summary *place = &expected->shape->fields[position];
  const double error = relative_error(place, a, b);
  const bool integers = are_integers(place, a, b);
  const criteria *wanted = sums->known->criteria;
  const ruling verdict = apply_tolerances(wanted, a, b, error, integers);
  comparison *result = sums->result;
  result->numbers++;
  result->differing += error != 0;
  if (verdict == BEYOND_TOLERANCE && !result->beyond_tolerance++)
    sums->beyond = mark_at(expected, actual, position, error);
  if (integers) {
    if (verdict == BY_DIGITS && error != 0 && !result->changed_integers++)
      sums->integer = mark_at(expected, actual, position, error);
    return;
  }
  if (error == 0 && !isfinite(a->value))
    return;
  mark *worst = verdict == WITHIN_TOLERANCE ? &sums->tolerated : &sums->worst;
  if (!worst->shape || error > worst->error)
    *worst = mark_at(expected, actual, position, error);
}

static void judge_pair(const row *expected, const row *actual, void *context) {
  tally *sums = context;
  if (!expected) {
    sums->extra_rows++;
    return;
  }
  shape_tally *counts = &sums->shapes[expected->shape->index];
  const size_t line = expected->line;
  if (actual) {
    counts->matched = true;
    if (expected->count)
      sums->last_matched_line = MAX(sums->last_matched_line, line);
    for (size_t i = 0; i < expected->count; i++)
      if (expected->numbers[i].treatment.counts)
        judge_number(sums, expected, actual, i);
  } else if (!expected->shape->is_optional) {
    counts->last_missing_line = MAX(counts->last_missing_line, line);
    sums->result->missing_rows++;
    if (!sums->missing.shape || expected->line < sums->missing.line)
      sums->missing = mark_at(expected, NULL, 0, INFINITY);
  }
}

static void learn_pair(const row *expected, const row *actual, void *context) {
  tally *sums = context;
  if (!expected) {
    sums->extra_rows++;
    return;
  }
  shape *form = expected->shape;
  form->is_optional |= !actual;
  sums->shapes[form->index].matched |= actual != NULL;
  for (size_t i = 0; actual && i < expected->count; i++) {
    const number *a = &expected->numbers[i], *b = &actual->numbers[i];
    const double error = a->treatment.counts ? relative_error(&form->fields[i], a, b) : 0;
    if (error > (are_integers(&form->fields[i], a, b) ? 0 : LARGEST_NOISE))
      form->fields[i].varies = true;
    else
      sums->noise = MAX(sums->noise, error);
  }
}

static bool walk(tally *sums, const char *path, const join_options *options, GError **error) {
  const reference *known = sums->known;
  if (known->is_binary)
    return true;
  g_autoptr(reader) expected = reader_open(known->path, known->kind, error);
  g_autoptr(reader) actual = expected ? reader_open(path, known->kind, error) : NULL;
  if (!actual)
    return false;
  side sides[2] = {{sums, expected}, {sums, actual}};
  if (!have_same_bytes(expected, actual))
    return join_rows((row_source[]){{next_row, &sides[0]}, {next_row, &sides[1]}}, options, error);
  // Equal outputs teach nothing about variation, and otherwise need to be read only once.
  for (const row *next; known->is_settled && (next = next_row(&sides[0]));)
    options->visit(next, next, options->context);
  return true;
}

static void describe(const reference *known, const mark *place, finding *result) {
  if (!place->shape)
    return;
  const shape *form = place->shape;
  *result = (finding){.output = known->title,
                      .line = known->kind == OBSERVED_OUTPUT ? 0 : place->line,
                      .expected = spell_number(&place->expected),
                      .actual = spell_number(&place->actual),
                      .error = place->error,
                      .against_zero = form->count && place->expected.value == 0};
  g_strlcpy(result->field, form->count ? form->fields[place->position].name : form->label,
            sizeof result->field);
  g_autoptr(GString) name = g_string_new(result->field);
  if (place->index >= 0)
    g_string_append_printf(name, "[%td]", place->index);
  if (place->key.treatment.is_key) {
    const char *key_name = form->fields[place->key_position].name;
    if (!g_str_equal(key_name, result->field))
      g_string_append_printf(name, " at %s", key_name);
    g_string_append_printf(name, " %s", spell_number(&place->key).text);
  }
  g_strlcpy(result->name, name->str, sizeof result->name);
}

static void keep_worse(const reference *known, const mark *place, finding *result) {
  if (!result->output || place->error > result->error)
    describe(known, place, result);
}

// A series may be shorter, as when a solver needs fewer steps, if a result follows it.
static bool is_incomplete(const tally *sums) {
  for (guint i = 0; i < sums->known->shapes->len; i++) {
    const shape *form = sums->known->shapes->pdata[i];
    const shape_tally *counts = &sums->shapes[i];
    if (counts->last_missing_line && (!counts->matched || form->is_mixed ||
                                      counts->last_missing_line >= sums->last_matched_line))
      return true;
  }
  return false;
}

static GArray *new_shape_tallies(const reference *known) {
  return g_array_set_size(g_array_new(true, true, sizeof(shape_tally)), known->shapes->len);
}

bool compare_output(const reference *known, const char *path, const char *spill_folder,
                    comparison *result, GError **error) {
  g_autoptr(GArray) shapes = new_shape_tallies(known);
  tally sums = {.known = known, .result = result, .shapes = &g_array_index(shapes, shape_tally, 0)};
  if (!walk(&sums, path, &(join_options){judge_pair, &sums, spill_folder}, error))
    return false;
  keep_worse(known, &sums.worst, &result->worst);
  keep_worse(known, &sums.tolerated, &result->tolerated);
  keep_worse(known, &sums.beyond, &result->first_beyond);
  keep_worse(known, &sums.integer, &result->first_integer);
  keep_worse(known, &sums.missing, &result->first_missing);
  result->extra_rows += sums.extra_rows - MIN(sums.extra_rows, known->usual_extra_rows);
  result->incomplete |= is_incomplete(&sums);
  const double error_seen = result->worst.error, digits = known->criteria->digits;
  result->too_few_digits = isinf(error_seen) || (digits > 0 && error_seen > pow(10, -digits));
  return true;
}

bool learn_variation(reference *known, const char *path, const char *spill_folder, GError **error) {
  g_autoptr(GArray) shapes = new_shape_tallies(known);
  tally sums = {.known = known, .shapes = &g_array_index(shapes, shape_tally, 0)};
  if (!walk(&sums, path, &(join_options){learn_pair, &sums, spill_folder}, error))
    return false;
  for (guint i = 0; i < known->shapes->len; i++) {
    shape *form = known->shapes->pdata[i];
    form->is_absent = form->is_optional && !sums.shapes[i].matched;
  }
  known->is_settled = true;
  known->usual_extra_rows = sums.extra_rows;
  known->noise = sums.noise;
  return true;
}

const finding *deciding_number(const comparison *result) {
  if (result->worst.output)
    return &result->worst;
  return result->tolerated.output ? &result->tolerated : NULL;
}

double correct_digits(const comparison *result) {
  const finding *worst = deciding_number(result);
  if (!worst)
    return NAN;
  return worst->error >= 1 ? 0 : fmin(-log10(worst->error), ALL_DIGITS);
}

bool meets_criteria(const comparison *result) {
  return !result->too_few_digits && !result->beyond_tolerance && !result->changed_integers &&
         !result->incomplete;
}
