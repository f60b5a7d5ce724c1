// Applies a SPEC's rules to the scopes of every file in the process.
#include "scopes/match.h"
#include "scopes/unit.h"
#include "settings/libc.h"
#include "settings/process.h"

typedef struct thread {
  fpn_scope nothing; // fpn_no_scope would go with its image, which may be closed
  fpn_scope_state state;
  struct thread *next;
} thread;

// On the heap, so that it outlasts any library that is closed.
struct fpn_process_rules {
  char *rules;
  thread *threads; // keeps them reachable for leak checkers
  unsigned key;
  bool busy;
};

const fpn_scope fpn_no_scope = {0};
_Thread_local fpn_scope_state *fpn_thread_state;

static void find_process(const fpn_note *note, void *found) {
  const fpn_unit *unit = fpn_note_target(note);
  if (unit->process)
    *(fpn_process_rules **)found = unit->process;
}

static fpn_process_rules *process_rules(void) {
  static fpn_process_rules *process;
  if (!process)
    fpn_visit_notes(FPN_UNIT_NOTE, find_process, (void *)&process);
  if (!process) {
    process = fpn_allocate(sizeof *process);
    process->rules = fpn_allocate(1);
    if (pthread_key_create(&process->key, NULL))
      fpn_give_up("the process has no thread key left");
  }
  return process;
}

fpn_scope_state *fpn_find_thread_state(void) {
  fpn_process_rules *process = process_rules();
  thread *own = pthread_getspecific(process->key);
  if (!own) {
    own = fpn_allocate(sizeof *own);
    own->state.owner = own->state.root = &own->nothing;
    own->next = __atomic_exchange_n(&process->threads, own, __ATOMIC_RELAXED);
    pthread_setspecific(process->key, own);
  }
  return fpn_thread_state = &own->state;
}

typedef struct prepared {
  struct prepared *earlier;
  fpn_ruling ruling;
  fpn_rule_kind kind;
  fpn_pattern pattern;
  fpn_text text;
  bool matches, governs;
  char room[];
} prepared;

// Returns the last, from which each points to the one before.
static prepared *prepare(const char *rules, fpn_ruling first_position, prepared *last) {
  fpn_ruling position = first_position;
  const char *start = rules;
  for (fpn_rule rule; fpn_next_rule(&rules, &rule); start = rules) {
    prepared *next = fpn_allocate(sizeof *next + 2 * fpn_split_room(rule.pattern));
    next->earlier = last;
    next->ruling = position++ << 32 | rule.format;
    next->kind = rule.kind;
    next->pattern = fpn_prepare_pattern(&rule, next->room);
    next->text = (fpn_text){start, start + strcspn(start, ";\r\n")};
    last = next;
  }
  return last;
}

static void discard(prepared *last, const prepared *kept) {
  for (prepared *earlier; last != kept; last = earlier) {
    earlier = last->earlier;
    free(last);
  }
}

static fpn_scope resolve(prepared *last, const char *description) {
  const int traits = (unsigned char)*description;
  fpn_scope scope = {0};
  bool is_named = false;
  for (prepared *rule = last; rule; rule = rule->earlier) {
    if (!fpn_pattern_matches(&rule->pattern, description + 1))
      continue;
    rule->matches = true;
    is_named |= rule->kind != FPN_FILE_RULE;
    if (!scope.own) {
      scope.own = rule->ruling;
      rule->governs |= (traits & FPN_COMPUTES) != 0;
    }
    if (!scope.tree && rule->kind == FPN_TREE_RULE) {
      scope.tree = rule->ruling;
      rule->governs = true;
    }
  }
  scope.bar = is_named ? UINT64_MAX : scope.own;
  return scope;
}

// Returns whether a helper has a rule, or a function is the root of a tree.
static bool resolve_unit(fpn_unit *unit, prepared *rules) {
  const char *description = unit->descriptions;
  bool links_matter = false;
  for (uint32_t i = 0; i < unit->count; i++) {
    // Without rules the descriptions, which C++ makes large, stay on the disk.
    if (!rules) {
      unit->scopes[i] = fpn_no_scope;
      continue;
    }
    const fpn_scope scope = unit->scopes[i] = resolve(rules, description);
    links_matter |= scope.tree || (scope.own && *description & FPN_IS_HELPER);
    description = fpn_part_of(description, FPN_IDENTITY_PARTS);
  }
  return links_matter;
}

typedef struct {
  fpn_process_rules *process;
  prepared *rules;
  bool only_new;
} update;

static void update_unit(const fpn_note *note, void *context) {
  enum { AFTER_ALL_OTHERS = 1 << 30 };
  const update *change = context;
  fpn_unit *unit = fpn_note_target(note);
  if (change->only_new && unit->process)
    return;
  unit->process = change->process;
  prepared *shared = unit->takes_rules ? change->rules : NULL;
  prepared *rules = prepare(unit->built_in, AFTER_ALL_OTHERS, shared);
  const bool links_matter = resolve_unit(unit, rules);
  unit->generation = (unit->generation | FPN_IDLE_LINKS) + 1 + (links_matter ? 0 : FPN_IDLE_LINKS);
  discard(rules, shared);
}

static void find_unscoped(const fpn_build *build, void *found) {
  *(bool *)found |=
      fpn_is_dynamic(build->compiled) && !(build->flags & (FPN_HAS_SCOPES | FPN_FOR_DEVICE));
}

static void report_idle_rules(const prepared *last) {
  bool unscoped = false, has_tree = false;
  fpn_visit_builds(find_unscoped, &unscoped);
  for (const prepared *rule = last; rule; rule = rule->earlier) {
    has_tree |= rule->kind == FPN_TREE_RULE;
    if (!rule->governs)
      fpn_warn_unused(rule->text, rule->matches ? "; a later rule overrides it, or the arithmetic "
                                                  "is in callees, which tree: would cover"
                                                : "");
  }
  if (unscoped && has_tree)
    dprintf(2, "fpnarrow: warning: tree: rules do not reach the part of the program that was "
               "compiled without -fpnarrow-scopes\n");
}

// NULL applies the rules in force to the files that have just been loaded.
void fpn_follow_rules(const char *rules) {
  fpn_process_rules *process = process_rules();
  fpn_lock(&process->busy);
  const bool changes = rules && strcmp(rules, process->rules) != 0;
  if (changes) {
    free(process->rules);
    process->rules = __builtin_memcpy(fpn_allocate(strlen(rules) + 1), rules, strlen(rules));
  }
  update change = {process, prepare(process->rules, 1, NULL), !changes};
  fpn_visit_notes(FPN_UNIT_NOTE, update_unit, &change);
  if (changes)
    report_idle_rules(change.rules);
  discard(change.rules, NULL);
  fpn_unlock(&process->busy);
}

void fpn_start_scopes(void) {
  fpn_follow_rules(NULL);
}
