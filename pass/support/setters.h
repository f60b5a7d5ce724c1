// Where a dynamic format can change. Between such places code keeps it in a register, with all that
// follows from it.
#ifndef FPN_SETTERS_H
#define FPN_SETTERS_H

#include "support/job.h"

// Until the end of the last stage, on each function in which it cannot.
#define KEEPS_FORMAT_ATTRIBUTE "fpnarrow-keeps-format"
void mark_format_keepers(Job *job);

// Whether a setter may have run inside the instruction, or in a thread that it waits for.
bool may_change_format(Job *job, Value instruction);

#endif
