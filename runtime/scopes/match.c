#include "scopes/match.h"

#if __STDC_HOSTED__
#include <fnmatch.h>
#include <string.h>
#else
#include "settings/libc.h"
#endif

const char *fpn_part_of(const char *identity, fpn_identity_part part) {
  for (unsigned skipped = 0; skipped < part; skipped++)
    identity += strlen(identity) + 1;
  return identity;
}

static bool is_among(char c, const char *characters) {
  return c && strchr(characters, c);
}

static bool is_word_character(char c) {
  return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c >= '0' && c <= '9') || c == '_';
}

static bool comes_next(const fpn_text *text, const char *word) {
  return (size_t)(text->end - text->start) >= strlen(word) &&
         strncmp(text->start, word, strlen(word)) == 0;
}

static bool skip(fpn_text *text, const char *word) {
  const bool found = comes_next(text, word);
  text->start += found ? strlen(word) : 0;
  return found;
}

static void skip_blanks(fpn_text *text) {
  while (skip(text, " ") || skip(text, "\t"))
    ;
}

static char *put_literally(char *out, char c, fpn_splitting how) {
  if (how == FPN_AS_PATTERN && is_among(c, "*[]"))
    *out++ = '\\';
  *out++ = c;
  return out;
}

// Copies a group in brackets, unless `out` is NULL. A star after a type is a pointer there.
static char *take_group(fpn_text *text, fpn_splitting how, char *out) {
  int parentheses = 0, angles = 0;
  char previous = 0;
  do {
    const char c = *text->start++;
    parentheses += (c == '(') - (c == ')');
    angles += parentheses ? 0 : (c == '<') - (c == '>');
    if (is_among(c, " \t"))
      continue;
    if (out && c == '*' && is_among(previous, "(<,"))
      *out++ = c;
    else if (out)
      out = put_literally(out, c, how);
    previous = c;
  } while (text->start < text->end && (parentheses > 0 || angles > 0));
  return out;
}

// After the word `operator`.
static char *take_operator(fpn_text *text, fpn_splitting how, char *out) {
  for (const char *c = "operator"; *c; c++)
    *out++ = *c;
  skip_blanks(text);
  const char *start = text->start;
  if (!skip(text, "()") && !skip(text, "[]"))
    while (text->start < text->end && is_among(*text->start, "+-*/%^&|~!=<>,"))
      text->start++;
  // The last of operator+< opens a template's arguments.
  if (text->start - start > 1 && text->start[-1] == '<' && text->start < text->end &&
      !is_among(*text->start, "( "))
    text->start--;
  for (; start < text->start; start++)
    out = put_literally(out, *start, how);
  return out;
}

static bool skip_decoration(fpn_text *text) {
  if (skip(text, "[abi:")) {
    while (text->start < text->end && !skip(text, "]"))
      text->start++;
    return true;
  }
  if (!comes_next(text, "decltype(") && !comes_next(text, "decltype ("))
    return skip(text, "(anonymous namespace)::");
  skip(text, "decltype");
  skip_blanks(text);
  take_group(text, FPN_DROP_TEMPLATES, NULL);
  return true;
}

static bool at_end_of_name(const fpn_text *text) {
  return text->start == text->end || *text->start == '(' || comes_next(text, "::$_") ||
         comes_next(text, "::'lambda");
}

// Whether what came before some blanks was a return type.
static bool starts_another_name(const fpn_text *text) {
  return text->start < text->end &&
         (is_word_character(*text->start) || comes_next(text, "(anonymous"));
}

