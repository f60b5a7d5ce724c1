// A target without an operating system: one image, no environment, no threads.
#include "reduce/reduce.h"
#include "settings/settings.h"

// The pass defines the first in each file that has the setters and getters, and the second in each
// that has dynamic code. The linker keeps one of each.
extern const fpn_format fpn_compiled_format;
extern const fpn_format fpn_dynamic_format __attribute__((weak));

void fpn_visit_builds(void (*visit)(const fpn_build *build, void *context), void *context) {
  const fpn_format compiled = &fpn_dynamic_format ? fpn_dynamic_format : fpn_compiled_format;
  const fpn_build only = {compiled, 0, &fpn_own_settings};
  visit(&only, context);
}

fpn_follower fpn_find_follower(void) {
  return NULL;
}

uint64_t fpn_first_ticket(void) {
  static uint64_t stream;
  return fpn_scramble(stream += FPN_TICKET_STEP);
}
