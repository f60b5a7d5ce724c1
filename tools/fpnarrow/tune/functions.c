// The functions that tune chooses formats for, from a profile of the fp64 run.
#include "tune/tune.h"

#include "cli.h"
#include "profile/data.h"
#include "terminal.h"

// The search's own build has no probes, which would slow each of its runs.
static profile *profile_in_fp64(const study *work, GError **error) {
  if (!can_build(&work->options->program))
    return read_profile(work->reference_run->folder, "/", error);
  static const char *const build_options[] = {"-fpnarrow-profile", "-fpnarrow-format=dynamic",
                                              NULL};
  g_autoptr(runner) launcher = runner_new(work->options, build_options, work->space, error);
  if (!launcher)
    return NULL;
  show_progress("Counting each function's operations");
  g_autoptr(execution) run = execute(launcher, &(run_request){.spec = "fp64"}, error);
  return run ? read_profile(run->folder, "/", error) : NULL;
}

bool list_functions(study *work, GArray *functions, GError **error) {
  g_autoptr(profile) data = profile_in_fp64(work, error);
  if (!data)
    return false;
  work->runs += can_build(&work->options->program);
  // A rule for `solve` would also match `grid::solve`.
  g_autoptr(GHashTable) tails = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < data->functions->len; i++)
    for (const char *tail = ((account *)data->functions->pdata[i])->where.function;
         (tail = strstr(tail, "::"));)
      g_hash_table_add(tails, (void *)(tail += strlen("::")));
  g_autoptr(GPtrArray) fixed = g_ptr_array_new();
  for (guint i = 0; i < data->functions->len; i++) {
    const account *found = data->functions->pdata[i];
    const char *name = found->where.function;
    g_autofree char *pattern =
        g_strconcat(g_hash_table_contains(tails, name) ? "::" : "", name, NULL);
    const tuned_function function = {.name = name,
                                     .pattern = g_intern_string(pattern),
                                     .operations = operation_count(&found->sum),
                                     .is_helper = found->traits & FPN_IN_HELPER};
    if (found->traits & FPN_IN_DYNAMIC_CODE)
      g_array_append_val(functions, function);
    else
      g_ptr_array_add(fixed, (void *)name);
  }
  g_autofree char *names = quoted_list(fixed, 5);
  if (fixed->len)
    add_printf(work->notes, "Left out, because their formats were fixed at compile time: %s.",
               names);
  return functions->len ||
         fail(error, "no function reported any double arithmetic; a program that is already "
                     "built needs -fpnarrow-scopes and -fpnarrow-profile");
}
