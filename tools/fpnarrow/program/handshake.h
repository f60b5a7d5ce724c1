// Tells a run its format, and learns whether it listened.
#ifndef FPN_HANDSHAKE_H
#define FPN_HANDSHAKE_H

#include "program/program.h"

// Our environment with FPNARROW_REPORT, and with FPNARROW_FORMAT unless `spec` is NULL.
char **run_environment(const char *spec, const char *report_folder);

// Fails, with advice, unless dynamic code started in `spec`; or for a NULL `spec`, unless none did.
bool check_handshake(const program *subject, const char *spec, const char *report_folder,
                     GError **error);

#endif
