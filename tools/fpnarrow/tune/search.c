// Rung by rung, all functions try the next format together, and a group that fails is halved. So k
// fragile functions among n cost about 2k log2(n/k) runs. A change is kept only after a run with
// all earlier changes has held, so errors that add up are never missed.
#include "tune/search.h"

#include "cli.h"

typedef struct {
  const tuning *task;
  size_t rung;
  int runs_left;
} search;

// A group is a GPtrArray of functions, from the busiest.

static void free_group(void *group) {
  g_ptr_array_unref(group);
}

static uint64_t operations_of(const GPtrArray *group) {
  uint64_t sum = 0;
  for (guint i = 0; i < group->len; i++)
    sum += ((const tuned_function *)group->pdata[i])->operations;
  return sum;
}

static int busier_function(const void *left, const void *right) {
  const tuned_function *a = *(tuned_function *const *)left, *b = *(tuned_function *const *)right;
  return (a->operations < b->operations) - (a->operations > b->operations);
}

static int busier_group(const void *left, const void *right) {
  const uint64_t a = operations_of(*(GPtrArray *const *)left);
  const uint64_t b = operations_of(*(GPtrArray *const *)right);
  return (a < b) - (a > b);
}

// The commonest format as the default, and a rule for each other function.
static char *assignment_spec(const tuned_function *functions, size_t count) {
  g_autoptr(GHashTable) uses = g_hash_table_new_full(g_int_hash, g_int_equal, NULL, g_free);
  fpn_format commonest = FPN_FP64;
  size_t most = 0;
  for (size_t i = 0; i < count; i++) {
    if (!g_hash_table_contains(uses, &functions[i].format))
      g_hash_table_insert(uses, (void *)&functions[i].format, g_new0(size_t, 1));
    size_t *seen = g_hash_table_lookup(uses, &functions[i].format);
    if (++*seen > most) {
      most = *seen;
      commonest = functions[i].format;
    }
  }
  GString *spec = g_string_new(NULL);
  g_string_append_printf(spec, "%s", fpn_format_name(commonest).text);
  for (size_t i = 0; i < count; i++)
    if (functions[i].format != commonest || (functions[i].is_helper && most < count))
      g_string_append_printf(spec, ";%s=%s", functions[i].pattern,
                             fpn_format_name(functions[i].format).text);
  return g_string_free(spec, false);
}

static size_t index_of(const search *state, const tuned_function *function) {
  return (size_t)(function - state->task->functions);
}

static char *spec_with(const search *state, const GPtrArray *group) {
  const tuning *task = state->task;
  g_autofree tuned_function *changed = g_memdup2(task->functions, task->count * sizeof *changed);
  for (guint i = 0; i < group->len; i++)
    changed[index_of(state, group->pdata[i])].format = task->ladder[state->rung];
  return assignment_spec(changed, task->count);
}

// Tries each group by itself, on top of what has been kept so far.
static bool try_groups(search *state, GPtrArray *const *groups, size_t count, bool *holds,
                       GError **error) {
  g_autoptr(GPtrArray) specs = g_ptr_array_new_with_free_func(g_free);
  for (size_t i = 0; i < count; i++)
    g_ptr_array_add(specs, spec_with(state, groups[i]));
  state->runs_left -= (int)count;
  return state->task->run((char **)specs->pdata, count, holds, state->task->context, error);
}

static void keep(const search *state, const GPtrArray *group) {
  for (guint i = 0; i < group->len; i++)
    ((tuned_function *)group->pdata[i])->format = state->task->ladder[state->rung];
}

static void give_up(const search *state, const GPtrArray *group, bool untried) {
  for (guint i = 0; i < group->len; i++) {
    tuned_function *function = group->pdata[i];
    function->failed_rungs |= 1U << state->rung;
    function->unsettled |= untried;
  }
}

static void split(const search *state, const GPtrArray *group, GPtrArray *waiting) {
  if (group->len == 1) {
    give_up(state, group, false);
    return;
  }
  GPtrArray *halves[] = {g_ptr_array_new(), g_ptr_array_new()};
  for (guint i = 0; i < group->len; i++)
    g_ptr_array_add(halves[i >= group->len / 2], group->pdata[i]);
  g_ptr_array_add(waiting, halves[0]);
  g_ptr_array_add(waiting, halves[1]);
}

