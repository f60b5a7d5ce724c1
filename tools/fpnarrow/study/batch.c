// Keeps several runs going, each on a thread that also compares its output.
#include "study/study.h"

#include "cli.h"
#include "reduce/reduce.h"
#include "terminal.h"

#include <math.h>

enum { START_UP_SECONDS = 2 };

typedef struct {
  trial *whole;
  const runner *launcher;
  int sample;
} job;

typedef struct {
  study *work;
  GArray *jobs;
  GPtrArray *own_builds;
  GMutex lock; // over the rest, the study's count of runs, and the trials
  GHashTable *begun;
  GError *error;
} batch;

static run_request request_for(const study *work, const job *task) {
  const trial *whole = task->whole;
  const execution *first = work->reference_run;
  const double limit = START_UP_SECONDS + slowdown_allowed(whole) * work->reference_seconds;
  const gint64 printed = file_size(first->output_path) + file_size(first->error_path);
  return (run_request){.spec = task->launcher == work->dynamic ? whole->spec : NULL,
                       .sample = task->sample,
                       .time_limit = work->options->timeout > 0 ? work->options->timeout : limit,
                       .output_limit = usual_output_limit(printed)};
}

static bool is_worse(const trial *a, const trial *b) {
  if (a->status != b->status)
    return a->status > b->status;
  return a->holds != b->holds ? b->holds : trial_digits(a) < trial_digits(b);
}

static int ascending(const void *left, const void *right) {
  const double a = *(const double *)left, b = *(const double *)right;
  return (a > b) - (a < b);
}

static void take_sample(batch *all, trial *whole, trial *sample) {
  const double digits = isnan(trial_digits(sample)) ? 0 : trial_digits(sample);
  g_array_append_val(whole->samples, digits);
  g_array_sort(whole->samples, ascending);
  if (!g_hash_table_add(all->begun, whole) && !is_worse(sample, whole))
    return;
  whole->status = sample->status;
  whole->outcome = sample->outcome;
  whole->comparison = sample->comparison;
  whole->fails_check = sample->fails_check;
  whole->holds = sample->holds;
  g_free(whole->message);
  whole->message = TAKE(sample->message);
}

static void run_job(void *item, void *context) {
  const job *task = item;
  batch *all = context;
  study *work = all->work;
  g_mutex_lock(&all->lock);
  const bool abandoned = all->error != NULL;
  if (!abandoned)
    show_progress("Run %d: %s", ++work->runs, task->whole->spec);
  const run_request request = request_for(work, task);
  g_mutex_unlock(&all->lock);
  if (abandoned)
    return;

  g_autoptr(GError) error = NULL;
  g_autoptr(trial) sample = trial_new(task->whole->spec);
  g_autoptr(execution) run = execute(task->launcher, &request, &error);
  const bool judged = run && judge_run(work, run, sample, &error);
  if (run && !task->sample)
    collect_warnings(run->error_path, task->whole->warnings);
  if (run)
    workspace_discard(work->space, run->folder);

  g_mutex_lock(&all->lock);
  if (judged)
    take_sample(all, task->whole, sample);
  else if (!all->error)
    all->error = TAKE(error);
  g_mutex_unlock(&all->lock);
}

// A format that the program cannot be built in is a result.
static const runner *build_for(batch *all, trial *whole) {
  const study *work = all->work;
  g_autoptr(GError) error = NULL;
  runner *own = runner_in_format(work->options, whole->spec, work->space, &error);
  if (own) {
    g_ptr_array_add(all->own_builds, own);
  } else {
    whole->status = RUN_NOT_BUILT;
    whole->message = g_strdup(error->message);
  }
  return own;
}

static bool is_quick_at_run_time(fpn_format format) {
  return !fpn_is_ieee(format) ||
         (fpn_arithmetic_of(format) == FPN_NEAREST && fpn_mantissa(format) <= FPN_SHORT_MANTISSA);
}

static const runner *quickest_for(batch *all, const trial *whole) {
  const study *work = all->work;
  const program *subject = &work->options->program;
  if (is_quick_at_run_time(whole->format) || work->takes_rules || !is_all_sources(subject))
    return work->dynamic;
  runner *own = runner_in_format(work->options, whole->spec, work->space, NULL);
  if (own)
    g_ptr_array_add(all->own_builds, own);
  return own && !may_call_setter(own->built) ? own : work->dynamic;
}

static void plan_jobs(batch *all, trial *whole, bool native) {
  const study *work = all->work;
  const bool needs_build =
      native || !is_run_time_spec(whole->spec) || (whole->has_rules && !work->takes_rules);
  const runner *launcher = needs_build ? build_for(all, whole) : quickest_for(all, whole);
  for (int i = 0; launcher && i < (whole->is_stochastic ? work->options->samples : 1); i++) {
    const job task = {whole, launcher, i};
    g_array_append_val(all->jobs, task);
  }
}

static void free_runner(void *launcher) {
  runner_free(launcher);
}

static bool run_batch(study *work, trial *const *trials, size_t count, bool native,
                      GError **error) {
  g_autoptr(GArray) jobs = g_array_new(false, false, sizeof(job));
  g_autoptr(GPtrArray) own_builds = g_ptr_array_new_with_free_func(free_runner);
  g_autoptr(GHashTable) begun = g_hash_table_new(NULL, NULL);
  batch all = {.work = work, .jobs = jobs, .own_builds = own_builds, .begun = begun};
  for (size_t i = 0; i < count; i++)
    plan_jobs(&all, trials[i], native);
  g_mutex_init(&all.lock);
  GThreadPool *pool = g_thread_pool_new(run_job, &all, work->jobs, false, NULL);
  for (guint i = 0; i < jobs->len; i++)
    g_thread_pool_push(pool, &g_array_index(jobs, job, i), NULL);
  g_thread_pool_free(pool, false, true);
  g_mutex_clear(&all.lock);
  if (all.error)
    g_propagate_error(error, all.error);
  return !all.error;
}

bool study_run(study *work, trial *const *trials, size_t count, GError **error) {
  return run_batch(work, trials, count, false, error);
}

bool study_run_native(study *work, trial *result, GError **error) {
  return run_batch(work, &result, 1, true, error);
}
