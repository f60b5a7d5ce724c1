// Measures one run's output against the reference.
#ifndef FPN_COMPARE_H
#define FPN_COMPARE_H

#include "compare/number.h"
#include "compare/reference.h"

// A number or row worth naming. `output` is NULL if there is none.
typedef struct {
  const char *output;
  size_t line;
  char name[200], field[200];
  spelling expected, actual;
  double error;
  bool against_zero;
} finding;

// Starts as zeros, and gathers all the outputs of a run.
typedef struct {
  size_t numbers, differing;
  finding worst;     // the real with the largest relative error, of those that no tolerance excuses
  finding tolerated; // and of those that one does
  size_t beyond_tolerance, changed_integers, missing_rows, extra_rows;
  finding first_beyond, first_integer, first_missing;
  bool too_few_digits;
  bool incomplete; // more is missing than some steps on the way to a result
} comparison;

// Safe to call from several threads. Rows that are far out of order are sorted in `spill_folder`.
bool compare_output(const reference *known, const char *path, const char *spill_folder,
                    comparison *result, GError **error);

// Takes a second fp64 run, and from then on leaves out what differs in it.
bool learn_variation(reference *known, const char *path, const char *spill_folder, GError **error);

// The number that decides the digits, or NULL if no real was compared.
const finding *deciding_number(const comparison *result);

// No error counts as this many digits, which is all that a double has.
#define ALL_DIGITS 17.0
// From 0 to ALL_DIGITS, or NaN if no real was compared.
double correct_digits(const comparison *result);

bool meets_criteria(const comparison *result);

#endif
