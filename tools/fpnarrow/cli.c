#include "cli.h"

#include <stdio.h>

int complain(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  (void)fprintf(stderr, "fpnarrow: %s\n", message);
  return STATUS_ERROR;
}

bool fail(GError **error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(
      error, g_error_new_valist(g_quark_from_static_string("fpnarrow"), 0, format, arguments));
  va_end(arguments);
  return false;
}
