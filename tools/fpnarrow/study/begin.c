// The two fp64 runs, and what they show about the program's output.
#include "study/study.h"

#include "cli.h"
#include "terminal.h"

#include <math.h>

const char *output_of(const execution *run, int origin) {
  if (origin == FROM_OBSERVATIONS)
    return run->observed_path;
  return origin == FROM_STANDARD_OUTPUT ? run->output_path : run->named_outputs->pdata[origin];
}

static execution *run_reference(study *work, GError **error) {
  show_progress("Run %d: fp64, the reference", ++work->runs);
  const run_request request = {.spec = "fp64", .time_limit = work->options->timeout};
  g_autoptr(execution) run = execute(work->dynamic, &request, error);
  if (!run || run->outcome.ending == EXITED)
    return TAKE(run);
  fail(error, "the program fails even in fp64, so there is nothing to compare with");
  blame_run(run, error);
  return NULL;
}

static bool add_reference(study *work, int origin, const char *title, bool *used, GError **error) {
  const char *path = output_of(work->reference_run, origin);
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return fail(error, "--output: the fp64 run wrote no file '%s'", title) ||
           blame_run(work->reference_run, error);
  const output_kind kind = origin == FROM_OBSERVATIONS ? OBSERVED_OUTPUT : PRINTED_OUTPUT;
  reference *known = reference_new(title, path, kind, &work->options->criteria, used, error);
  if (!known)
    return false;
  g_ptr_array_add(work->references, known);
  g_array_append_val(work->origins, origin);
  if (known->json_fault)
    add_printf(work->notes, "%s has broken JSON (%s), and is compared as text from there.", title,
               known->json_fault);
  return !known->is_binary || work->options->check ||
         fail(error,
              "%s is not text; give --check CMD to judge it, or pass the results to "
              "fpnarrow_observe",
              title);
}

static bool add_references(study *work, bool *used, GError **error) {
  const study_options *options = work->options;
  const bool observes = file_size(work->reference_run->observed_path) > 0;
  if (observes && !add_reference(work, FROM_OBSERVATIONS, "fpnarrow_observe", used, error))
    return false;
  for (int i = 0; options->outputs && options->outputs[i]; i++) {
    const char *name = options->outputs[i];
    if (!add_reference(work, i, g_str_equal(name, "-") ? "stdout" : name, used, error))
      return false;
  }
  if (options->outputs)
    return true;
  // The same results printed to six digits would hide how good the observed ones are.
  if (!observes || has_rule(&options->criteria, SELECT_RULE))
    return add_reference(work, FROM_STANDARD_OUTPUT, "stdout", used, error);
  add_printf(work->notes, "Only the values given to fpnarrow_observe count; `--output -` adds the "
                          "printed ones.");
  return true;
}

static bool check_census(study *work, const bool *used, GError **error) {
  const GPtrArray *fields = work->census.fields;
  for (guint i = 0; i < work->references->len; i++)
    take_census(work->references->pdata[i], &work->census);
  g_autofree char *known = quoted_list(fields, 20),
                  *varying = quoted_list(work->census.varying, 10);
  g_autofree char *timers = quoted_list(work->census.timers, 10);
  const criteria *wanted = &work->options->criteria;
  for (size_t i = 0; i < wanted->count && fields->len; i++)
    if (!used[i])
      return fail(error, "%s '%s' matches nothing in the output, whose fields are %s",
                  rule_option(wanted->rules[i].kind), wanted->rules[i].field, known);
  if (*varying)
    add_printf(work->notes, "Left out, because two fp64 runs differ there: %s.", varying);
  if (*timers)
    add_printf(
        work->notes,
        "Left out, because they look like timers: %s. --select or a tolerance makes one count.",
        timers);
  if (work->census.numbers || (work->options->check && wanted->digits == 0))
    return true;
  if (*varying)
    fail(error,
         "no numbers are left to compare, because two fp64 runs differ in %s; make the "
         "program repeatable, as with a fixed seed, or give --check CMD",
         varying);
  else if (*timers)
    fail(error, "the only numbers look like timers: %s; --select makes them count", timers);
  else if (fields->len)
    fail(error, "no finite number counts among the output's fields, which are %s", known);
  else
    fail(error, "the program prints no numbers; print its results, name their file with --output, "
                "pass them to fpnarrow_observe, or give --check CMD");
  return blame_run(work->reference_run, error);
}

