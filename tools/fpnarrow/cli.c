#include "cli.h"

#include <sched.h>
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

bool parse_amount(const char *option, const char *text, double least, double most, double *amount,
                  GError **error) {
  if (!text)
    return true;
  g_autofree char *plain = g_strdelimit(g_strstrip(g_strdup(text)), "dD", 'e');
  char *end;
  const double value = g_ascii_strtod(plain, &end);
  if (end != plain && !*end && value >= least && value <= most) {
    *amount = value;
    return true;
  }
  if (most == G_MAXDOUBLE)
    return fail(error, "%s needs a number of at least %g, and got '%s'", option, least, text);
  return fail(error, "%s needs a number from %g to %g, and got '%s'", option, least, most, text);
}

bool parse_count(const char *option, const char *text, int least, int most, int *count,
                 GError **error) {
  if (!text)
    return true;
  g_autofree char *plain = g_strstrip(g_strdup(text));
  gint64 value;
  if (!g_ascii_string_to_signed(plain, 10, least, most, &value, NULL))
    return fail(error, "%s needs a whole number from %d to %d, and got '%s'", option, least, most,
                text);
  *count = (int)value;
  return true;
}

int usable_processors(void) {
  enum { MOST = 1 << 14 };
  cpu_set_t allowed[MOST / CPU_SETSIZE];
  return sched_getaffinity(0, sizeof allowed, allowed) ? 1 : CPU_COUNT_S(sizeof allowed, allowed);
}

void add_printf(GPtrArray *strings, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_ptr_array_add(strings, g_strdup_vprintf(format, arguments));
  va_end(arguments);
}

char *quoted_list(const GPtrArray *names, guint limit) {
  GString *list = g_string_new(NULL);
  for (guint i = 0; i < MIN(names->len, limit); i++) {
    const char *separator = i + 1 == names->len ? " and " : ", ";
    g_string_append_printf(list, "%s'%s'", i ? separator : "", (char *)names->pdata[i]);
  }
  if (names->len > limit)
    g_string_append(list, " and more");
  return g_string_free(list, false);
}
