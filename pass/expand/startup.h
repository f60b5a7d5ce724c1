// What a program needs besides arithmetic: its run-time setting, and the calls of fpnarrow.h.
#ifndef FPN_STARTUP_H
#define FPN_STARTUP_H

#include "support/job.h"

// What a module's markers need.
typedef struct {
  bool arithmetic, tickets;
  fpn_format dynamic; // the format of its dynamic markers, or 0
} Needs;

// Declares it, before the runtime is linked.
void declare_startup(Job *job, Needs needs);
// Registers it, afterwards.
void register_startup(Job *job, Needs needs);

#endif
