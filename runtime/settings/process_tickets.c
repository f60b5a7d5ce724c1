// Tickets for stochastic rounding: one stream for each thread, all derived from FPNARROW_SEED.
#include "reduce/reduce.h"
#include "settings/libc.h"
#include "settings/process.h"

static uint64_t seed;
static uint32_t threads;
static _Thread_local uint64_t stream;

// Each shared library has these variables to itself, and must not repeat another's stream.
static void count_earlier_builds(const fpn_build *build, void *count) {
  ++*(uint32_t *)count;
  if (build->settings == &fpn_own_settings)
    threads = *(uint32_t *)count << 20;
}

void fpn_start_tickets(void) {
  static const char variable[] = "FPNARROW_SEED";
  const char *text = fpn_environment(variable);
  if (text) {
    char *end;
    seed = strtoull(text, &end, 10);
    if (end[strspn(end, " \t\r\n")])
      fpn_refuse(variable, "it is not a number", "give a decimal integer");
    // strtoull gives this for every larger number, which would make them all one seed.
    if (seed == UINT64_MAX)
      fpn_refuse(variable, "it is out of range", "give an integer from 0 to 2^64 - 2");
  }
  uint32_t count = 0;
  fpn_visit_builds(count_earlier_builds, &count);
}

uint64_t fpn_first_ticket(void) {
  if (!stream)
    stream = fpn_scramble(fpn_scramble(seed) + __atomic_add_fetch(&threads, 1, __ATOMIC_RELAXED));
  return fpn_scramble(stream += FPN_TICKET_STEP);
}
