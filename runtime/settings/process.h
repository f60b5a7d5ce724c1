// Start-up on systems with an environment. The pass registers these as constructors.
#ifndef FPN_PROCESS_H
#define FPN_PROCESS_H

#include "settings/settings.h"

// For dynamic code: takes over the process's setting, or else reads FPNARROW_FORMAT.
void fpn_start_dynamic(void);
// For the rest: refuses an FPNARROW_FORMAT that no code could follow.
void fpn_start_static(void);
// For code that may round stochastically: reads FPNARROW_SEED.
void fpn_start_tickets(void);

// The variable's text, or NULL if it is unset or blank.
const char *fpn_environment(const char *variable);
// Ends the process with status 2.
_Noreturn void fpn_refuse(const char *variable, const char *reason, const char *advice);
// Ends it with status 2 and this message.
_Noreturn void fpn_give_up(const char *reason);
// Zeroed memory. Gives up if there is none.
void *fpn_allocate(size_t size);

// For what is rare and brief.
void fpn_lock(bool *busy);
void fpn_unlock(bool *busy);

#endif
