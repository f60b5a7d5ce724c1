#include "study/options.h"

#include "cli.h"
#include "toolchain/toolchain.h"

static bool add_all_rules(criteria *wanted, rule_kind kind, char **texts, GError **error) {
  for (; texts && *texts; texts++)
    if (!add_rules(wanted, kind, *texts, error))
      return false;
  return true;
}

// A file outside the current folder is the same file for every run.
static bool writes_outside(char **outputs) {
  for (; outputs && *outputs; outputs++)
    if (matches("^/|(^|/)\\.\\./", *outputs))
      return true;
  return false;
}

bool read_study_options(char **argv, const char *summary, const GOptionEntry *own,
                        study_options *options, GError **error) {
  g_autofree char *digits = NULL, *jobs = NULL, *timeout = NULL, *samples = NULL;
  g_auto(GStrv) selected = NULL, ignored = NULL, keys = NULL, absolute = NULL, relative = NULL;
  const GOptionEntry shared[] = {
      TEXT_OPTION("digits", &digits, "D", "The correct digits that every number must have"),
      LIST_OPTION("select", &selected, "FIELD", "Count only these labels or columns"),
      LIST_OPTION("ignore", &ignored, "FIELD", "Leave out these labels or columns"),
      LIST_OPTION("abs", &absolute, "[FIELD=]T", "Accept an absolute error of T"),
      LIST_OPTION("rel", &relative, "[FIELD=]T", "Accept a relative error of T"),
      LIST_OPTION("key", &keys, "FIELD", "Match rows by this label or column"),
      LIST_OPTION("output", &options->outputs, "FILE", "Compare this file; - is standard output"),
      TEXT_OPTION("check", &options->check, "CMD", "Let `CMD REFERENCE OUTPUT` judge each run"),
      TEXT_OPTION("build", &options->program.build_command, "CMD",
                  "Build with CMD, which gets CC, CXX and FC"),
      {"jobs", 'j', 0, G_OPTION_ARG_FILENAME, (void *)&jobs, "Keep N runs going", "N"},
      TEXT_OPTION("timeout", &timeout, "S", "Stop a run after S seconds"),
      TEXT_OPTION("samples", &samples, "N", "Runs of each :sr format; default 5"),
      TEXT_OPTION("json", &options->reports.json, "FILE", "Write the results as JSON"),
      TEXT_OPTION("html", &options->reports.html, "FILE", "Write the results as one page"),
      FLAG_OPTION("in-place", &options->in_place, "Run in this folder, not in mirrors of it"),
      TEXT_OPTION("work-dir", &options->work_folder, "DIR", "Put builds and runs under DIR"),
      FLAG_OPTION("keep", &options->keep, "Keep the builds and each run's files"),
      {0}};
  criteria *wanted = &options->criteria;
  options->samples = 5;
  if (!read_command_line(argv, summary, (const GOptionEntry *[]){own, shared, NULL},
                         &options->program, error))
    return false;
  options->in_place |= writes_outside(options->outputs);
  if (options->check && !*g_strstrip(options->check))
    return fail(error, "--check needs a command");
  return parse_amount("--digits", digits, 0.1, 17, &wanted->digits, error) &&
         parse_count("-j", jobs, 1, 1024, &options->jobs, error) &&
         parse_amount("--timeout", timeout, 0.001, G_MAXDOUBLE, &options->timeout, error) &&
         parse_count("--samples", samples, 1, 1000, &options->samples, error) &&
         add_all_rules(wanted, SELECT_RULE, selected, error) &&
         add_all_rules(wanted, IGNORE_RULE, ignored, error) &&
         add_all_rules(wanted, KEY_RULE, keys, error) &&
         add_all_rules(wanted, ABSOLUTE_RULE, absolute, error) &&
         add_all_rules(wanted, RELATIVE_RULE, relative, error) &&
         check_destinations(&options->reports, error);
}

void clear_study_options(study_options *options) {
  clear_program(&options->program);
  clear_criteria(&options->criteria);
  g_strfreev(options->outputs);
  g_free(options->check);
  g_free(options->work_folder);
  g_free(options->reports.json);
  g_free(options->reports.html);
}

bool has_tolerance(const criteria *wanted) {
  return has_rule(wanted, ABSOLUTE_RULE) || has_rule(wanted, RELATIVE_RULE);
}

bool has_goal(const study_options *options) {
  return options->criteria.digits > 0 || options->check || has_tolerance(&options->criteria);
}

char *describe_goal(const study_options *options) {
  g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
  const double digits = options->criteria.digits;
  if (digits > 0)
    add_printf(parts, "%g digit%s", digits, digits == 1 ? "" : "s");
  if (has_tolerance(&options->criteria))
    add_printf(parts, "the tolerances");
  if (options->check)
    add_printf(parts, "the check");
  g_ptr_array_add(parts, NULL);
  return g_strjoinv(" and ", (char **)parts->pdata);
}
