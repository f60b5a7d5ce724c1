// Tests the stochastic rounding of every subject linked in. Arguments: formats, without ":sr".
#include "model.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

__attribute__((weak)) int fpnarrow_set_format(const char *spec);

// Five standard deviations of this many are less than 1% of a probability of a quarter or more.
enum { SAMPLES = 1 << 20, DEVIATIONS = 5 };

static const subject *subjects[64];
static int subject_count, trials, failures;

typedef struct {
  const char *name;
  shape operation;
  double a, b, c;
  long double exact;
} trial;

void add_subjects(const subject *first, int count) {
  while (count--)
    subjects[subject_count++] = first++;
}

static const format *in_mode(const char *base, const char *mode) {
  char name[32];
  (void)snprintf(name, sizeof name, "%s:%s", base, mode);
  return format_named(name);
}

static void fail(const subject *s, const trial *t, const char *what, double found, double wanted) {
  printf("%s %s, %s: %s is %.9g, not %.9g\n", s->format, s->label, t->name, what, found, wanted);
  failures++;
}

// Neighbouring lanes, and the same lane of neighbouring vectors and calls, must not go together.
static void check_independence(const subject *s, const trial *t, const bool *up, double p) {
  static const int lags[] = {1, 2, 3, 4, 8, 32};
  for (size_t n = 0; n < sizeof lags / sizeof *lags; n++) {
    double sum = 0;
    for (int i = lags[n]; i < SAMPLES; i++)
      sum += (up[i] - p) * (up[i - lags[n]] - p);
    const double correlation = sum / (SAMPLES * p * (1 - p));
    if (fabs(correlation) > DEVIATIONS / sqrt(SAMPLES))
      fail(s, t, "a correlation", correlation, 0);
  }
}

static void run_trial(const subject *s, const char *base, const trial *t) {
  static bool up[SAMPLES];
  const double low = model_operate(in_mode(base, "rd"), t->operation, t->a, t->b, t->c);
  const double high = model_operate(in_mode(base, "ru"), t->operation, t->a, t->b, t->c);
  const double p = (double)((t->exact - low) / ((long double)high - low));
  double a[MOST_LANES], b[MOST_LANES], c[MOST_LANES], out[MOST_LANES];
  for (int i = 0; i < s->lanes; i++)
    a[i] = t->a, b[i] = t->b, c[i] = t->c;
  long ups = 0;
  trials++;
  for (int first = 0; first < SAMPLES; first += s->lanes) {
    s->run(t->operation, out, a, b, c, s->lanes);
    for (int i = 0; i < s->lanes; i++) {
      ups += up[first + i] = out[i] == high;
      if (out[i] != low && out[i] != high) {
        fail(s, t, "a result", out[i], low);
        return;
      }
    }
  }
  if (low == high)
    return;
  if (fabs((double)ups / SAMPLES - p) > DEVIATIONS * sqrt(p * (1 - p) / SAMPLES))
    fail(s, t, "the share rounded up", (double)ups / SAMPLES, p);
  check_independence(s, t, up, p);
}

static void run_trials(const subject *s, const char *base) {
  const format *f = in_mode(base, "ieee");
  const double unit = ldexp(1, -f->mantissa), least = ldexp(unit, f->lowest), x = 1 + unit;
  const trial list[] = {
      {"a quarter of a unit", ADD, 1, unit / 4, 0, 1.0L + unit / 4},
      {"a rare step", SUB, -1, unit / 64, 0, -1.0L - unit / 64},
      {"below a binade", SUB, 1, unit / 8, 0, 1.0L - unit / 8},
      {"a product", MUL, x, 1.25, 0, x * 1.25L},
      {"a quotient", DIV, 1, 3, 0, 1.0L / 3},
      {"a root", SQRT, 2, 0, 0, sqrtl(2)},
      {"fma", FMA, x, 1.5, unit / 4, x * 1.5L + unit / 4},
      {"below the least subnormal", MUL, least, 0.25, 0, least * 0.25L},
      {"an operand", MUL, 1 + unit / 4, 1, 0, 1 + unit / 4},
      {"an exact result", ADD, x, -1, 0, unit},
  };
  for (size_t i = 0; i < sizeof list / sizeof *list; i++)
    run_trial(s, base, &list[i]);
}

int main(int argc, char **argv) {
  for (int n = 1; n < argc; n++) {
    char name[32];
    (void)snprintf(name, sizeof name, "%s:sr", argv[n]);
    for (int i = 0; i < subject_count; i++)
      if (strcmp(subjects[i]->format, name) == 0 ||
          (strcmp(subjects[i]->format, "dynamic") == 0 && fpnarrow_set_format(name) == 0))
        run_trials(subjects[i], argv[n]);
  }
  printf("%d trials, %d failures\n", trials, failures);
  return failures != 0;
}
