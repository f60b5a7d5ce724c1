// Shell patterns for names, with ksh's groups: @(a|b) is one of them, and ?(a) is optional.
#ifndef FPN_PATTERNS_H
#define FPN_PATTERNS_H

#include <fnmatch.h>
#include <stdbool.h>

static inline bool matches(const char *name, const char *pattern) {
  return fnmatch(pattern, name, FNM_EXTMATCH) == 0;
}

// The list ends with NULL.
static inline bool matches_any(const char *name, const char *const *patterns) {
  while (*patterns && !matches(name, *patterns))
    patterns++;
  return *patterns;
}

#endif
