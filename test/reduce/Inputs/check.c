// Compares every subject linked in with what it should give. A dynamic one takes each format.
//
// usage: check vectors FILE        NVIDIA's results
//        check custom CASES [SEED] the model, with so many cases for each static format and shape
//        check ieee CASES [SEED]   the same for the :ieee formats
//        check pairs               every pair of operands, for :ieee formats of at most 8 bits
#include "cases.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Only a dynamic subject brings it.
__attribute__((weak)) int fpnarrow_set_format(const char *spec);

enum { MOST_SUBJECTS = 20000, BATCH = 4 * MOST_LANES, PADDED = BATCH + MOST_LANES };

static struct {
  const subject *code;
  const format *fixed; // NULL if it is dynamic
} subjects[MOST_SUBJECTS];
static int subject_count;

// The subjects that can compute in the current format.
static const format *current;
static const subject *chosen[MOST_SUBJECTS];
static int chosen_count;
static bool some_are_static;

static long results, wrong, formats;

typedef struct {
  shape which;
  int count;
  double a[PADDED], b[PADDED], c[PADDED], expected[PADDED];
} batch;

void add_subjects(const subject *first, int count) {
  for (const subject *s = first; s < first + count; s++, subject_count++) {
    subjects[subject_count].code = s;
    subjects[subject_count].fixed = strcmp(s->format, "dynamic") ? format_named(s->format) : NULL;
  }
}

static bool choose(const format *f) {
  current = f;
  chosen_count = 0;
  some_are_static = false;
  for (int i = 0; i < subject_count; i++) {
    some_are_static |= subjects[i].fixed == f;
    if (subjects[i].fixed == f || (!subjects[i].fixed && fpnarrow_set_format(f->name) == 0))
      chosen[chosen_count++] = subjects[i].code;
  }
  formats += chosen_count > 0;
  return chosen_count;
}

static void run_lanes(const subject *s, const batch *cases, int first) {
  static const char *const expressions[] = {
#define X(name, expression) #expression,
      SHAPES(X)
#undef X
  };
  double out[MOST_LANES];
  s->run(cases->which, out, cases->a + first, cases->b + first, cases->c + first, s->lanes);
  results += s->lanes;
  for (int lane = 0, i = first; lane < s->lanes; lane++, i++)
    if (!same_result(out[lane], cases->expected[i]) && wrong++ < 20)
      printf("%s (%s, %s, lane %d of %d): %s with a=%a b=%a c=%a is %a, not %a\n", current->name,
             s->format, s->label, lane, s->lanes, expressions[cases->which], cases->a[i],
             cases->b[i], cases->c[i], out[lane], cases->expected[i]);
}

static void put(batch *cases, int i, operands x, double expected) {
  cases->a[i] = x.a;
  cases->b[i] = x.b;
  cases->c[i] = x.c;
  cases->expected[i] = expected;
}

// Side by side, one case out of range sends its neighbours to the cold path too. So each also runs
// alone among ones, which every format's hot path takes.
static void run_batch(batch *cases, bool also_alone) {
  static batch lone;
  const operands ones = {1, 1, 1};
  const double from_ones = model_shape(current, cases->which, 1, 1, 1);
  lone.which = cases->which;
  for (int i = 0; i < MOST_LANES; i++)
    put(&lone, i, ones, from_ones);
  for (int i = cases->count; i < cases->count + MOST_LANES; i++)
    put(cases, i, ones, from_ones);
  for (int n = 0; n < chosen_count; n++) {
    const subject *s = chosen[n];
    if ((int)cases->which >= s->shapes)
      continue;
    for (int first = 0; first < cases->count; first += s->lanes)
      run_lanes(s, cases, first);
    for (int i = 0; also_alone && s->lanes > 1 && i < cases->count; i++) {
      const int lane = (int)((results / s->lanes) % s->lanes);
      put(&lone, lane, (operands){cases->a[i], cases->b[i], cases->c[i]}, cases->expected[i]);
      run_lanes(s, &lone, 0);
      put(&lone, lane, ones, from_ones);
    }
  }
  cases->count = 0;
}

