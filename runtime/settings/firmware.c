// A target without an operating system: one image, no environment, no threads.
#include "reduce/reduce.h"
#include "settings/settings.h"

// The pass defines this, for the file that calls a setter or getter.
extern const fpn_format fpn_compiled_format;

void fpn_visit_builds(void (*visit)(const fpn_build *build, void *context), void *context) {
  const fpn_build only = {fpn_compiled_format, 0, &fpn_own_settings};
  visit(&only, context);
}

fpn_follower fpn_find_follower(void) {
  return NULL;
}

uint64_t fpn_first_ticket(void) {
  static uint64_t stream;
  return fpn_scramble(stream += FPN_TICKET_STEP);
}