static bool learn_from_second_run(study *work, const execution *second, GError **error) {
  const int first_status = work->reference_run->outcome.code;
  if (second->outcome.code != first_status)
    return fail(error, "two fp64 runs differ in their exit status, which was %d at first",
                first_status) ||
           blame_run(second, error);
  if (first_status)
    add_printf(work->notes, "The program exits with status %d even in fp64.", first_status);
  double noise = 0;
  for (guint i = 0; i < work->references->len; i++) {
    reference *known = work->references->pdata[i];
    const char *path = output_of(second, g_array_index(work->origins, int, i));
    if (!learn_variation(known, path, second->folder, error))
      return false;
    noise = fmax(noise, known->noise);
  }
  if (noise > 0)
    add_printf(work->notes, "Two fp64 runs agree to %.1f digits, so more than that means nothing.",
               -log10(noise));
  return true;
}

static bool judge_second_run(study *work, const execution *second, GError **error) {
  work->fp64 = trial_new("fp64");
  if (!judge_run(work, second, work->fp64, error))
    return false;
  g_autofree char *remarks = trial_remarks(work->fp64);
  return work->fp64->holds ||
         fail(error, "even a second fp64 run misses the goal, so no format can meet it: %s",
              remarks);
}

// A command may fill a node or a GPU, so only what we built runs in parallel unasked.
static void set_pace(study *work, const outcome *first, const outcome *second) {
  const study_options *options = work->options;
  work->reference_seconds = fmax(first->seconds, second->seconds);
  const double cores_used = fmax(1, round(second->cpu_seconds / fmax(second->seconds, 0.01)));
  work->jobs = options->jobs;
  if (!work->jobs && options->program.compiler_words->len)
    work->jobs = (int)(usable_processors() / cores_used);
  if (options->in_place && options->outputs) {
    work->jobs = 1;
    add_printf(work->notes, "Runs took turns, because they write the same files. Those now hold "
                            "the last run's results.");
  } else if (options->in_place && !options->jobs) {
    work->jobs = 1;
  }
  work->jobs = MAX(work->jobs, 1);
}

static void protect_written_files(study *work) {
  g_autoptr(GPtrArray) written = g_ptr_array_new_with_free_func(g_free);
  if (work->dynamic->plan)
    mirror_copy_written(work->dynamic->plan, written);
  g_autofree char *names = quoted_list(written, 5);
  if (written->len)
    add_printf(work->notes, "%s changed during the first fp64 run; later runs had copies.", names);
}

static void free_reference(void *known) {
  reference_free(known);
}

// NOLINTBEGIN(clang-analyzer-unix.Malloc): it does not know g_autoptr
study *study_begin(const study_options *options, const char *const *build_options, workspace *space,
                   GError **error) {
  g_autoptr(study) work = g_new(study, 1);
  *work = (study){.options = options,
                  .space = space,
                  .takes_rules = !can_build(&options->program) ||
                                 g_strv_contains(build_options, "-fpnarrow-scopes"),
                  .references = g_ptr_array_new_with_free_func(free_reference),
                  .origins = g_array_new(false, false, sizeof(int)),
                  .notes = g_ptr_array_new_with_free_func(g_free),
                  .census = {.fields = g_ptr_array_new_with_free_func(g_free),
                             .varying = g_ptr_array_new_with_free_func(g_free),
                             .timers = g_ptr_array_new_with_free_func(g_free)}};
  work->dynamic = runner_new(options, build_options, space, error);
  work->reference_run = work->dynamic ? run_reference(work, error) : NULL;
  bool used[MAX_RULES] = {0};
  if (!work->reference_run || !add_references(work, used, error))
    return NULL;
  protect_written_files(work);
  collect_warnings(work->reference_run->error_path, work->dynamic->built->warnings);
  g_autoptr(execution) second = run_reference(work, error);
  if (!second || !learn_from_second_run(work, second, error) || !check_census(work, used, error) ||
      !judge_second_run(work, second, error))
    return NULL;
  set_pace(work, &work->reference_run->outcome, &second->outcome);
  workspace_discard(space, second->folder);
  return TAKE(work);
}
// NOLINTEND(clang-analyzer-unix.Malloc)

void study_free(study *work) {
  g_clear_pointer(&work->dynamic, runner_free);
  g_clear_pointer(&work->reference_run, execution_free);
  g_clear_pointer(&work->fp64, trial_free);
  g_ptr_array_unref(work->references);
  g_array_unref(work->origins);
  g_ptr_array_unref(work->notes);
  g_ptr_array_unref(work->census.fields);
  g_ptr_array_unref(work->census.varying);
  g_ptr_array_unref(work->census.timers);
  g_free(work);
}
