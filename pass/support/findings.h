// Tells the user, through the compiler's own diagnostics. `where` is an instruction or a function.
#ifndef FPN_FINDINGS_H
#define FPN_FINDINGS_H

#include "support/job.h"

// An error about the whole module has no `where`.
void report_error(Job *job, Value where, const char *text);
void report_warning(Job *job, Value where, const char *text);
void report_remark(Job *job, Value function, const char *text);
// For arithmetic that stays in binary64: a warning, an error or nothing, as -fpnarrow-math says.
void report_escape(Job *job, Value where, const char *text);

bool is_system_header(const char *path);

// As the user would write it.
const char *readable_name(Job *job, Value function);

#endif
