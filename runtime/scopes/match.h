// Which functions a rule names. The pass and the running program share this, so that a SPEC means
// the same to both.
#ifndef FPN_MATCH_H
#define FPN_MATCH_H

#include "format/format.h"

// A function's identity is these texts, one after the other, each with its zero.
typedef enum {
  FPN_SYMBOL,
  FPN_PLAIN_NAME,    // ns::grid::solve
  FPN_TEMPLATE_NAME, // ns::grid<double,3>::solve
  FPN_PARAMETERS,    // (int,double*)
  FPN_OWN_FILE,      // where it is written, if that is known
  FPN_COMPILED_FILE,
  FPN_CASE_RULE, // not empty if the language ignores letter case
  FPN_IDENTITY_PARTS,
} fpn_identity_part;

const char *fpn_part_of(const char *identity, fpn_identity_part part);

typedef enum { FPN_DROP_TEMPLATES, FPN_KEEP_TEMPLATES, FPN_AS_PATTERN } fpn_splitting;

// Splits a demangled name, and drops blanks, the return type and all that follows the parameters.
// So a lambda gets the name of the function around it. Each result needs fpn_split_room(text).
void fpn_split_name(fpn_text text, fpn_splitting how, char *name, char *parameters);

static inline size_t fpn_split_room(fpn_text text) {
  return 2 * (size_t)(text.end - text.start) + 1;
}

typedef struct {
  bool names_file, has_wildcards;
  fpn_identity_part spelling;
  const char *name, *parameters;
} fpn_pattern;

// The pattern keeps its texts in `room`, of twice fpn_split_room(rule->pattern) bytes.
fpn_pattern fpn_prepare_pattern(const fpn_rule *rule, char *room);
bool fpn_pattern_matches(const fpn_pattern *pattern, const char *identity);

#endif
