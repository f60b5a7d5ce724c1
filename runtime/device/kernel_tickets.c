// Tickets for stochastic rounding in a kernel. Its threads have no storage of their own that outlives
// a call, so they share one stream.
#include "device/state.h"
#include "reduce/reduce.h"
#include "settings/settings.h"

uint64_t fpn_first_ticket(void) {
  return fpn_scramble(fpn_advance_stream() + FPN_TICKET_STEP);
}

uint64_t fpn_ticket_for(fpn_format format) {
  return fpn_arithmetic_of(format) == FPN_STOCHASTIC ? fpn_first_ticket() : 0;
}
