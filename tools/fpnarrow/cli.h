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

// Prints "fpnarrow: MESSAGE" on standard error. Returns STATUS_ERROR.
int complain(const char *format, ...) G_GNUC_PRINTF(1, 2);

// Sets `error` to the message. Returns false.
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