static void add_case(batch *cases, operands x, bool also_alone) {
  put(cases, cases->count++, x, model_shape(current, cases->which, x.a, x.b, x.c));
  if (cases->count == BATCH)
    run_batch(cases, also_alone);
}

static double from_hex(const char *text) {
  const union {
    uint64_t bits;
    double value;
  } number = {strtoull(text, NULL, 16)};
  return strcmp(text, "nan") ? number.value : NAN;
}

static void check_vectors(const char *path) {
  static const char *const operations[] = {"add", "sub", "mul", "div", "sqrt", "fma"};
  static batch cases;
  FILE *file = fopen(path, "r");
  long lines = 0;
  for (char line[200]; file && fgets(line, sizeof line, file);) {
    char exponent[3], mantissa[3], name[8], operation[5], x[4][17];
    if (*line == '#' || sscanf(line, "%2s %2s %4s %16s %16s %16s %16s", exponent, mantissa,
                               operation, x[0], x[1], x[2], x[3]) != 7)
      continue;
    (void)snprintf(name, sizeof name, "e%sm%s", exponent, mantissa);
    if (format_named(name) != current)
      choose(format_named(name));
    for (cases.which = ADD; cases.which < FMA && strcmp(operation, operations[cases.which]) != 0;)
      cases.which++;
    const operands given = {from_hex(x[0]), from_hex(x[1]), from_hex(x[2])};
    if (!same_result(model_shape(current, cases.which, given.a, given.b, given.c),
                     from_hex(x[3])) &&
        wrong++ < 20)
      printf("the model disagrees with %s", line);
    put(&cases, cases.count++, given, from_hex(x[3]));
    run_batch(&cases, true);
    lines += chosen_count > 0;
  }
  if (file)
    (void)fclose(file);
  printf("%ld lines, ", lines);
}

static void check_edges(long count) {
  static batch cases;
  // A dynamic subject runs the same code for hundreds of formats, so each needs fewer cases.
  if (!some_are_static)
    count /= 10;
  for (cases.which = ADD; cases.which < SHAPE_COUNT; cases.which++) {
    for (long i = 0; i < count; i++)
      add_case(&cases, edge_case(current, cases.which), true);
    run_batch(&cases, true);
  }
}

static int list_values(const format *f, double *values) {
  int count = 0;
  values[count++] = NAN;
  for (int sign = -1; sign <= 1; sign += 2) {
    values[count++] = sign * (double)INFINITY;
    for (double x = 0; x <= f->largest;) {
      values[count++] = sign * x;
      x += ldexp(1, (x < ldexp(1, f->lowest) ? f->lowest : ilogb(x)) - f->mantissa);
    }
  }
  return count;
}

static void check_pairs(void) {
  static batch cases;
  double values[260];
  const int count = list_values(current, values);
  for (cases.which = ADD; cases.which <= SQRT; cases.which++) {
    for (int i = 0; i < (cases.which == SQRT ? count : count * count); i++)
      add_case(&cases, (operands){values[i % count], values[i / count], 0}, false);
    run_batch(&cases, false);
  }
}

int main(int argc, char **argv) {
  const char *mode = argc > 1 ? argv[1] : "";
  const bool pairs = strcmp(mode, "pairs") == 0, custom = strcmp(mode, "custom") == 0;
  if (argc < (pairs ? 2 : 3))
    return 2;
  seed_cases(argc > 3 ? strtoull(argv[3], NULL, 10) : 1);
  if (strcmp(mode, "vectors") == 0)
    check_vectors(argv[2]);
  else
    for (const format *f = all_formats(); f < all_formats() + ALL_FORMATS; f++) {
      if (custom != (f->mode == CUSTOM) || (pairs && 1 + f->exponent + f->mantissa > 8) ||
          !choose(f))
        continue;
      if (pairs)
        check_pairs();
      else
        check_edges(strtol(argv[2], NULL, 10));
    }
  printf("%ld formats, %d subjects, %ld results, %ld wrong\n", formats, subject_count, results,
         wrong);
  return wrong || !results;
}
