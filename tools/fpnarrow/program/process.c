#include "program/process.h"

#include "cli.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// mpirun and srun need a moment to stop their ranks on other hosts.
#define GRACE_SECONDS 2.0

static atomic_int interruption;

static void note_interruption(int signal) {
  interruption = signal;
}

void supervise_children(void) {
  // Orphans become ours, so that even a process that left its group can be found.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  (void)signal(SIGCHLD, SIG_DFL);
  static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
  for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
    if (signal(signals[i], note_interruption) == SIG_IGN && signals[i] == SIGHUP)
      (void)signal(SIGHUP, SIG_IGN); // under nohup
}

void end_if_interrupted(void) {
  if (interruption) {
    (void)signal(interruption, SIG_DFL);
    (void)raise(interruption);
  }
}

static double now(void) {
  return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

typedef struct {
  pid_t process, parent;
} kinship;

static GArray *list_processes(void) {
  GArray *all = g_array_new(false, false, sizeof(kinship));
  g_autoptr(GDir) folder = g_dir_open("/proc", 0, NULL);
  for (const char *name; folder && (name = g_dir_read_name(folder));) {
    g_autofree char *path = g_build_filename("/proc", name, "stat", NULL), *status = NULL;
    if (!g_ascii_isdigit(*name) || !g_file_get_contents(path, &status, NULL, NULL))
      continue;
    const char *after_name = strrchr(status, ')');
    if (after_name) {
      const kinship found = {(pid_t)g_ascii_strtoll(name, NULL, 10),
                             (pid_t)g_ascii_strtoll(after_name + strlen(") S"), NULL, 10)};
      g_array_append_val(all, found);
    }
  }
  return all;
}

// `root` itself comes first.
static GArray *family_of(pid_t root) {
  g_autoptr(GArray) all = list_processes();
  GArray *family = g_array_append_val(g_array_new(false, false, sizeof(pid_t)), root);
  for (guint i = 0; i < family->len; i++)
    for (guint j = 0; j < all->len; j++)
      if (g_array_index(all, kinship, j).parent == g_array_index(family, pid_t, i))
        g_array_append_val(family, g_array_index(all, kinship, j).process);
  return family;
}

static void signal_descendants(const GArray *family, int signal) {
  for (guint i = 1; i < family->len; i++)
    kill(g_array_index(family, pid_t, i), signal);
}

void stop_strays(void) {
  for (const double start = now(); now() - start < GRACE_SECONDS;) {
    const pid_t reaped = waitpid(-1, NULL, WNOHANG);
    if (reaped < 0)
      return;
    if (reaped == 0) {
      g_autoptr(GArray) family = family_of(getpid());
      signal_descendants(family, SIGKILL);
      g_usleep(1000);
    }
  }
}

// Leaves the child unreaped, so that its number cannot pass to a stranger before we signal it.
static bool has_ended(pid_t child) {
  siginfo_t state = {0};
  return waitid(P_PID, (id_t)child, &state, WEXITED | WNOHANG | WNOWAIT) != 0 || state.si_pid;
}

static void stop_family(pid_t child) {
  g_autoptr(GArray) family = family_of(child);
  kill(child, SIGTERM);
  signal_descendants(family, SIGTERM);
  for (const double start = now(); !has_ended(child) && now() - start < GRACE_SECONDS;)
    g_usleep(5000);
  kill(child, SIGKILL);
  signal_descendants(family, SIGKILL);
}

static void prepare_child(void *in_background) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (in_background) {
    setsid();
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
  }
}

static bool start(const launch *request, GPid *child, GError **error) {
  const bool in_background = request->output_path != NULL;
  const char *paths[] = {request->output_path, request->error_path};
  int streams[] = {-1, -1};
  bool started = true;
  for (int i = 0; i < 2 && in_background && started; i++) {
    streams[i] = open(paths[i], O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
    started = streams[i] >= 0 || fail(error, "cannot write '%s': %s", paths[i], g_strerror(errno));
  }
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): these are bits
  const GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH_FROM_ENVP |
                            (in_background ? 0 : G_SPAWN_CHILD_INHERITS_STDIN);
  started = started && g_spawn_async_with_fds(
                           request->folder, request->command, request->environment, flags,
                           prepare_child, (void *)request->output_path, child,
                           request->input ? request->input : -1, streams[0], streams[1], error);
  for (int i = 0; i < 2; i++)
    if (streams[i] >= 0)
      close(streams[i]);
  return started;
}

gint64 file_size(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 ? status.st_size : 0;
}

static ending limit_reached(const launch *request, double seconds) {
  if (request->time_limit > 0 && seconds > request->time_limit)
    return TIMED_OUT;
  const bool floods =
      request->output_limit &&
      file_size(request->output_path) + file_size(request->error_path) > request->output_limit;
  return floods ? FLOODED : EXITED;
}

bool run_process(const launch *request, outcome *result, GError **error) {
  *result = (outcome){0};
  GPid child;
  if (interruption)
    return fail(error, "interrupted");
  const double began = now();
  if (!start(request, &child, error))
    return false;
  // Polling at a small share of the time so far keeps timings good and long waits cheap.
  for (;;) {
    const bool ended = has_ended(child);
    result->seconds = now() - began;
    if (ended)
      break;
    result->ending = limit_reached(request, result->seconds);
    if (interruption || result->ending != EXITED) {
      stop_family(child);
      break;
    }
    g_usleep((gulong)CLAMP(result->seconds * G_USEC_PER_SEC / 100, 200, 20000));
  }
  if (request->output_path)
    kill(-child, SIGKILL);

  int status = 0;
  struct rusage usage = {0};
  wait4(child, &status, 0, &usage);
  if (result->ending == EXITED && WIFSIGNALED(status))
    result->ending = SIGNALLED;
  result->code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
  result->cpu_seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                        (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / G_USEC_PER_SEC;
  return !interruption || fail(error, "interrupted");
}

char *describe_outcome(const outcome *result) {
  switch (result->ending) {
  case EXITED: return g_strdup_printf("exit status %d", result->code);
  case SIGNALLED: return g_strdup_printf("signal %d (%s)", result->code, g_strsignal(result->code));
  case TIMED_OUT: return g_strdup_printf("no end after %.1f s", result->seconds);
  default: return g_strdup("no end to its output");
  }
}

char *log_tail(const char *path, int lines) {
  char text[4096];
  const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return g_strdup("");
  const off_t offset = MAX(file_size(path) - (gint64)sizeof text, 0);
  const ssize_t length = pread(descriptor, text, sizeof text, offset);
  close(descriptor);
  g_autofree char *valid = g_strchomp(g_utf8_make_valid(text, MAX(length, 0)));
  const char *first = valid + strlen(valid);
  while (first > valid && (first[-1] != '\n' || --lines > 0))
    first--;
  return g_strdup(first);
}