// The groups each held alone. If they fail together, the busiest is kept and the rest try again.
static bool keep_together(search *state, const GPtrArray *held, GPtrArray *waiting,
                          GError **error) {
  g_autoptr(GPtrArray) all = g_ptr_array_new();
  for (guint i = 0; i < held->len; i++)
    g_ptr_array_extend(all, held->pdata[i], NULL, NULL);
  bool holds = true;
  if (held->len > 1 && !try_groups(state, &all, 1, &holds, error))
    return false;
  keep(state, holds ? all : held->pdata[0]);
  for (guint i = 1; i < held->len && !holds; i++)
    g_ptr_array_add(waiting, g_ptr_array_ref(held->pdata[i]));
  return true;
}

// A round's runs do not depend on each other, and its size does not depend on -j.
static bool run_round(search *state, GPtrArray *waiting, int allowed, GError **error) {
  enum { ROUND = 8 };
  g_ptr_array_sort(waiting, busier_group);
  // One run is held back for trying the successes together.
  const guint count = MIN(waiting->len, (guint)CLAMP(allowed - 1, 1, ROUND));
  g_autoptr(GPtrArray) round = g_ptr_array_new_with_free_func(free_group);
  while (round->len < count)
    g_ptr_array_add(round, g_ptr_array_steal_index(waiting, 0));
  bool holds[ROUND];
  if (!try_groups(state, (GPtrArray **)round->pdata, count, holds, error))
    return false;
  g_autoptr(GPtrArray) held = g_ptr_array_new();
  for (guint i = 0; i < count; i++)
    if (holds[i])
      g_ptr_array_add(held, round->pdata[i]);
    else
      split(state, round->pdata[i], waiting);
  return keep_together(state, held, waiting, error);
}

// A function tries only narrower formats, and none with fewer bits of both kinds than one it failed.
static bool may_hold(const search *state, size_t function) {
  const fpn_format *ladder = state->task->ladder, next = ladder[state->rung];
  for (size_t rung = 0; rung < state->rung; rung++)
    if (state->task->functions[function].failed_rungs >> rung & 1 &&
        fpn_exponent(ladder[rung]) >= fpn_exponent(next) &&
        fpn_mantissa(ladder[rung]) >= fpn_mantissa(next))
      return false;
  return format_width(next) < format_width(state->task->functions[function].format);
}

static bool climb_down(search *state, GError **error) {
  const tuning *task = state->task;
  g_autoptr(GPtrArray) candidates = g_ptr_array_new();
  for (size_t i = 0; i < task->count; i++)
    if (may_hold(state, i))
      g_ptr_array_add(candidates, &task->functions[i]);
  g_ptr_array_sort(candidates, busier_function);
  g_autoptr(GPtrArray) waiting = g_ptr_array_new_with_free_func(free_group);
  if (candidates->len)
    g_ptr_array_add(waiting, TAKE(candidates));

  // A rung on which most functions fail must leave some runs for those below it.
  const int reserved = state->rung + 1 < task->rungs ? state->runs_left / 3 : 0;
  while (waiting->len && state->runs_left > reserved)
    if (!run_round(state, waiting, state->runs_left - reserved, error))
      return false;
  for (guint i = 0; i < waiting->len; i++)
    give_up(state, waiting->pdata[i], true);
  return true;
}

int usual_run_budget(size_t count) {
  // With a study's two reference runs and the profiled one, 150.
  return (int)MAX(147, count / 2);
}

bool tune_functions(const tuning *task, bool *confirmed, GError **error) {
  g_assert(task->rungs <= MAX_RUNGS);
  for (size_t i = 0; i < task->count; i++) {
    task->functions[i].format = FPN_FP64;
    task->functions[i].unsettled = false;
    task->functions[i].failed_rungs = 0;
  }

  search state = {.task = task, .runs_left = task->max_runs - 1};
  for (; state.rung < task->rungs; state.rung++)
    if (!climb_down(&state, error))
      return false;
  g_autofree char *answer = assignment_spec(task->functions, task->count);
  return task->run(&answer, 1, confirmed, task->context, error);
}
