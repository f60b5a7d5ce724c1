// Under -fpnarrow-scopes a thread has a current scope, which each function enters and hands on. If
// that were memory, every inlined function would leave stores in its caller's loops. So the first
// stage writes placeholders, which the optimiser keeps in order with the markers. After inlining,
// bind_words turns them into values, and memory is touched only round the calls that remain.
#ifndef FPN_PLACEHOLDERS_H
#define FPN_PLACEHOLDERS_H

#include "expand/startup.h"

#define UNIT_NAME "__fpn_unit"

// A state is an fpn_scope_state, as a value.
typedef enum {
  // From the first stage.
  PLACE_STATE,  // state (): the current one
  PLACE_ENTER,  // (scope, state): makes current what that scope makes of the state
  PLACE_ASSIST, // (scope, state): the same for a helper, which may keep its caller's owner
  PLACE_DISOWN, // (): keeps a helper that is called through a pointer from taking the rule
  PLACE_WORD,   // i32 (): the setting that dynamic code follows here
  // From bind_words. The first three are pure, because a new generation changes an argument.
  // The first two are links, which lead from the state at a function's start to a word.
  PLACE_OWNER,   // scope (scope, outer owner, generation)
  PLACE_ROOT,    // scope (scope, outer root, generation)
  PLACE_FORMAT,  // i32 (owner, root, setting, generation)
  PLACE_THREAD,  // pointer (): the thread's state in memory
  PLACE_PUBLISH, // (pointer, owner, root): stores it there
  PLACE_COUNT,
} Placeholder;

enum { LINK_SCOPE, LINK_OUTER, LINK_GENERATION };
enum { FORMAT_OWNER, FORMAT_ROOT, FORMAT_SETTING, FORMAT_GENERATION, FORMAT_OPERANDS };

Type state_type(Job *job);
Value build_placeholder(Job *job, Placeholder kind, Value *arguments, unsigned count);
// PLACE_COUNT for anything else.
Placeholder placeholder_of(Value value);

// Whether a call could lead to code that has a scope.
bool may_enter_scopes(Job *job, Value call);
// The address of fpn_unit's `generation`.
Value generation_address(Job *job);

// bind.c. Before the vectoriser, or else at the start of the last stage.
void bind_words(Job *job);
// agreement.c. For bind_words.
void merge_agreeing_words(Job *job, Value function);
// After the markers are gone. Replaces the remaining placeholders with code.
void lower_placeholders(Job *job, Needs *needs);

#endif
