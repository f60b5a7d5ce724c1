// A run's profile, summed over its threads and processes.
#ifndef FPN_PROFILE_DATA_H
#define FPN_PROFILE_DATA_H

#include "profile/profile.h"

#include <glib.h>

// The strings are interned, so equal ones have one address.
typedef struct {
  const char *file, *function;
  unsigned line, column;
} place;

// Binades. Empty while `lowest` is above `highest`.
typedef struct {
  int lowest, highest;
} range;

#define EMPTY_RANGE ((range){G_MAXINT, G_MININT})

static inline bool is_empty_range(range binades) {
  return binades.lowest > binades.highest;
}

typedef struct {
  uint64_t operations[FPN_OPERATION_COUNT], absorbed, cancelled, flushes, faults[FPN_FAULT_KINDS];
  range binades;
} totals;

// What one source line, or one function, computed.
typedef struct {
  place where;
  totals sum;
  unsigned traits; // of any of its sites
} account;

// A comparison, branch or loop.
typedef struct {
  place where;
  unsigned kind;
  fpn_branch_tally counts;
} branch;

typedef struct {
  GPtrArray *lines, *functions; // accounts, in the order of the source, and by name
  GPtrArray *branches;          // in the order of the source
  GHashTable *line_index, *function_index, *branch_index;
  totals sum;
  // The first fault, if its time is not 0.
  fpn_tally first;
  place first_place;
  fpn_operation first_operation;
  guint files;
} profile;

// Reads what a run left in its FPNARROW_REPORT folder. Paths under `root` become relative to it.
profile *read_profile(const char *folder, const char *root, GError **error);
void profile_free(profile *data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(profile, profile_free)

// NULL for a line on which nothing was computed.
const account *find_line(const profile *data, const char *file, unsigned line);
// The counts of the same site in another run.
fpn_branch_tally counts_in(const profile *data, const branch *site);

uint64_t operation_count(const totals *sum);
uint64_t fault_count(const totals *sum);

#endif
