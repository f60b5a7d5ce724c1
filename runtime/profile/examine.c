// The closer look at an operation whose values are new to its line, or near the format's limits.
// It works on bits, which raises no floating-point exception.
#include "profile/profile.h"
#include "reduce/rounding.h"
#include "settings/libc.h"

static uint64_t power_of_two(int binade) {
  if (binade < -1022)
    return binade < -1074 ? 0 : UINT64_C(1) << (binade + 1074);
  return (uint64_t)(binade + 1023) << 52;
}

static int binade_of(uint64_t magnitude) {
  return magnitude >> 52 ? (int)(magnitude >> 52) - 1023 : -1011 - __builtin_clzll(magnitude);
}

static fpn_limits limits_of(fpn_format format) {
  const int lowest = fpn_lowest_binade(format), mantissa = fpn_mantissa(format);
  // Rounding the operands can move a result by this many binades.
  const int margin = mantissa < 3 ? 3 : 1;
  const bool has_subnormals = fpn_is_ieee(format) || fpn_exponent(format) == FPN_MAX_EXPONENT;
  return (fpn_limits){
      .largest = fpn_largest_bits(format),
      .overflowing = fpn_largest_bits(format) + ((UINT64_C(1) << dropped_bits(format)) + 1) / 2,
      .flushing = has_subnormals ? power_of_two(lowest - mantissa - 1) : power_of_two(lowest) - 1,
      .safe_from = power_of_two(lowest + margin),
      .safe_below = power_of_two(fpn_highest_binade(format) + 1 - margin)};
}

static bool is_ordinary(uint64_t magnitude) {
  return magnitude - 1 < INFINITY_BITS - 1;
}

static void see(fpn_tally *tally, uint64_t magnitude) {
  if (!is_ordinary(magnitude))
    return;
  const uint16_t binade = (uint16_t)(binade_of(magnitude) + FPN_BINADE_BIAS);
  if (!tally->lowest_binade || binade < tally->lowest_binade)
    tally->lowest_binade = binade;
  if (binade > tally->highest_binade)
    tally->highest_binade = binade;
}

typedef struct {
  fpn_format format;
  fpn_operation operation;
  unsigned fresh;
  const char *origin;
  double operands[FPN_MOST_OPERANDS];
  uint64_t result, unrounded;
} event;

__attribute__((noinline)) static void record_fault(fpn_tally *tally, fpn_fault fault,
                                                   const event *seen) {
  tally->fault = fault;
  tally->fault_format = seen->format;
  __builtin_memcpy(tally->fault_operands, seen->operands, sizeof seen->operands);
  if (seen->origin)
    (void)snprintf(tally->fault_origin, sizeof tally->fault_origin, "%s", seen->origin);
  long now[2];
  clock_gettime(CLOCK_REALTIME, now);
  tally->fault_time = (uint64_t)now[0] * 1000000000 + (uint64_t)now[1];
}

static void count_fault(fpn_tally *tally, fpn_fault fault, const event *seen) {
  tally->faults[fault]++;
  if (!tally->fault_time)
    record_fault(tally, fault, seen);
}

static void examine(fpn_tally *tally, const event *seen, const fpn_limits *edge) {
  bool overflows = false, flushes = false, all_fit = true, has_nan = false;
  for (unsigned i = 0; i < FPN_MOST_OPERANDS; i++) {
    const uint64_t size = magnitude_of(seen->operands[i]);
    all_fit &= size < edge->overflowing;
    has_nan |= size > INFINITY_BITS;
    if (!(seen->fresh >> i & 1) || !size)
      continue;
    see(tally, size);
    overflows |= is_ordinary(size) && size >= edge->overflowing;
    flushes |= size <= edge->flushing;
  }
  see(tally, seen->unrounded);
  const bool by_zero =
      seen->operation == FPN_DIV && magnitude_of(seen->operands[1]) <= edge->flushing;
  if (all_fit && !by_zero && seen->unrounded >= edge->safe_below &&
      seen->unrounded <= INFINITY_BITS)
    overflows |= seen->result > edge->largest ||
                 (seen->result == edge->largest && seen->unrounded >= edge->overflowing);
  flushes |= all_fit && !seen->result && seen->unrounded && seen->unrounded < edge->safe_from;

  tally->flushes += flushes;
  if (overflows) {
    count_fault(tally, FPN_OVERFLOW, seen);
    // Rounding can carry a value out of the top binade.
    if (tally->highest_binade - FPN_BINADE_BIAS <= fpn_highest_binade(seen->format))
      see(tally, power_of_two(fpn_highest_binade(seen->format) + 1));
  }
  if (all_fit && by_zero && magnitude_of(seen->operands[0]) > edge->flushing)
    count_fault(tally, FPN_DIVISION_BY_ZERO, seen);
  if (seen->result > INFINITY_BITS && !has_nan)
    count_fault(tally, FPN_NEW_NAN, seen);
}

