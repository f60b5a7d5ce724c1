// fpnarrow scan: source files in, findings out.
#ifndef FPN_SCAN_H
#define FPN_SCAN_H

#include "toolchain/toolchain.h"

#include <stdio.h>

#define FINDING_KINDS(X)        \
  X(MATH_CALL, "math-call")     \
  X(FOLDED, "folded")           \
  X(TOLERANCE, "tolerance")     \
  X(RANGE, "range")             \
  X(LONG_DOUBLE, "long-double") \
  X(BIT_TRICK, "bit-trick")

typedef enum {
#define X(kind, name) kind,
  FINDING_KINDS(X)
#undef X
} finding_kind;

typedef struct {
  finding_kind kind;
  fpn_format format;
  char *file; // absolute
  unsigned line, column;
  char *function; // NULL outside any
  char *message;
  char *source; // the text of the line
} finding;

// One compilation, and what came of scanning it.
typedef struct {
  char *file, *folder;  // absolute
  GPtrArray *arguments; // for libclang, the compiler first; NULL for a language it cannot read
  char *spec;
  GPtrArray *findings;
  GString *errors;
} unit;

// A unit for `file` as compiled by `command` in `folder`, or NULL for assembly. `spec` may be NULL.
unit *new_unit(const char *file, const char *folder, const GPtrArray *command, const char *spec);
void free_unit(void *source);

// Appends the units of a compile_commands.json that lie at or under `wanted`, or all for none.
void read_database(GPtrArray *units, const char *path, char **wanted, const GPtrArray *extra_flags,
                   const char *spec);

void scan_units(const GPtrArray *units, int jobs);

void free_finding(void *found);

// The units' findings in source order, each once.
GPtrArray *merged_findings(const GPtrArray *units);
void print_findings(const GPtrArray *findings, FILE *stream);
void print_summary(const GPtrArray *units, const GPtrArray *findings);
void write_json(const char *path, const GPtrArray *units, const GPtrArray *findings);

#endif
