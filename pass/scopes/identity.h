// What rules and profiles know of a function: its names, its file and its kind.
#ifndef FPN_IDENTITY_H
#define FPN_IDENTITY_H

#include "scopes/match.h"
#include "support/job.h"

// For one stage's questions. Starts as {job}.
typedef struct {
  Job *job;
  Map identities, helpers, declarations;
  enum { HINTS_UNKNOWN, HINTS_PRESENT, HINTS_ABSENT } hints;
} Names;

void names_free(Names *names);

// As match.h describes it.
const char *identity_of(Names *names, Value function);
// Whether it takes its caller's rule: an inline function, template, lambda or OpenMP region.
bool is_helper(Names *names, Value function);
// A piece of another function, which only the OpenMP runtime or another piece calls.
bool is_outlined(Value function);
// A lambda or such a piece, which goes by the name of the function around it.
bool is_nested(Value function);

// The absolute path of the file in an instruction's or function's debug information, or "".
const char *file_of(Job *job, Value value);
const char *compiled_file(Job *job);

// inline_keyword.c. Whether the source declares this static function inline.
bool is_written_inline(Names *names, Value function, const char *name);

#endif