// A sum has cancelled if it is this many binades below its larger operand.
static int cancelled_bits(fpn_format format) {
  return (fpn_mantissa(format) + 2) / 2;
}

__attribute__((noinline)) static void adopt_format(fpn_window *window, fpn_format format) {
  window->format = format;
  window->limits = limits_of(format);
  window->absorbing_ratio = from_bits(power_of_two(-fpn_mantissa(format) - 2));
  window->cancelling_ratio = from_bits(power_of_two(-cancelled_bits(format)));
}

static void set_key(int32_t *lanes, uint64_t magnitude) {
  for (unsigned i = 0; i < FPN_KEY_LANES; i++)
    lanes[i] = (int32_t)((magnitude | SIGN_BIT) >> 32);
}

static uint64_t greater(uint64_t a, uint64_t b) {
  return a > b ? a : b;
}

__attribute__((noinline)) static void set_bounds(fpn_window *window) {
  const int top = window->highest_binade - FPN_BINADE_BIAS + 1;
  const uint64_t low =
      greater(power_of_two(window->lowest_binade - FPN_BINADE_BIAS), window->limits.safe_from);
  const uint64_t below = power_of_two(top), safe_below = window->limits.safe_below;
  const uint64_t high = below ? (below < safe_below ? below : safe_below) - 1 : 0;
  window->low = from_bits(low);
  window->high = from_bits(high);
  set_key(window->low_key, low);
  set_key(window->high_key, high);
  set_key(window->quiet_key, greater(low, power_of_two(top - cancelled_bits(FPN_FP64))));
}

// Returns whether the tally had a binade that is new to the line.
static bool widen(fpn_window *window, const fpn_tally *tally) {
  const bool is_lower = tally->lowest_binade &&
                        (!window->lowest_binade || tally->lowest_binade < window->lowest_binade);
  const bool is_higher = tally->highest_binade > window->highest_binade;
  if (is_lower)
    window->lowest_binade = tally->lowest_binade;
  if (is_higher)
    window->highest_binade = tally->highest_binade;
  return is_lower || is_higher;
}

// The pass hurries through the code of all but hot functions, so this one holds all that runs often.
__attribute__((hot, flatten)) void fpn_examine(char *counters, fpn_site site, fpn_format format,
                                               const char *origin,
                                               const double rows[FPN_ROWS][FPN_MOST_LANES],
                                               uint32_t lanes) {
  static const unsigned char operand_counts[] = {
#define X(operation, name, operands) [operation] = (operands),
      FPN_OPERATIONS(X)
#undef X
  };
  fpn_tally *tally = (fpn_tally *)(counters + (uint32_t)site);
  fpn_window *window = (fpn_window *)counters - (site >> FPN_SITE_WINDOW_SHIFT);
  const uint8_t shape = (uint8_t)(site >> FPN_SITE_SHAPE_SHIFT);
  const bool is_new_format = window->format != format;
  if (is_new_format)
    adopt_format(window, format);
  event seen = {.format = format,
                .operation = shape & FPN_SHAPE_OPERATION,
                .fresh = shape >> FPN_SHAPE_FRESH_SHIFT,
                .origin = origin};
  for (unsigned lane = 0; lane < lanes; lane++) {
    for (unsigned i = 0; i < operand_counts[seen.operation]; i++)
      seen.operands[i] = rows[i][lane];
    seen.result = magnitude_of(rows[FPN_RESULT_ROW][lane]);
    seen.unrounded = magnitude_of(rows[FPN_UNROUNDED_ROW][lane]);
    examine(tally, &seen, &window->limits);
  }
  if (widen(window, tally) || is_new_format)
    set_bounds(window);
}
