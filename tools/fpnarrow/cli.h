// What every subcommand shares: exit statuses, errors and option parsing.
#ifndef FPN_CLI_H
#define FPN_CLI_H

#include <glib.h>
#include <stdbool.h>

enum {
  STATUS_OK = 0,
  STATUS_NOT_MET = 1, // the command worked, and the answer is no
  STATUS_ERROR = 2,   // bad arguments, or no answer could be had
};

// The value of a g_autoptr or g_autofree variable, which then no longer frees it.
#define TAKE(variable) ((__typeof__(variable))(g_steal_pointer)((void *)&(variable)))

// Text is taken as bytes, so that no locale can refuse it.
#define TEXT_OPTION(name, target, value, help) \
  {name, 0, 0, G_OPTION_ARG_FILENAME, (void *)(target), help, value}
#define LIST_OPTION(name, target, value, help) \
  {name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)(target), help, value}
// Another name for an option of that kind, which --help does not show.
#define OPTION_ALIAS(name, kind, target) \
  {name, 0, G_OPTION_FLAG_HIDDEN, kind, (void *)(target), NULL, NULL}
#define FLAG_OPTION(name, target, help) {name, 0, 0, G_OPTION_ARG_NONE, target, help, NULL}

// Prints "fpnarrow: MESSAGE" on standard error. Returns STATUS_ERROR.
int complain(const char *format, ...) G_GNUC_PRINTF(1, 2);

// Sets `error` to the message. Returns false.
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Read the value of `option`, which must lie between `least` and `most`. A NULL `text` leaves the
// result as it is.
bool parse_amount(const char *option, const char *text, double least, double most, double *amount,
                  GError **error);
bool parse_count(const char *option, const char *text, int least, int most, int *count,
                 GError **error);

// Those that this process may use, which a batch system or taskset makes fewer than there are.
int usable_processors(void);

// Appends a formatted string to an array that owns its strings.
void add_printf(GPtrArray *strings, const char *format, ...) G_GNUC_PRINTF(2, 3);

// "'a', 'b' and more", with at most `limit` named.
char *quoted_list(const GPtrArray *names, guint limit);

static inline const char *plural(size_t count) {
  return count == 1 ? "" : "s";
}

#endif
