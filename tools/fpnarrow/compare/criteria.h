// What counts, and how close it must be: --select, --ignore, --key, --abs, --rel and --digits.
#ifndef FPN_CRITERIA_H
#define FPN_CRITERIA_H

#include "compare/row.h"

typedef enum { SELECT_RULE, IGNORE_RULE, KEY_RULE, ABSOLUTE_RULE, RELATIVE_RULE } rule_kind;

typedef struct {
  rule_kind kind;
  char *field; // as typed, or NULL for a tolerance on every number
  char *pattern;
  unsigned column;
  double tolerance;
} field_rule;

enum { MAX_RULES = 255 };

typedef struct {
  double digits; // 0 if none were asked for
  size_t count;
  field_rule rules[MAX_RULES];
} criteria;

// `text` is FIELD,FIELD..., or for a tolerance [FIELD=]NUMBER,...
bool add_rules(criteria *wanted, rule_kind kind, const char *text, GError **error);
void clear_criteria(criteria *wanted);

const char *rule_option(rule_kind kind);
bool has_rule(const criteria *wanted, rule_kind kind);

// Whether a tolerance was given for this number by name.
bool has_own_tolerance(const criteria *wanted, treatment given);

// Sets the treatment of the row and its numbers. Marks the rules that match in `used`, if given.
void treat_row(const criteria *wanted, row *subject, bool *used);

#endif
