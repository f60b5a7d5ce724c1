// What the fp64 run printed, learnt once: its kinds of row, their keys, and which numbers count.
#ifndef FPN_REFERENCE_H
#define FPN_REFERENCE_H

#include "compare/criteria.h"
#include "compare/reader.h"

// One place for a number in rows of one wording.
typedef struct {
  char *name;
  treatment treatment;
  bool is_real;  // %g prints some reals as integers, so one with a point speaks for the column
  bool is_timer; // by its name, and printed so coarsely that two runs may agree by chance
  bool varies;   // between two fp64 runs
  uint8_t digits;
  double largest;
  size_t finite;
} field_summary;

// How the first number moves from row to row.
typedef struct {
  double first, last, stride, least, sum_of_squares;
  bool irregular, ever_falls;
} sequence;

typedef struct shape {
  uint64_t wording; // first, as the table's key
  size_t index, rows;
  char *label;
  bool is_mixed;    // stands for all the wordings that found no room in the table
  bool is_optional; // a second fp64 run lacks some of its rows
  bool is_absent;   // or all of them
  bool first_is_key;
  bool names_key;
  treatment treatment;
  sequence sequence;
  size_t count;
  field_summary fields[];
} shape;

typedef struct {
  char *title, *path;
  output_kind kind;
  const criteria *criteria;
  GRegex *timer_words;
  GHashTable *by_wording;
  GPtrArray *shapes;
  size_t fields;
  bool is_binary, is_full;
  char *json_fault;
  // Learnt from a second fp64 run:
  bool is_settled;
  size_t usual_extra_rows;
  double noise;
} reference;

// Reads the file through. Marks the rules that match anything in `used`.
reference *reference_new(const char *title, const char *path, output_kind kind,
                         const criteria *wanted, bool *used, GError **error);
void reference_free(reference *known);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reference, reference_free)

// Gives a row of any run its shape, id and treatment. False if the reference has no such row.
bool identify_row(const reference *known, row *subject);

typedef struct {
  size_t numbers;                       // finite ones that count
  int digits;                           // the most that any of their reals was printed with
  GPtrArray *fields, *varying, *timers; // the first of their names, which the lists own
} census;

void take_census(const reference *known, census *total);

#endif