static char *take_name(fpn_text *text, fpn_splitting how, char *name) {
  char *out = name;
  bool in_operator = false;
  for (;;) {
    if (skip_decoration(text))
      continue;
    if (at_end_of_name(text))
      return out;
    const char previous = *(out > name ? out - 1 : ":");
    if (is_among(*text->start, " \t")) {
      skip_blanks(text);
      if (previous != ':' && !in_operator && starts_another_name(text))
        out = name;
    } else if (*text->start == '<' && how == FPN_DROP_TEMPLATES) {
      take_group(text, how, NULL);
    } else if (*text->start == '<') {
      out = take_group(text, how, out);
    } else if (!is_word_character(previous) && skip(text, "operator")) {
      in_operator = text->start == text->end || !is_word_character(*text->start);
      out = take_operator(text, how, out);
    } else {
      *out++ = *text->start++;
    }
  }
}

void fpn_split_name(fpn_text text, fpn_splitting how, char *name, char *parameters) {
  *take_name(&text, how, name) = 0;
  static const char none[] = "()";
  if (skip(&text, "(void)"))
    text = (fpn_text){none, none + strlen(none)};
  *(comes_next(&text, "(") ? take_group(&text, how, parameters) : parameters) = 0;
}

fpn_pattern fpn_prepare_pattern(const fpn_rule *rule, char *room) {
  fpn_text text = rule->pattern;
  char *parameters = room + fpn_split_room(text);
  fpn_pattern pattern = {.names_file = rule->kind == FPN_FILE_RULE,
                         .spelling = FPN_PLAIN_NAME,
                         .name = room,
                         .parameters = parameters};
  if (pattern.names_file) {
    while (skip(&text, "./") || skip(&text, "../"))
      ;
    while (text.start < text.end)
      *room++ = *text.start++;
    *room = *parameters = 0;
  } else {
    fpn_split_name(text, FPN_DROP_TEMPLATES, room, parameters);
    const size_t plain_length = strlen(room);
    fpn_split_name(text, FPN_KEEP_TEMPLATES, room, parameters);
    if (strlen(room) > plain_length)
      pattern.spelling = FPN_TEMPLATE_NAME;
    fpn_split_name(text, FPN_AS_PATTERN, room, parameters);
  }
  pattern.has_wildcards = strpbrk(pattern.name, "*?[\\") != NULL;
  return pattern;
}

// Whether the pattern matches all of `text`, or what follows one of its separators.
static bool matches_tail(const fpn_pattern *pattern, const char *text, const char *separator,
                         bool any_case) {
  fpn_text rest = {pattern->name, pattern->name + strlen(pattern->name)};
  const bool anchored = !pattern->names_file && skip(&rest, separator);
  const bool is_glob = pattern->has_wildcards || any_case;
  while (is_glob ? fnmatch(rest.start, text, any_case ? FNM_CASEFOLD : 0) != 0
                 : strcmp(rest.start, text) != 0) {
    text = anchored ? NULL : strstr(text, separator);
    if (!text)
      return false;
    text += strlen(separator);
  }
  return true;
}

static bool matches_file(const fpn_pattern *pattern, const char *path) {
  // A path such as run[1]/io.c is more often meant as it stands.
  fpn_pattern literal = *pattern;
  literal.has_wildcards = false;
  return *path &&
         (matches_tail(pattern, path, "/", false) || matches_tail(&literal, path, "/", false));
}

bool fpn_pattern_matches(const fpn_pattern *pattern, const char *identity) {
  if (pattern->names_file)
    return matches_file(pattern, fpn_part_of(identity, FPN_OWN_FILE)) ||
           matches_file(pattern, fpn_part_of(identity, FPN_COMPILED_FILE));
  // Only on request, or *vector* would find every function with such a parameter.
  const bool may_be_symbol = *pattern->name == '_' || !pattern->has_wildcards;
  if (may_be_symbol && !*pattern->parameters && matches_tail(pattern, identity, "::", false))
    return true;
  const char *parameters = fpn_part_of(identity, FPN_PARAMETERS);
  // The symbols of C and Fortran do not record parameters.
  return matches_tail(pattern, fpn_part_of(identity, pattern->spelling),
                      "::", *fpn_part_of(identity, FPN_CASE_RULE)) &&
         (!*pattern->parameters || !*parameters ||
          fnmatch(pattern->parameters, parameters, 0) == 0);
}
