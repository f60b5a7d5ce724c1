// -fpnarrow-profile. A probe is a call that stands beside an operation or a branch, as a marker
// stands for one: the optimiser can vectorise it, but never drops or merges it.
#ifndef FPN_PROBES_H
#define FPN_PROBES_H

#include "profile/profile.h"
#include "scopes/scopes.h"

#define PROFILED_FILE_NAME "__fpn_profiled_file"

// An operation's probe takes its fpn_site, the format, the operands and the result. A tick takes
// the offset of its counter, and a condition under which it counts. A vector form may add a mask.
typedef struct {
  bool is_tick;
  unsigned shape;
} Probe;

enum { PROBE_SITE, PROBE_FORMAT, PROBE_OPERANDS };
enum { TICK_CONDITION = PROBE_SITE + 1 };

// probes.c
void build_probe(Job *job, Probe probe, Value *arguments, unsigned count);
// NULL unless `value` is a call of a probe.
const Probe *probe_of(Job *job, Value value);
const Probe *declared_probe(Job *job, Value function);
void declare_vector_probes(Job *job);

// sites.c. After rewriting.
void place_probes(Scopes *scopes);

// lower.c. Before regions are built: moves probes out from between the markers.
void gather_probes(Job *job);
// After they are built.
void lower_probes(Job *job);

#endif
