// The run-time setting of dynamic code, and what the pass and the runtime agree on about it.
#ifndef FPN_SETTINGS_H
#define FPN_SETTINGS_H

#include "format/format.h"

// Each executable and shared library has its own copy, so that reading it costs one load. A change
// is written to all of them.
typedef struct {
  fpn_format format; // first, for the pass to load
  uint32_t started;
} fpn_settings;

extern fpn_settings fpn_own_settings;

// One way in which some code of the process was compiled.
typedef struct {
  fpn_format compiled;
  uint32_t flags;
  fpn_settings *settings;
} fpn_build;

// A build's flags.
enum { FPN_FOR_DEVICE = 1 };

// On ELF systems each build leaves a note, which finds the copies that the dynamic linker keeps
// apart.
#define FPN_NOTE_OWNER "fpnarrow"
enum { FPN_NOTE_TYPE = 1 };
typedef struct {
  int32_t settings; // relative to this member
  fpn_format compiled;
  uint32_t flags;
} fpn_note;

// The rest comes from process*.c or from firmware.c.

void fpn_visit_builds(void (*visit)(const fpn_build *build, void *context), void *context);

// The first of a run of tickets for stochastic rounding, unrelated to every other run.
uint64_t fpn_first_ticket(void);

// From api.c. A ticket for one operation of dynamic code, drawn only if the format needs one.
uint64_t fpn_ticket_for(fpn_format format);

// Returns NULL, or the reason why nothing was changed.
const char *fpn_apply_spec(const char *text);

// SplitMix64's finaliser.
static inline uint64_t fpn_scramble(uint64_t x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

#endif
