#include "compare/reference.h"

#include "cli.h"
#include "compare/number.h"

#include <math.h>

enum { MAX_SHAPES = 1 << 13, MAX_FIELDS = 1 << 16, MAX_NAME = 60 };

// Matches "NAME # UNIT".
static const char timer_words[] =
    "(\\b|_)(elapsed|(wall|run|cpu)?time[rs]?|timing|took|duration|seconds|secs?|[mg]flops)(\\b|_)|"
    "# m?s$";

// Short, valid UTF-8 without control characters.
static char *printable(span text) {
  char *result =
      g_utf8_make_valid(text.length ? text.start : "", (gssize)MIN(text.length, MAX_NAME));
  for (char *c = result; *c; c++)
    if (g_ascii_iscntrl(*c) || *c == '"')
      *c = ' ';
  return g_strstrip(result);
}

// In a table, the row's label is the text before its first digit or sign.
static span table_label(span line) {
  size_t length = 0;
  for (number unused; length < line.length; length++)
    if ((!length || !g_ascii_isalnum(line.start[length - 1])) &&
        scan_number(line.start + length, false, &unused))
      break;
  while (length && !is_letter(line.start[length - 1]) && !is_digit(line.start[length - 1]))
    length--;
  return (span){line.start, length};
}

static char *field_name(const row *subject, size_t position) {
  const number *value = &subject->numbers[position];
  g_autofree char *name = printable(value->name);
  if (subject->header) {
    g_autofree char *label = printable(table_label(subject->label));
    return *label ? g_strdup_printf("%s of %s", name, label) : TAKE(name);
  }
  if (!subject->is_sentence && subject->label.length)
    return printable(subject->label);
  if (!*name)
    return value->column ? g_strdup_printf("column %u", value->column) : g_strdup("value");
  return TAKE(name);
}

// An option that names the number overrules this guess.
static bool sounds_like_timer(const reference *known, const row *subject, size_t position) {
  const number *value = &subject->numbers[position];
  if (known->kind == OBSERVED_OUTPUT || has_rule(known->criteria, SELECT_RULE) ||
      has_own_tolerance(known->criteria, value->treatment))
    return false;
  g_autofree char *name = printable(value->name);
  g_autofree char *unit = printable(position + 1 == subject->count ? subject->unit : (span){0});
  g_autofree char *words = g_strconcat(name, " # ", unit, NULL);
  return g_regex_match(known->timer_words, words, 0, NULL);
}

static void free_shape(void *item) {
  shape *form = item;
  for (size_t i = 0; i < form->count; i++)
    g_free(form->fields[i].name);
  g_free(form->label);
  g_free(form);
}

static shape *add_shape(reference *known, uint64_t wording, const row *subject) {
  shape *form = g_malloc0(sizeof(shape) + subject->count * sizeof(field_summary));
  form->wording = wording;
  form->index = known->shapes->len;
  form->count = subject->count;
  form->is_mixed = wording != subject->wording;
  form->treatment = subject->treatment;
  for (size_t i = 0; i < subject->count; i++) {
    const number *value = &subject->numbers[i];
    form->fields[i].name = form->is_mixed ? printable(value->name) : field_name(subject, i);
    form->fields[i].treatment = value->treatment;
    form->fields[i].is_timer = !form->is_mixed && sounds_like_timer(known, subject, i);
  }
  form->label = form->count ? g_strdup(form->fields[0].name) : printable(subject->label);
  form->first_is_key = form->count > 1 && !form->is_mixed;
  form->names_key = form->count && names_a_key(subject->numbers[0].name);
  known->fields += form->count;
  g_ptr_array_add(known->shapes, form);
  g_hash_table_add(known->by_wording, form);
  return form;
}

static uint64_t mixed_wording(const row *subject) {
  return mix(mix(1, subject->count), subject->header != 0);
}

static shape *find_shape(const reference *known, const row *subject) {
  shape *form = g_hash_table_lookup(known->by_wording, &subject->wording);
  if (!form && known->is_full) {
    const uint64_t wording = mixed_wording(subject);
    form = g_hash_table_lookup(known->by_wording, &wording);
  }
  return form && form->count == subject->count ? form : NULL;
}

static void follow(sequence *values, size_t rows, double value) {
  if (rows == 0)
    *values = (sequence){.first = value, .last = value, .least = value};
  const double step = value - values->last;
  if (step > 0 && values->stride == 0)
    values->stride = step;
  values->irregular |= step != 0 && step != values->stride && value != values->first;
  values->ever_falls |= rows > 0 && step <= 0;
  values->least = fmin(values->least, value);
  values->sum_of_squares += value * value;
  values->last = value;
}

// A leading integer is a key if it is named like one, counts along, or numbers shuffled rows. One
// that jumps about is a result, such as the iterations that each solve took.
static bool looks_like_key(const shape *form) {
  const sequence *values = &form->sequence;
  const double n = (double)form->rows, least = values->least;
  const double squares_if_consecutive =
      n * least * least + least * n * (n - 1) + (n - 1) * n * (2 * n - 1) / 6;
  const bool starts_low = least == 0 || least == 1;
  return form->rows > 1 && (form->names_key || (!values->ever_falls && form->rows > 3) ||
                            (starts_low && values->stride > 0 && !values->irregular) ||
                            (starts_low && values->sum_of_squares == squares_if_consecutive));
}

