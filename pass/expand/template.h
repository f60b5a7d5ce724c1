// Copies a routine of the runtime into the program as straight code, at any vector width. That is
// how one C source serves scalars and vectors, and how a constant format folds away.
#ifndef FPN_TEMPLATE_H
#define FPN_TEMPLATE_H

#include "support/job.h"

// The routine must have no loop and no memory access. Arguments may be scalars or vectors of one
// width, and the result has that width too.
Value instantiate(Job *job, RuntimePart part, const char *name, Value *arguments, unsigned count);

#endif
