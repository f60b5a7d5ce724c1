// What a program needs besides arithmetic: its run-time setting, and the calls of fpnarrow.h.
#ifndef FPN_STARTUP_H
#define FPN_STARTUP_H

#include "support/job.h"

// Before the program's own constructors, which may compute. The sanitizers' come earlier still.
enum { CONSTRUCTOR_PRIORITY = 50 };

// What a module's markers need.
typedef struct {
  bool arithmetic, tickets;
  fpn_format dynamic; // the format of its dynamic markers, or 0
} Needs;

// Declares it, before the runtime is linked.
void declare_startup(Job *job, Needs needs);
// Registers it, afterwards.
void register_startup(Job *job, Needs needs);
// subnormals.c. Undoes the flushing that linking with -ffast-math turns on.
void keep_subnormals(Job *job);

// An ELF note's header and owner, then an fpn_note that points to `target`.
Value add_note(Job *job, const char *name, uint32_t type, Value target, fpn_format compiled,
               uint32_t flags);
// After the runtime is linked: one of its symbols, and a note to one that an image needs only once.
Value linked_symbol(Job *job, const char *name);
void add_shared_note(Job *job, uint32_t type, const char *target, fpn_format compiled,
                     uint32_t flags);

#endif