static void learn_row(reference *known, row *subject, bool *used) {
  shape *form = find_shape(known, subject);
  if (!form || form->is_mixed)
    treat_row(known->criteria, subject, used);
  if (!form) {
    known->is_full |= known->shapes->len >= MAX_SHAPES || known->fields >= MAX_FIELDS;
    form = add_shape(known, known->is_full ? mixed_wording(subject) : subject->wording, subject);
  }
  for (size_t i = 0; i < subject->count; i++) {
    const number *value = &subject->numbers[i];
    field_summary *place = &form->fields[i];
    place->is_real |= !value->is_integer;
    place->treatment.counts |= form->is_mixed && value->treatment.counts;
    if (isfinite(value->value)) {
      place->finite++;
      place->largest = MAX(place->largest, fabs(value->value));
      place->digits = MAX(place->digits, value->digits);
    }
  }
  if (form->first_is_key)
    follow(&form->sequence, form->rows, subject->numbers[0].value);
  form->rows++;
}

// A series of times is rather a simulation's clock, and a fine timer would have differed.
static void confirm_timers(shape *form) {
  for (size_t i = 0; i < form->count; i++)
    form->fields[i].is_timer &= form->fields[i].digits <= 4 && form->rows == 1;
}

static void choose_key(shape *form) {
  for (size_t i = 0; i < form->count; i++)
    form->first_is_key &= !form->fields[i].treatment.is_key;
  form->first_is_key = form->first_is_key && !form->fields[0].is_real && looks_like_key(form);
  if (form->first_is_key)
    form->fields[0].treatment = (treatment){.is_key = true};
}

reference *reference_new(const char *title, const char *path, output_kind kind,
                         const criteria *wanted, bool *used, GError **error) {
  g_autoptr(reader) input = reader_open(path, kind, error);
  if (!input)
    return NULL;
  reference *known = g_new(reference, 1);
  *known = (reference){.title = g_strdup(title),
                       .path = g_strdup(path),
                       .kind = kind,
                       .criteria = wanted,
                       .timer_words = g_regex_new(timer_words, G_REGEX_CASELESS, 0, NULL),
                       .by_wording = g_hash_table_new(g_int64_hash, g_int64_equal),
                       .shapes = g_ptr_array_new_with_free_func(free_shape)};
  known->is_binary = kind == PRINTED_OUTPUT &&
                     memchr(input->start, 0, (size_t)MIN(input->end - input->start, 1 << 16));
  for (row *next; !known->is_binary && (next = reader_next(input));)
    learn_row(known, next, used);
  for (guint i = 0; i < known->shapes->len; i++) {
    choose_key(known->shapes->pdata[i]);
    confirm_timers(known->shapes->pdata[i]);
  }
  if (input->json_fault || input->json.depth)
    known->json_fault =
        g_strdup_printf("line %zu: %s", input->json_fault ? input->json_fault_line : input->line,
                        input->json_fault ? input->json_fault : "it ends before its last bracket");
  return known;
}

void reference_free(reference *known) {
  g_hash_table_unref(known->by_wording);
  g_regex_unref(known->timer_words);
  g_ptr_array_unref(known->shapes);
  g_free(known->json_fault);
  g_free(known->title);
  g_free(known->path);
  g_free(known);
}

bool identify_row(const reference *known, row *subject) {
  shape *form = subject->shape = find_shape(known, subject);
  if (!form)
    return false;
  if (form->is_mixed)
    treat_row(known->criteria, subject, NULL);
  else
    subject->treatment = form->treatment;
  subject->id = mix(subject->wording, subject->id);
  subject->treatment.counts &= !subject->count;
  for (size_t i = 0; i < subject->count; i++) {
    number *value = &subject->numbers[i];
    if (!form->is_mixed)
      value->treatment = form->fields[i].treatment;
    value->treatment.counts &=
        !known->is_settled || !(form->fields[i].varies || form->fields[i].is_timer);
    subject->treatment.counts |= value->treatment.counts;
    if (value->treatment.is_key) {
      uint64_t bits;
      memcpy(&bits, &value->value, sizeof bits);
      subject->id = mix(mix(subject->id, bits >> 32), bits);
    }
  }
  return true;
}

// Enough for a message.
static void list_name(GPtrArray *names, const char *name) {
  if (names->len < 100 && !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
    g_ptr_array_add(names, g_strdup(name));
}

void take_census(const reference *known, census *total) {
  for (guint i = 0; i < known->shapes->len; i++) {
    const shape *form = known->shapes->pdata[i];
    if (form->is_absent)
      list_name(total->varying, form->label);
    for (const field_summary *place = form->fields; place < form->fields + form->count; place++) {
      list_name(total->fields, place->name);
      if (place->varies || (place->is_timer && place->treatment.counts))
        list_name(place->varies ? total->varying : total->timers, place->name);
      if (!place->treatment.counts || place->varies || place->is_timer || form->is_absent)
        continue;
      total->numbers += place->finite;
      if (place->is_real)
        total->digits = MAX(total->digits, place->digits);
    }
  }
}
