#include "terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

static bool is_terminal(FILE *stream) {
  return isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

bool wants_colour(FILE *stream) {
  const char *refusal = g_getenv("NO_COLOR");
  return is_terminal(stream) && !(refusal && *refusal);
}

void show_progress(const char *format, ...) {
  if (!is_terminal(stderr))
    return;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *line = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  // A line that wrapped could not be replaced.
  struct winsize size = {0};
  (void)ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  (void)fprintf(stderr, "\r\033[K%.*s", size.ws_col ? size.ws_col - 1 : 79, line);
}

void clear_progress(void) {
  show_progress("%s", "");
}
