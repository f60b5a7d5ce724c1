#include "study/runner.h"

#include "cli.h"
#include "compare/observed.h"
#include "program/handshake.h"
#include "program/input.h"

#include <fcntl.h>
#include <unistd.h>

// NOLINTBEGIN(clang-analyzer-unix.Malloc): it does not know g_autoptr
static runner *runner_of(executable *built, const study_options *options, workspace *space,
                         GError **error) {
  g_autoptr(runner) launcher = g_new(runner, 1);
  *launcher = (runner){.options = options, .space = space, .built = built};
  if (launcher->built && !options->in_place)
    launcher->plan = mirror_plan(launcher->built->folder, MIRROR_FOR_RUN, options->outputs, error);
  return launcher->plan || (launcher->built && options->in_place) ? TAKE(launcher) : NULL;
}
// NOLINTEND(clang-analyzer-unix.Malloc)

runner *runner_new(const study_options *options, const char *const *build_options, workspace *space,
                   GError **error) {
  executable *built = build_program(&options->program, build_options, space, error);
  return runner_of(built, options, space, error);
}

runner *runner_in_format(const study_options *options, const char *spec, workspace *space,
                         GError **error) {
  return runner_of(build_in_format(&options->program, spec, space, error), options, space, error);
}

void runner_free(runner *launcher) {
  g_clear_pointer(&launcher->built, executable_free);
  g_clear_pointer(&launcher->plan, mirror_free);
  g_free(launcher);
}

static char **environment_for(const execution *run, const run_request *request) {
  char **environment = run_environment(request->spec, run->folder);
  const char *own_seed = g_getenv("FPNARROW_SEED");
  g_autofree char *seed =
      g_strdup_printf("%" G_GUINT64_FORMAT,
                      (own_seed ? g_ascii_strtoull(own_seed, NULL, 10) : 0) + request->sample);
  if (request->sample)
    environment = g_environ_setenv(environment, "FPNARROW_SEED", seed, true);
  return g_environ_setenv(environment, "PWD", run->work_folder, true);
}

static bool run_with_input(const runner *launcher, launch *request, outcome *result,
                           GError **error) {
  g_autofree char *path = g_build_filename(launcher->space->folder, "stdin", NULL);
  request->input = open(path, O_RDONLY | O_CLOEXEC);
  if (request->input >= 0) {
    const bool ran = run_process(request, result, error);
    close(request->input);
    return ran;
  }
  recorder *tape = start_recording(path, &request->input, error);
  if (!tape)
    return false;
  const bool ran = run_process(request, result, error);
  return finish_recording(tape, ran ? error : NULL) && ran;
}

static GArray *output_times(const runner *launcher, const execution *run) {
  GArray *times = g_array_new(false, false, sizeof(gint64));
  for (char **name = launcher->options->outputs; name && *name; name++) {
    g_autofree char *path = g_canonicalize_filename(*name, run->work_folder);
    const gint64 time = change_time(path);
    g_array_append_val(times, time);
  }
  // File times move in ticks, and a quick run must not share one with the run before it.
  if (times->len && !launcher->plan)
    g_usleep(20000);
  return times;
}

// In place, the next run would overwrite a file, and an unchanged one is an earlier run's.
static bool gather_outputs(const runner *launcher, execution *run, const GArray *times_before,
                           GError **error) {
  for (guint i = 0; i < times_before->len; i++) {
    const char *name = launcher->options->outputs[i];
    g_autofree char *path = g_canonicalize_filename(name, run->work_folder);
    if (g_str_equal(name, "-") || launcher->plan) {
      add_printf(run->named_outputs, "%s", g_str_equal(name, "-") ? run->output_path : path);
      continue;
    }
    g_autofree char *base = g_path_get_basename(name);
    add_printf(run->named_outputs, "%s/%u-%s", run->folder, i + 1, base);
    if (change_time(path) && change_time(path) != g_array_index(times_before, gint64, i) &&
        !copy_file(path, run->named_outputs->pdata[i], error))
      return false;
  }
  return merge_observations(run->folder, run->observed_path, error);
}

bool blame_run(const execution *run, GError **error) {
  g_autofree char *ending_text = describe_outcome(&run->outcome);
  g_autofree char *tail = log_tail(run->error_path, 10);
  if (error && *error && (*tail || run->outcome.ending != EXITED || run->outcome.code)) {
    g_autoptr(GError) cause = TAKE(*error);
    fail(error, "%s\nThe run ended with %s%s%s", cause->message, ending_text,
         *tail ? ", after this on standard error:\n" : ".", tail);
  }
  return false;
}

// NOLINTBEGIN(clang-analyzer-unix.Malloc): it does not know g_autoptr
execution *execute(const runner *launcher, const run_request *request, GError **error) {
  g_autoptr(execution) run = g_new0(execution, 1);
  run->named_outputs = g_ptr_array_new_with_free_func(g_free);
  run->folder = workspace_add_folder(launcher->space, request->spec ? request->spec : "run", error);
  if (!run->folder)
    return NULL;
  run->output_path = g_build_filename(run->folder, "stdout", NULL);
  run->error_path = g_build_filename(run->folder, "stderr", NULL);
  run->observed_path = g_build_filename(run->folder, "observations", NULL);
  run->work_folder = launcher->plan ? mirror_make(launcher->plan, run->folder, error)
                                    : g_strdup(launcher->built->folder);
  if (!run->work_folder)
    return NULL;

  g_autoptr(GArray) times = output_times(launcher, run);
  g_auto(GStrv) environment = environment_for(run, request);
  launch start = {.command = launcher->built->command,
                  .environment = environment,
                  .folder = run->work_folder,
                  .output_path = run->output_path,
                  .error_path = run->error_path,
                  .time_limit = request->time_limit,
                  .output_limit = request->output_limit};
  if (!run_with_input(launcher, &start, &run->outcome, error))
    return NULL;
  const program *subject = &launcher->options->program;
  g_autoptr(GError) shortfall = NULL;
  if (!request->spec && !check_handshake(subject, NULL, run->folder, &shortfall))
    run->shortfall = g_strdup(shortfall->message);
  if (request->spec && !check_handshake(subject, request->spec, run->folder, error)) {
    blame_run(run, error);
    return NULL;
  }
  return gather_outputs(launcher, run, times, error) ? TAKE(run) : NULL;
}
// NOLINTEND(clang-analyzer-unix.Malloc)

void execution_free(execution *run) {
  g_free(run->folder);
  g_free(run->work_folder);
  g_free(run->output_path);
  g_free(run->error_path);
  g_free(run->observed_path);
  g_free(run->shortfall);
  g_ptr_array_unref(run->named_outputs);
  g_free(run);
}
