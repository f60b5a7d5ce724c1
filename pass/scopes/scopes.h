// Rules, which give functions formats of their own. docs/scopes.md says what they mean.
#ifndef FPN_SCOPES_H
#define FPN_SCOPES_H

#include "scopes/identity.h"

typedef struct {
  size_t position; // of two that cover a function, the greater wins
  fpn_format format;
  const char *text;
  fpn_rule_kind kind;
  fpn_pattern pattern;
  Value annotated; // the function of an FPNARROW_USE, which has no pattern
  bool governs;
} Rule;

// The first stage's knowledge of one module.
typedef struct {
  Job *job;
  Names names;
  List *functions;  // those to rewrite
  List rules;       // from the SPEC, then from annotations
  Map annotations;  // a function's rule, also by the key of its name
  Map governing;    // each function's rule, if it has one
  fpn_format usual; // for the others
} Scopes;

// rules.c. False after an error.
bool read_rules(Scopes *scopes);
// In any stage: whether the file is fp64 and has no rule, in its SPEC or its source.
bool stays_untouched(const Job *job);
// Whether -fpnarrow-format has rules that only the running program can apply.
bool has_built_in_rules(const Job *job);
// Whether those come with a fixed default. The code is then dynamic only so that they can apply.
bool has_fixed_default(const Job *job);
// The last rule that matches the function, and whether any names it.
Rule *matching_rule(Scopes *scopes, Value function, bool *is_named);
// After rewriting.
void report_idle_rules(Scopes *scopes);
void scopes_free(Scopes *scopes);
#define LOCAL_SCOPES __attribute__((cleanup(scopes_free))) Scopes

// assign.c. Fills in `governing`. Copies helpers for each rule that reaches them.
void assign_rules(Scopes *scopes);
fpn_format format_of(const Scopes *scopes, Value function);
// Adds the functions that use a member of `set`, and theirs in turn. With `names`, only the users
// of helpers. `members` lists the set.
void add_users(Map *set, List *members, Names *names);

// The rest is for -fpnarrow-scopes. See placeholders.h.

// thread.c. After rewriting.
void thread_scopes(Scopes *scopes);
// openmp.c. Lets the threads that run a region or task start from the scope that made it.
void carry_scope_to_workers(Job *job, Value call);

#endif
