// Pairs the rows of two outputs by id, whatever their order, in bounded memory.
#ifndef FPN_JOIN_H
#define FPN_JOIN_H

#include "compare/row.h"

typedef struct {
  const row *(*next)(void *state); // NULL at the end
  void *state;
} row_source;

typedef struct {
  // One of the rows is NULL if the other has no partner. Rows of one id pair up in their order.
  void (*visit)(const row *expected, const row *actual, void *context);
  void *context;
  const char *spill_folder;
} join_options;

bool join_rows(const row_source sides[2], const join_options *options, GError **error);

#endif
