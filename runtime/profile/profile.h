// What -fpnarrow-profile records, for the pass, the runtime and the fpnarrow command.
//
// Each thread counts in memory of its own, which is mapped from a file in the report's folder. So
// nothing is left to write when the program ends, however it ends.
#ifndef FPN_PROFILE_H
#define FPN_PROFILE_H

#include "format/format.h"
#include "format/operations.h"

// A file holds chunks, up to one whose `size` is 0. A chunk is one thread's record of one compiled
// file: this header, the description of its sites, the windows of their lines, and their counters.
// Users keep these files, so a new layout needs a new version, and a migration in the command.
#define FPN_PROFILE_PREFIX "profile-"
enum { FPN_PROFILE_VERSION = 0x66706e03, FPN_CHUNK_ALIGNMENT = 64 };
typedef struct {
  uint32_t version, size, counters_offset, site_count;
} fpn_chunk;

// A site's kind is an fpn_operation or one of these.
enum { FPN_COMPARISON = FPN_OPERATION_COUNT, FPN_BRANCH, FPN_LOOP, FPN_SITE_KINDS };

// A site's description is three texts, each with its zero: this one, the file and the function. An
// empty text repeats the previous site's. The numbers are the kind, line, column and traits.
#define FPN_SITE_FORMAT "%u %u %u %u"
enum { FPN_IN_HELPER = 1, FPN_IN_DYNAMIC_CODE = 2 };

#define FPN_FAULTS(X)                         \
  X(FPN_OVERFLOW, "overflow")                 \
  X(FPN_DIVISION_BY_ZERO, "division by zero") \
  X(FPN_NEW_NAN, "NaN")

typedef enum {
#define X(fault, name) fault,
  FPN_FAULTS(X)
#undef X
      FPN_FAULT_KINDS
} fpn_fault;

// Makes every binade positive, so that 0 can mean none.
enum { FPN_BINADE_BIAS = 1100 };

// An operation's counters. All start as zero.
typedef struct {
  uint64_t count, absorbed, cancelled;
  uint64_t flushes, faults[FPN_FAULT_KINDS];
  // The first fault. The time is in nanoseconds, and 0 without one.
  uint64_t fault_time;
  double fault_operands[FPN_MOST_OPERANDS];
  uint32_t fault;
  fpn_format fault_format;
  char fault_origin[48]; // as fpn_examine got it
  uint16_t lowest_binade, highest_binade;
} fpn_tally;

// The others'. A loop is reached, and then taken each time it goes round again.
typedef struct {
  uint64_t reached, taken;
} fpn_branch_tally;

static inline size_t fpn_counters_size(unsigned kind) {
  return kind < FPN_OPERATION_COUNT ? sizeof(fpn_tally) : sizeof(fpn_branch_tally);
}

// A format's magnitudes, as bits.
typedef struct {
  uint64_t largest, overflowing, flushing;
  uint64_t safe_from, safe_below;
} fpn_limits;

// A key is the top word of a value with the sign set, so that it orders magnitudes as an integer.
// Only its upper half counts. Each is kept in every lane of a vector.
enum { FPN_KEY_LANES = 4 };

// What one source line has seen so far, which the report does not read. It starts as zero.
typedef struct {
  int32_t low_key[FPN_KEY_LANES], high_key[FPN_KEY_LANES];
  // In fp64, a sum neither absorbs nor cancels if it and its operands lie from here to `high`.
  int32_t quiet_key[FPN_KEY_LANES];
  fpn_format format;
  uint16_t lowest_binade, highest_binade;
  // While the format stays this one, values from `low` to `high` need no closer look.
  double low, high;
  double absorbing_ratio, cancelling_ratio;
  fpn_limits limits;
} fpn_window;

// One for each compiled file.
typedef struct {
  const char *description;
  struct fpn_lease *leases;
  uint32_t description_size, windows_size, counters_size, site_count;
} fpn_profiled_file;

// The calling thread's counters for that file.
void *fpn_lease_counters(fpn_profiled_file *file);

// A probe's shape is its operation, with a bit for each operand that its line did not compute.
enum { FPN_SHAPE_OPERATION = 7, FPN_SHAPE_FRESH_SHIFT = 3, FPN_MOST_LANES = 8 };

// All that the runtime needs to know of an operation, in one argument. From the bottom: how far its
// tally lies after the start of the counters, its shape, and how many windows before them its own is.
typedef uint64_t fpn_site;
enum { FPN_SITE_SHAPE_SHIFT = 32, FPN_SITE_WINDOW_SHIFT = 40 };

// What fpn_examine gets: rows of FPN_MOST_LANES values. The operands come first.
enum { FPN_RESULT_ROW = FPN_MOST_OPERANDS, FPN_UNROUNDED_ROW, FPN_ROWS };

// The closer look. `origin` is NULL, or for code from a system header the program's own line that it
// was inlined into.
void fpn_examine(char *counters, fpn_site site, fpn_format format, const char *origin,
                 const double rows[FPN_ROWS][FPN_MOST_LANES], uint32_t lanes);

// Templates, as reduce.h describes them. They run for every operation.
// Whether the closer look could find anything. An operation with fewer operands repeats one.
bool fpn_probe_has_news(double a, double b, double c, double result, double unrounded, double low,
                        double high);
bool fpn_probe_absorbs(double a, double b, double sum, double ratio);
bool fpn_probe_cancels(double a, double b, double unrounded, double ratio);

#endif
