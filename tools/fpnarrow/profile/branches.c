// Where the run took another way than the fp64 run.
#include "profile/report.h"

#include <inttypes.h>

static const char *kind_name(unsigned kind) {
  if (kind == FPN_LOOP)
    return "loop";
  return kind == FPN_BRANCH ? "branch" : "comparison";
}

static double rounds_per_entry(fpn_branch_tally counts) {
  return (double)counts.taken / (double)MAX(counts.reached, 1);
}

static json_t *counts_as_json(fpn_branch_tally counts) {
  return json_pack("{s:I, s:I}", "reached", (json_int_t)counts.reached, "taken",
                   (json_int_t)counts.taken);
}

static json_t *branch_as_json(const findings *found, const branch *site) {
  json_t *object = place_as_json(&site->where);
  json_object_update_new(object, json_pack("{s:I, s:s}", "column", (json_int_t)site->where.column,
                                           "kind", kind_name(site->kind)));
  json_object_update_new(object, counts_as_json(counts_in(found->run.data, site)));
  if (found->reference.data)
    json_object_set_new(object, "fp64", counts_as_json(counts_in(found->reference.data, site)));
  return object;
}

static fpn_branch_tally reference_counts(const findings *found, const branch *site) {
  return found->reference.data && !was_stopped(&found->reference)
             ? counts_in(found->reference.data, site)
             : (fpn_branch_tally){0};
}

// The busiest loops are those inside the one that spins, but each of their entries is as short as
// ever. So the suspect is the loop whose entries have grown the most.
static const branch *find_spinning_loop(const findings *found) {
  const GPtrArray *branches = found->run.data->branches;
  const branch *suspect = NULL;
  double most = 2;
  for (guint i = 0; i < branches->len; i++) {
    const branch *site = branches->pdata[i];
    const double growth =
        rounds_per_entry(site->counts) / (1 + rounds_per_entry(reference_counts(found, site)));
    if (site->kind == FPN_LOOP && growth > most) {
      most = growth;
      suspect = site;
    }
  }
  return suspect;
}

void describe_spinning_loop(const findings *found, document *report, json_t *data) {
  const branch *loop = was_stopped(&found->run) ? find_spinning_loop(found) : NULL;
  json_object_set_new(data, "spinning_loop", loop ? branch_as_json(found, loop) : json_null());
  if (!loop) {
    if (was_stopped(&found->run))
      add_text(report, VERDICT,
               "No loop ran much longer than in fp64, so the run may only need a longer "
               "--timeout.");
    return;
  }
  g_autofree char *location = place_text(&loop->where);
  if (!found->reference.data || was_stopped(&found->reference))
    add_text(report, VERDICT, "The longest loop is at %s, in %s: it went round %" PRIu64 " times.",
             location, loop->where.function, loop->counts.taken);
  else
    add_text(report, VERDICT,
             "The loop at %s, in %s, spins: it went round %" PRIu64 " times, against %" PRIu64
             " in fp64.",
             location, loop->where.function, loop->counts.taken,
             reference_counts(found, loop).taken);
}

// A site that was reached as often as in fp64, and went another way, is a cause. The others may
// only follow from it.
static int causes_first(const void *left, const void *right, void *context) {
  const findings *found = context;
  int ranks[2];
  for (int i = 0; i < 2; i++) {
    const branch *site = *(branch *const *)(i ? right : left);
    const bool follows =
        counts_in(found->run.data, site).reached != counts_in(found->reference.data, site).reached;
    ranks[i] = 2 * follows + (site->kind != FPN_COMPARISON);
  }
  return ranks[0] - ranks[1];
}

static GPtrArray *list_differences(const findings *found) {
  const profile *run = found->run.data, *reference = found->reference.data;
  GPtrArray *differing = g_ptr_array_new();
  for (guint i = 0; reference && i < run->branches->len; i++) {
    branch *site = run->branches->pdata[i];
    const fpn_branch_tally other = counts_in(reference, site);
    if (other.reached != site->counts.reached || other.taken != site->counts.taken)
      g_ptr_array_add(differing, site);
  }
  for (guint i = 0; reference && i < reference->branches->len; i++)
    if (!g_hash_table_contains(run->branch_index, reference->branches->pdata[i]))
      g_ptr_array_add(differing, reference->branches->pdata[i]);
  g_ptr_array_sort_with_data(differing, causes_first, (void *)found);
  return differing;
}

static void add_counts(block *table, const branch *site, fpn_branch_tally counts) {
  add_cell(table, PLAIN,
           site->kind == FPN_LOOP ? "%" PRIu64 " rounds in %" PRIu64
                                  : "%" PRIu64 " true of %" PRIu64,
           counts.taken, counts.reached);
}

void describe_branches(const findings *found, document *report, json_t *data) {
  enum { SHOWN = 15 };
  g_autoptr(GPtrArray) differing = list_differences(found);
  json_t *list = json_array();
  for (guint i = 0; i < differing->len; i++)
    json_array_append_new(list, branch_as_json(found, differing->pdata[i]));
  json_object_set_new(data, "branches", list);
  if (!differing->len) {
    if (found->reference.data)
      add_text(report, PARAGRAPH, "Every branch and loop has the counts of the fp64 run.");
    return;
  }
  add_text(report, HEADING, "Branches whose counts differ from fp64");
  block *table = add_table(report, "llrrl", "Line", "Kind", "This run", "fp64", "Function");
  for (guint i = 0; i < MIN(differing->len, SHOWN); i++) {
    const branch *site = differing->pdata[i];
    g_autofree char *location = place_text(&site->where);
    add_cell(table, PLAIN, "%s", location);
    add_cell(table, PLAIN, "%s", kind_name(site->kind));
    add_counts(table, site, counts_in(found->run.data, site));
    add_counts(table, site, counts_in(found->reference.data, site));
    add_cell(table, PLAIN, "%s", site->where.function);
  }
  if (differing->len > SHOWN)
    add_text(report, ITEM, "and %u more, which --json lists", differing->len - SHOWN);
}
