// What a program leaves for the fpnarrow command, in the folder that FPNARROW_REPORT names.
#ifndef FPN_REPORT_H
#define FPN_REPORT_H

#include "format/format.h"

#define FPN_REPORT_VARIABLE "FPNARROW_REPORT"

// One line for each process with dynamic code: the fpn_format that it started in, in decimal.
#define FPN_STARTED_FILE "started"

// Followed by RANK-THREAD. With one file for each thread, writers need neither locks nor a file
// system that appends atomically.
#define FPN_OBSERVED_PREFIX "observed-"

// One call of fpnarrow_observe. The name and the values follow, without padding.
typedef struct {
  uint64_t name_length, count;
} fpn_observation;

// A stream that appends to the folder's file `name`, or NULL if no report was asked for. Both end
// the process on failure, because a partial report would mislead.
void *fpn_open_report(const char *name);
void fpn_close_report(void *stream);

void fpn_report_start(fpn_format format);

#endif
