// Brings the runtime's routines and variables into the program. Names are those of the C source.
#ifndef FPN_RUNTIME_H
#define FPN_RUNTIME_H

#include "support/job.h"

// The runtime's own definition, which is in no program. NULL if it has none.
Value runtime_definition(Job *job, RuntimePart part, const char *name);
// A declaration in the program, for link_runtime to define.
Value runtime_symbol(Job *job, RuntimePart part, const char *name);
Value call_runtime(Job *job, RuntimePart part, const char *name, Value *arguments, unsigned count);
// The program's name for a symbol of the runtime.
const char *linked_name(Job *job, const char *name);

// Defines what the program has declared, and what that needs.
void link_runtime(Job *job);
// Lets the linker keep one of the copies that all files have.
void share_definition(Job *job, Value global);
// Gives such a function a processor that every one of those files can run on.
void adopt_processor(Job *job, Value function, bool with_fma);

// A product that no back end may fuse into a sum.
Value build_rounded_product(Job *job, Value a, Value b);

#endif
