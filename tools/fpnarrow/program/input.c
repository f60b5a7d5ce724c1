#include "program/input.h"

#include "cli.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

struct recorder {
  FILE *file;
  int channel[2], stop[2];
  GThread *thread;
};

// False once the run has ended.
static bool wait_for(const recorder *tape, int descriptor, short event) {
  struct pollfd watched[] = {{descriptor, event, 0}, {tape->stop[0], POLLIN, 0}};
  while (poll(watched, 2, -1) < 0 && errno == EINTR)
    continue;
  return !watched[1].revents;
}

static void *record(void *context) {
  recorder *tape = context;
  char block[PIPE_BUF]; // a pipe that is ready takes this much without blocking
  while (!isatty(STDIN_FILENO) && wait_for(tape, STDIN_FILENO, POLLIN)) {
    const ssize_t length = read(STDIN_FILENO, block, sizeof block);
    if (length <= 0 || fwrite(block, (size_t)length, 1, tape->file) != 1 ||
        !wait_for(tape, tape->channel[1], POLLOUT) ||
        write(tape->channel[1], block, (size_t)length) != length)
      break;
  }
  close(tape->channel[1]);
  return NULL;
}

recorder *start_recording(const char *path, int *descriptor, GError **error) {
  g_autofree recorder *tape = g_new0(recorder, 1);
  if (!g_unix_open_pipe(tape->channel, FD_CLOEXEC, error) ||
      !g_unix_open_pipe(tape->stop, FD_CLOEXEC, error))
    return NULL;
  tape->file = fopen(path, "we");
  if (!tape->file) {
    fail(error, "cannot write '%s': %s", path, g_strerror(errno));
    return NULL;
  }
  *descriptor = tape->channel[0];
  tape->thread = g_thread_new("input", record, tape);
  return TAKE(tape);
}

bool finish_recording(recorder *tape, GError **error) {
  close(tape->stop[1]);
  g_thread_join(tape->thread);
  close(tape->stop[0]);
  close(tape->channel[0]);
  const bool failed = ferror(tape->file);
  const bool saved = fclose(tape->file) == 0 && !failed;
  g_free(tape);
  return saved || fail(error, "cannot save standard input: %s", g_strerror(errno));
}
