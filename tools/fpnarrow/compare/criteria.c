#include "compare/criteria.h"

#include "cli.h"
#include "compare/number.h"

const char *rule_option(rule_kind kind) {
  static const char *const options[] = {"--select", "--ignore", "--key", "--abs", "--rel"};
  return options[kind];
}

// Lower-case words with one blank on each side, so that a pattern matches whole words only.
static void append_words(GString *words, span text, bool keep_wildcards) {
  g_string_append_c(words, ' ');
  for (size_t i = 0; i < text.length; i++) {
    const char c = text.start[i];
    if (is_letter(c) || is_digit(c) || (keep_wildcards && (c == '*' || c == '?')))
      g_string_append_c(words, g_ascii_tolower(c));
    else if (words->str[words->len - 1] != ' ')
      g_string_append_c(words, ' ');
  }
  if (words->str[words->len - 1] != ' ')
    g_string_append_c(words, ' ');
}

static bool add_rule(criteria *wanted, rule_kind kind, char *text, GError **error) {
  field_rule rule = {.kind = kind};
  const char *option = rule_option(kind);
  if (wanted->count == MAX_RULES)
    return fail(error, "%s: at most %d fields can be named; use * to name several", option,
                MAX_RULES);
  if (kind == ABSOLUTE_RULE || kind == RELATIVE_RULE) {
    char *equals = strrchr(text, '=');
    if (!parse_amount(option, equals ? equals + 1 : text, 0, G_MAXDOUBLE, &rule.tolerance, error))
      return false;
    if (!equals) {
      wanted->rules[wanted->count++] = rule;
      return true;
    }
    *equals = '\0';
  }
  g_strstrip(text);
  guint64 column = 0;
  g_ascii_string_to_unsigned(text, 10, 1, UINT16_MAX, &column, NULL);
  g_autoptr(GString) pattern = g_string_new("*");
  append_words(pattern, (span){text, strlen(text)}, true);
  if (g_str_equal(pattern->str, "* "))
    return fail(error, "%s needs a label or a column's number, and got '%s'", option, text);
  rule.field = g_strdup(text);
  rule.column = (unsigned)column;
  rule.pattern = g_strconcat(pattern->str, "*", NULL);
  wanted->rules[wanted->count++] = rule;
  return true;
}

bool add_rules(criteria *wanted, rule_kind kind, const char *text, GError **error) {
  g_auto(GStrv) items = g_strsplit(text, ",", -1);
  if (!items[0])
    return fail(error, "%s got an empty value", rule_option(kind));
  for (char **item = items; *item; item++)
    if (!add_rule(wanted, kind, *item, error))
      return false;
  return true;
}

void clear_criteria(criteria *wanted) {
  for (; wanted->count; wanted->count--) {
    g_free(wanted->rules[wanted->count - 1].field);
    g_free(wanted->rules[wanted->count - 1].pattern);
  }
}

bool has_rule(const criteria *wanted, rule_kind kind) {
  for (size_t i = 0; i < wanted->count; i++)
    if (wanted->rules[i].kind == kind)
      return true;
  return false;
}

bool has_own_tolerance(const criteria *wanted, treatment given) {
  return (given.absolute && wanted->rules[given.absolute - 1].field) ||
         (given.relative && wanted->rules[given.relative - 1].field);
}

static bool matches(const field_rule *rule, const char *words, unsigned column) {
  if (!rule->field)
    return true;
  return rule->column ? rule->column == column : g_pattern_match_simple(rule->pattern, words);
}

// A tolerance for the field wins over one for every number, and otherwise the last one does.
static void choose_tolerance(const criteria *wanted, size_t index, uint8_t *chosen) {
  if (!*chosen || wanted->rules[index].field || !wanted->rules[*chosen - 1].field)
    *chosen = (uint8_t)(index + 1);
}

static treatment treat(const criteria *wanted, const char *words, unsigned column, bool *used) {
  treatment result = {0};
  bool selected = !has_rule(wanted, SELECT_RULE), ignored = false;
  for (size_t i = 0; i < wanted->count; i++) {
    if (!matches(&wanted->rules[i], words, column))
      continue;
    if (used)
      used[i] = true;
    switch (wanted->rules[i].kind) {
    case SELECT_RULE: selected = true; break;
    case IGNORE_RULE: ignored = true; break;
    case KEY_RULE: result.is_key = true; break;
    case ABSOLUTE_RULE: choose_tolerance(wanted, i, &result.absolute); break;
    case RELATIVE_RULE: choose_tolerance(wanted, i, &result.relative); break;
    }
  }
  result.counts = selected && !ignored && !result.is_key;
  return result;
}

void treat_row(const criteria *wanted, row *subject, bool *used) {
  if (!wanted->count) {
    subject->treatment = (treatment){.counts = true};
    for (size_t i = 0; i < subject->count; i++)
      subject->numbers[i].treatment = subject->treatment;
    return;
  }
  g_autoptr(GString) words = g_string_new(NULL);
  append_words(words, subject->label, false);
  if (!subject->count)
    subject->treatment = treat(wanted, words->str, 0, used);
  const size_t label_length = words->len;
  for (size_t i = 0; i < subject->count; i++) {
    number *value = &subject->numbers[i];
    // The label's last blank serves the name, so that one pattern can span both.
    append_words(g_string_truncate(words, label_length - 1), value->name, false);
    if (i + 1 == subject->count)
      append_words(g_string_truncate(words, words->len - 1), subject->unit, false);
    value->treatment = treat(wanted, words->str, value->column, used);
  }
}
