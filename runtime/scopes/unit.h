// Rules at run time, and what the pass and the runtime agree on about them.
#ifndef FPN_UNIT_H
#define FPN_UNIT_H

#include "settings/settings.h"

// A rule's position in the SPEC, from 1, above its format. So of two rules the greater is the last
// match, and 0 is none.
typedef uint64_t fpn_ruling;

// One for each function. Code holds on to records, not formats, so that it sees every change.
typedef struct {
  fpn_ruling own;  // for its arithmetic and its helpers
  fpn_ruling bar;  // in a helper, its caller's ruling takes over if it is at least this
  fpn_ruling tree; // for all that it calls
} fpn_scope;

// What a thread's latest call hands to the function that it calls.
typedef struct {
  const fpn_scope *owner; // whose `own` a helper may take
  const fpn_scope *root;  // whose `tree` is in force
} fpn_scope_state;

// A function's traits, as the first character of its description. Its identity follows.
enum {
  FPN_TRAITS = 0x40,
  FPN_IS_HELPER = 1,
  FPN_COMPUTES = 2, // in a dynamic format, itself or through its helpers
};

typedef struct fpn_process_rules fpn_process_rules;

// One for each compiled file, which its note finds.
typedef struct {
  fpn_follower follow; // first, for settings.h
  fpn_scope *scopes;
  const char *descriptions;
  const char *built_in; // the rules of -fpnarrow-format, if only a run can apply them
  fpn_process_rules *process;
  uint32_t count;
  uint32_t takes_rules; // at run time
  uint32_t generation;  // changes with the scopes
} fpn_unit;

// The lowest bit of a generation. No helper of the file has a rule and no function is the root of a
// tree, so entering a helper changes nothing.
enum { FPN_IDLE_LINKS = 1 };

// The owner and root outside all rules. Entering it changes nothing.
extern const fpn_scope fpn_no_scope;
// NULL until fpn_find_thread_state has run in this image and thread.
extern _Thread_local fpn_scope_state *fpn_thread_state;
fpn_scope_state *fpn_find_thread_state(void);

void fpn_follow_rules(const char *rules);
// A constructor.
void fpn_start_scopes(void);

// From unused.c, which is also for compile-time rules.
void fpn_warn_unused(fpn_text rule, const char *advice);
// Warns unless some file of the program left a note that it used this compile-time rule.
void fpn_check_rule(const char *rule);

#endif
