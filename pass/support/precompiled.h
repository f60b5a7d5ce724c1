// Every file of a dynamic build carries the start-up code and the :ieee routines, and compiling them
// would take a small file as long as its own code. For x86-64 the plugin has them as assembly.
#ifndef FPN_PRECOMPILED_H
#define FPN_PRECOMPILED_H

#include "support/job.h"

// Before the runtime is linked: makes it only declare the routines that the assembly has.
void leave_out_precompiled(Job *job, LLVMModuleRef runtime);
// Last of all: gives the program the assembly, if it uses one of them.
void attach_precompiled(Job *job);

#endif
