// The C library's sqrt sets errno for a negative operand. A marker stands for that until the last
// stage, so that its loop can still be vectorised.
#ifndef FPN_DOMAIN_H
#define FPN_DOMAIN_H

#include "support/job.h"

// `root` is the marker that has just replaced a call of sqrt.
void keep_sqrt_errno(Job *job, Value root);
bool sets_errno(Job *job, Value instruction);
void expand_domain_checks(Job *job, Value function);

#endif
