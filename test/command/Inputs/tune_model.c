// Runs tune's search on a model of a program, and prints the report as text and as JSON and HTML.
// usage: tune_model FUNCTIONS FRAGILE STURDY_NEED SEED [ERROR_BUDGET]
// Fragile functions need fp64, and the others STURDY_NEED. With a budget, a run also fails if more
// than that many functions are below fp64, as when errors add up.
#include "tune/tune.h"

enum { MAX_FUNCTIONS = 1000 };

typedef struct {
  int count, budget, runs;
  fpn_format *needs;
  char *last_spec;
} model;

static fpn_format format_named(const char *text) {
  fpn_spec spec;
  const char *reason = fpn_parse_spec(text, &spec);
  g_assert(!reason);
  return spec.format;
}

static bool assignment_holds(const model *subject, const char *text) {
  fpn_format formats[MAX_FUNCTIONS] = {0};
  fpn_spec spec;
  const char *reason = fpn_parse_spec(text, &spec);
  g_assert(!reason);
  for (int i = 0; i < subject->count; i++)
    formats[i] = spec.format;
  for (fpn_rule rule; fpn_next_rule(&spec.rules, &rule);)
    formats[g_ascii_strtoll(rule.pattern.start + 1, NULL, 10)] = rule.format;
  int narrowed = 0;
  for (int i = 0; i < subject->count; i++) {
    if (fpn_mantissa(formats[i]) < fpn_mantissa(subject->needs[i]) ||
        fpn_exponent(formats[i]) < fpn_exponent(subject->needs[i]))
      return false;
    narrowed += formats[i] != FPN_FP64;
  }
  return narrowed <= subject->budget;
}

static bool run_model(char *const *specs, size_t count, bool *holds, void *context,
                      GError **error) {
  (void)error;
  model *subject = context;
  for (size_t i = 0; i < count; i++, subject->runs++) {
    holds[i] = assignment_holds(subject, specs[i]);
    g_free(subject->last_spec);
    subject->last_spec = g_strdup(specs[i]);
  }
  return true;
}

static int number_in(const char *text) {
  return (int)g_ascii_strtoll(text, NULL, 10);
}

static bool write_report(const tuning *task, const model *subject, bool confirmed) {
  g_autoptr(trial) last = trial_new(subject->last_spec);
  last->holds = confirmed;
  g_autoptr(document) report = document_new("fpnarrow tune", "a model");
  json_auto_t *data = json_report("tune", report);
  describe_tuning(task, last, "the model", "", report, data);
  json_object_set_new(data, "total_runs", json_integer(subject->runs));
  return publish(report, data, &(destinations){"tune.json", "tune.html"}, NULL);
}

int main(int argc, char **argv) {
  const int count = number_in(argv[1]);
  g_assert(count <= MAX_FUNCTIONS);
  g_autofree fpn_format *needs = g_new(fpn_format, count);
  g_autofree tuned_function *functions = g_new0(tuned_function, count);
  g_autoptr(GRand) random = g_rand_new_with_seed((guint32)number_in(argv[4]));
  g_autoptr(GStringChunk) names = g_string_chunk_new(4096);
  for (int i = 0, fragile_left = number_in(argv[2]); i < count; i++) {
    const bool fragile = g_rand_int_range(random, 0, count - i) < fragile_left;
    fragile_left -= fragile;
    needs[i] = fragile ? FPN_FP64 : format_named(argv[3]);
    g_autofree char *pattern = g_strdup_printf("f%d", i);
    g_autofree char *name = g_strdup_printf("%s<%d>", fragile ? "fragile" : "sturdy", i);
    functions[i] = (tuned_function){.name = g_string_chunk_insert(names, name),
                                    .pattern = g_string_chunk_insert(names, pattern),
                                    .operations = (uint64_t)g_rand_int_range(random, 1, 1000000)};
  }
  model subject = {.count = count, .budget = argc > 5 ? number_in(argv[5]) : count, .needs = needs};
  const fpn_format ladder[] = {format_named("fp32"), format_named("tf32"), format_named("bf16"),
                               format_named("fp16")};
  const tuning task = {
      functions, (size_t)count, ladder, G_N_ELEMENTS(ladder), usual_run_budget((size_t)count),
      run_model, &subject};
  bool confirmed = false;
  const bool done =
      tune_functions(&task, &confirmed, NULL) && write_report(&task, &subject, confirmed);
  g_free(subject.last_spec);
  return !(done && confirmed);
}
