// Runs both builds of the generated programs on the same data, in each format of the arguments.
#include "compare.h"
#include "cases.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

__attribute__((weak)) int fpnarrow_set_format(const char *spec);

enum { ROUNDS = 12, LONGEST_TRACE = 1 << 16 };

typedef struct {
  int count;
  double values[LONGEST_TRACE];
} trace;

static trace with_plugin, with_class, *recording;
static bool is_dynamic;
static long values, ordinary, differences;
const format *class_format;

void record_double(double value) {
  if (recording->count < LONGEST_TRACE)
    recording->values[recording->count++] = value;
}

void resize_class(int exponent, int mantissa) {
  if (!is_dynamic || (exponent == class_format->exponent && mantissa == class_format->mantissa))
    return;
  const char *modifiers = strchr(class_format->name, ':');
  char name[32];
  (void)snprintf(name, sizeof name, "e%dm%d%s", exponent, mantissa, modifiers ? modifiers : "");
  class_format = format_named(name);
}

static bool run(bool (*build)(int, const double *, double *, int), trace *into, int program,
                const double *data, int round) {
  double y[SIZE];
  memcpy(y, data + SIZE, sizeof y);
  recording = into;
  into->count = 0;
  const bool exists = build(program, data, y, round);
  for (int i = 0; i < SIZE; i++)
    record_double(y[i]);
  return exists;
}

static void compare_traces(const format *f, int program, int round) {
  for (int i = 0; i < with_class.count; i++) {
    const double found = with_plugin.values[i], expected = with_class.values[i];
    values++;
    ordinary += isnormal(expected);
    if (with_plugin.count == with_class.count && same_result(found, expected))
      continue;
    if (differences++ < 10)
      printf("%s, program %d, round %d: value %d of %d is %a, not %a of %d\n", f->name, program,
             round, i, with_plugin.count, found, expected, with_class.count);
    return;
  }
}

// Most rounds have few values from the edges or none, since a NaN soon swallows all else.
static bool compare_program(const format *f, int program) {
  for (int round = 0; round < ROUNDS; round++) {
    double data[2 * SIZE];
    for (int i = 0; i < 2 * SIZE; i++)
      data[i] = (int)(random_bits() % 32) < round % 4 * round % 7
                    ? edge_value(f)
                    : ldexp((double)(int64_t)random_bits(), -61);
    class_format = f;
    is_dynamic = fpnarrow_set_format && fpnarrow_set_format(f->name) == 0;
    if (!run(run_with_plugin, &with_plugin, program, data, round))
      return false;
    run(run_with_class, &with_class, program, data, round);
    compare_traces(f, program, round);
  }
  return true;
}

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++)
    for (int program = 0; compare_program(format_named(argv[i]), program);)
      program++;
  printf("%ld values, %ld%% of them normal, %ld differences\n", values,
         values ? 100 * ordinary / values : 0, differences);
  return differences || 2 * ordinary <= values;
}
