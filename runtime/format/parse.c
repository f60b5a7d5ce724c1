// The grammar of formats and rules. Firmware runs it too, so it uses no C library.
#include "format/format.h"

static bool is_blank(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}

static fpn_text trimmed(const char *start, const char *end) {
  while (start < end && is_blank(*start))
    start++;
  while (start < end && is_blank(end[-1]))
    end--;
  return (fpn_text){start, end};
}

static bool is_empty(const fpn_text *text) {
  return text->start == text->end;
}

// Advances past `word`, in any letter case, and the blanks after it.
static bool take(fpn_text *text, const char *word) {
  const char *next = text->start;
  for (; *word; word++, next++)
    if (next == text->end || (*next >= 'A' && *next <= 'Z' ? *next - 'A' + 'a' : *next) != *word)
      return false;
  *text = trimmed(next, text->end);
  return true;
}

// As take, for a word that ends the text or stands before a colon.
static bool take_whole(fpn_text *text, const char *word) {
  fpn_text rest = *text;
  if (!take(&rest, word) || (!is_empty(&rest) && *rest.start != ':'))
    return false;
  *text = rest;
  return true;
}

enum { NO_SIZE = -1, TOO_LARGE = FPN_DYNAMIC_SIZE - 1 };

static int take_size(fpn_text *text, const char *letter) {
  if (!take(text, letter))
    return NO_SIZE;
  if (take(text, "dyn"))
    return FPN_DYNAMIC_SIZE;
  int size = NO_SIZE;
  for (; !is_empty(text) && *text->start >= '0' && *text->start <= '9'; text->start++) {
    size = (size == NO_SIZE ? 0 : size * 10) + (*text->start - '0');
    size = size < TOO_LARGE ? size : TOO_LARGE;
  }
  *text = trimmed(text->start, text->end);
  return size;
}

static const char *take_sizes(fpn_text *text, fpn_format *format) {
  const int exponent = take_size(text, "e");
  const int mantissa = take_size(text, "m");
  if (exponent == NO_SIZE || mantissa == NO_SIZE || !take_whole(text, ""))
    return "no format has this name";
  if (exponent != FPN_DYNAMIC_SIZE && (exponent < FPN_MIN_EXPONENT || exponent > FPN_MAX_EXPONENT))
    return "the exponent must have 2 to 11 bits";
  if (mantissa != FPN_DYNAMIC_SIZE && mantissa > FPN_MAX_MANTISSA)
    return "the mantissa must have 0 to 52 bits";
  *format = FPN_CUSTOM_FORMAT(exponent, mantissa);
  return NULL;
}

static bool take_name(fpn_text *text, fpn_format *format) {
  static const struct {
    char name[20];
    fpn_format format;
  } named[] = {
#define X(name, format) {name, format},
      FPN_NAMED_FORMATS(X)
#undef X
  };
  for (size_t i = 0; i < sizeof named / sizeof *named; i++)
    if (take_whole(text, named[i].name)) {
      *format = named[i].format;
      return true;
    }
  return false;
}

static fpn_arithmetic take_rounding(fpn_text *text) {
  static const char modifiers[][8] = {
#define X(rounding, modifier) [rounding] = {modifier},
      FPN_IEEE_ROUNDINGS(X)
#undef X
  };
  for (int rounding = FPN_NEAREST; rounding <= FPN_STOCHASTIC; rounding++)
    if (take_whole(text, modifiers[rounding]))
      return (fpn_arithmetic)rounding;
  return FPN_CUSTOM;
}

static const char *take_modifier(fpn_text *text, fpn_format *format) {
  if (fpn_is_float_float(*format)) {
    *format = FPN_FLOAT_FLOAT_FAST_FORMAT;
    return take_whole(text, "fast") ? NULL : "float-float has only the modifier :fast";
  }
  if (fpn_is_dynamic(*format))
    return "a dynamic format takes its modifiers at run time, as in FPNARROW_FORMAT=bf16:ieee";
  fpn_arithmetic rounding = FPN_NEAREST;
  if (take_whole(text, "sat"))
    *format |= FPN_SATURATING;
  else
    rounding = take_rounding(text);
  if (rounding == FPN_CUSTOM)
    return "no modifier has this name";
  const fpn_arithmetic earlier = fpn_arithmetic_of(*format);
  if (earlier <= FPN_NEAREST)
    *format = fpn_with_arithmetic(*format, rounding);
  else if (rounding != FPN_NEAREST && rounding != earlier)
    return "it has two rounding modes";
  return NULL;
}

static const char *parse_format(fpn_text *text, fpn_format *format) {
  if (is_empty(text))
    return "a format is missing";
  const char *reason = take_name(text, format) ? NULL : take_sizes(text, format);
  while (!reason && take(text, ":"))
    reason = take_modifier(text, format);
  return reason;
}

// Returns the text up to the next semicolon, and advances to the item after it.
static fpn_text take_item(const char **cursor) {
  const char *start = *cursor, *end = start;
  while (*end && *end != ';')
    end++;
  for (*cursor = end; **cursor == ';' || is_blank(**cursor);)
    ++*cursor;
  return trimmed(start, end);
}

// The last one, because the name of a C++ operator may hold others.
static const char *last_equals_sign(const fpn_text *item) {
  for (const char *at = item->end; at > item->start; at--)
    if (at[-1] == '=')
      return at - 1;
  return NULL;
}

// Two colons make `file::read` the name of a function.
static bool take_rule_kind(fpn_text *pattern, const char *kind) {
  fpn_text rest = *pattern;
  if (!take(&rest, kind) || !take(&rest, ":") || take(&rest, ":"))
    return false;
  *pattern = rest;
  return true;
}

static const char *take_rule(const char **rules, fpn_rule *rule) {
  const fpn_text item = take_item(rules);
  const char *equals = last_equals_sign(&item);
  if (!equals)
    return "a rule needs a pattern, '=' and a format";
  rule->pattern = trimmed(item.start, equals);
  rule->kind = FPN_FUNCTION_RULE;
  if (take_rule_kind(&rule->pattern, "file"))
    rule->kind = FPN_FILE_RULE;
  else if (take_rule_kind(&rule->pattern, "tree"))
    rule->kind = FPN_TREE_RULE;
  if (is_empty(&rule->pattern))
    return "a rule has no pattern before its '='";
  fpn_text format = trimmed(equals + 1, item.end);
  return parse_format(&format, &rule->format);
}

const char *fpn_parse_spec(const char *text, fpn_spec *spec) {
  fpn_text first = take_item(&text);
  if (last_equals_sign(&first))
    return "a default format must come before the rules";
  const char *reason = parse_format(&first, &spec->format);
  spec->rules = text;
  for (fpn_rule rule; !reason && *text;)
    reason = take_rule(&text, &rule);
  return reason;
}

bool fpn_next_rule(const char **rules, fpn_rule *rule) {
  return **rules && !take_rule(rules, rule);
}
