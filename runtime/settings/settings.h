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
enum { FPN_FOR_DEVICE = 1, FPN_HAS_SCOPES = 2 };

// On ELF systems each build leaves a note, which finds the copies that the dynamic linker keeps
// apart.
#define FPN_NOTE_OWNER "fpnarrow"
enum {
  FPN_BUILD_NOTE = 1, // points to an fpn_settings
  FPN_UNIT_NOTE,      // to an fpn_unit, for a file with scopes
  FPN_USED_RULE_NOTE, // to the text of a compile-time rule that governs an operation
  FPN_DEVICE_NOTE,    // to a pointer to the fpn_devices, for an image with kernels
};
typedef struct {
  int32_t target; // relative to this member
  fpn_format compiled;
  uint32_t flags;
} fpn_note;

static inline void *fpn_note_target(const fpn_note *note) {
  return (char *)note + note->target;
}

void fpn_visit_notes(uint32_t type, void (*visit)(const fpn_note *note, void *context),
                     void *context);

// Applies a SPEC's rules to the whole process. Only builds with scopes carry one.
typedef void (*fpn_follower)(const char *rules);

// The rest comes from process*.c or from firmware.c.

void fpn_visit_builds(void (*visit)(const fpn_build *build, void *context), void *context);

// NULL if no code has scopes.
fpn_follower fpn_find_follower(void);

// The first of a run of tickets for stochastic rounding, unrelated to every other run.
uint64_t fpn_first_ticket(void);

// From api.c. A ticket for one operation of dynamic code, drawn only if the format needs one.
uint64_t fpn_ticket_for(fpn_format format);

// Returns NULL, or the reason why nothing was changed.
const char *fpn_apply_spec(const char *text);
// What the other setters and the getters do, out of line so that it can be precompiled.
int fpn_set_size(fpn_format field, int bits);
fpn_format fpn_format_of_process(void);

// SplitMix64's finaliser.
static inline uint64_t fpn_scramble(uint64_t x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

#endif
