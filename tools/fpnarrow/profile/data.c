#include "profile/data.h"

#include "cli.h"

#include <assert.h>
#include <stdio.h>

uint64_t operation_count(const totals *sum) {
  uint64_t count = 0;
  for (int i = 0; i < FPN_OPERATION_COUNT; i++)
    count += sum->operations[i];
  return count;
}

uint64_t fault_count(const totals *sum) {
  uint64_t count = 0;
  for (int i = 0; i < FPN_FAULT_KINDS; i++)
    count += sum->faults[i];
  return count;
}

static guint hash_line(const void *key) {
  const place *where = key;
  return g_direct_hash(where->file) + where->line * 2654435761U +
         (where->line ? 0 : g_direct_hash(where->function));
}

// Without line tables, each function stands for a line.
static gboolean same_line(const void *left, const void *right) {
  const place *a = left, *b = right;
  return a->file == b->file && a->line == b->line && (a->line || a->function == b->function);
}

static gboolean same_branch(const void *left, const void *right) {
  const branch *a = left, *b = right;
  return same_line(a, b) && a->where.column == b->where.column && a->kind == b->kind;
}

const account *find_line(const profile *data, const char *file, unsigned line) {
  return g_hash_table_lookup(data->line_index, &(place){.file = file, .line = line});
}

fpn_branch_tally counts_in(const profile *data, const branch *site) {
  const branch *found = g_hash_table_lookup(data->branch_index, site);
  return found ? found->counts : (fpn_branch_tally){0};
}

static void add_tally(totals *sum, unsigned operation, const fpn_tally *tally) {
  sum->operations[operation] += tally->count;
  sum->absorbed += tally->absorbed;
  sum->cancelled += tally->cancelled;
  sum->flushes += tally->flushes;
  for (int i = 0; i < FPN_FAULT_KINDS; i++)
    sum->faults[i] += tally->faults[i];
  if (tally->lowest_binade && tally->highest_binade) {
    sum->binades.lowest = MIN(sum->binades.lowest, tally->lowest_binade - FPN_BINADE_BIAS);
    sum->binades.highest = MAX(sum->binades.highest, tally->highest_binade - FPN_BINADE_BIAS);
  }
}

typedef struct {
  place where;
  unsigned kind, traits;
} site;

static account *new_account(GPtrArray *accounts, const site *first) {
  account *added = g_new(account, 1);
  *added = (account){.where = first->where, .sum = {.binades = EMPTY_RANGE}};
  g_ptr_array_add(accounts, added);
  return added;
}

static void add_operation(profile *data, const site *at, const fpn_tally *tally) {
  account *line = g_hash_table_lookup(data->line_index, &at->where);
  account *function = g_hash_table_lookup(data->function_index, at->where.function);
  if (!line)
    g_hash_table_add(data->line_index, line = new_account(data->lines, at));
  if (!function)
    g_hash_table_insert(data->function_index, (void *)at->where.function,
                        function = new_account(data->functions, at));
  function->traits |= at->traits;
  add_tally(&line->sum, at->kind, tally);
  add_tally(&function->sum, at->kind, tally);
  add_tally(&data->sum, at->kind, tally);
  if (tally->fault_time && tally->fault < FPN_FAULT_KINDS &&
      (!data->first.fault_time || tally->fault_time < data->first.fault_time)) {
    data->first = *tally;
    data->first_place = at->where;
    data->first_operation = at->kind;
  }
}

static void add_branch(profile *data, const site *at, const fpn_branch_tally *counts) {
  const branch key = {.where = at->where, .kind = at->kind};
  branch *found = g_hash_table_lookup(data->branch_index, &key);
  if (!found) {
    found = g_memdup2(&key, sizeof key);
    g_hash_table_add(data->branch_index, found);
    g_ptr_array_add(data->branches, found);
  }
  found->counts.reached += counts->reached;
  found->counts.taken += counts->taken;
}

// NULL if it does not end in time.
static const char *take_text(fpn_text *texts) {
  const char *text = texts->start, *zero = memchr(text, 0, (size_t)(texts->end - text));
  texts->start = zero ? zero + 1 : texts->end;
  return zero ? text : NULL;
}

static bool read_site(fpn_text *texts, const char *root, site *next) {
  const char *numbers = take_text(texts), *file = take_text(texts), *function = take_text(texts);
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the pass wrote them
  if (!function || sscanf(numbers, FPN_SITE_FORMAT, &next->kind, &next->where.line,
                          &next->where.column, &next->traits) != 4)
    return false;
  if (*file)
    next->where.file = g_intern_string(file + (g_str_has_prefix(file, root) ? strlen(root) : 0));
  if (*function)
    next->where.function = g_intern_string(function);
  return next->kind < FPN_SITE_KINDS && next->where.file && next->where.function;
}

// Version 2 differs in its tallies alone. Each held its window, between the same members.
enum { PROFILE_VERSION_2 = 0x66706e02 };
typedef struct {
  uint64_t count, absorbed, cancelled;
  char window[36];
  uint16_t lowest_binade, highest_binade;
  char flushes_and_faults[120];
} tally_of_version_2;
static_assert(offsetof(fpn_tally, flushes) + 120 == offsetof(fpn_tally, lowest_binade),
              "version 2's members must still fit");

static fpn_tally migrate_tally(const tally_of_version_2 *old) {
  fpn_tally tally = {.count = old->count,
                     .absorbed = old->absorbed,
                     .cancelled = old->cancelled,
                     .lowest_binade = old->lowest_binade,
                     .highest_binade = old->highest_binade};
  memcpy((char *)&tally + offsetof(fpn_tally, flushes), old->flushes_and_faults,
         sizeof old->flushes_and_faults);
  return tally;
}

static bool read_chunk(profile *data, const char *start, const fpn_chunk *chunk, const char *root) {
  fpn_text texts = {start + sizeof *chunk, start + chunk->counters_offset};
  size_t offset = chunk->counters_offset;
  site next = {0};
  for (uint32_t i = 0; i < chunk->site_count; i++) {
    if (!read_site(&texts, root, &next))
      return false;
    const bool migrates = chunk->version == PROFILE_VERSION_2 && next.kind < FPN_OPERATION_COUNT;
    const size_t size = migrates ? sizeof(tally_of_version_2) : fpn_counters_size(next.kind);
    if (chunk->size - offset < size)
      return false;
    union {
      fpn_tally operation;
      tally_of_version_2 old;
      fpn_branch_tally branch;
    } counters;
    memcpy(&counters, start + offset, size);
    offset += size;
    if (migrates)
      counters.operation = migrate_tally(&counters.old);
    if (next.kind >= FPN_OPERATION_COUNT && (counters.branch.reached || counters.branch.taken))
      add_branch(data, &next, &counters.branch);
    if (next.kind < FPN_OPERATION_COUNT &&
        (counters.operation.count || counters.operation.fault_time))
      add_operation(data, &next, &counters.operation);
  }
  return true;
}

static bool read_file(profile *data, const char *path, const char *root, GError **error) {
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, error);
  if (!file)
    return false;
  const char *next = g_mapped_file_get_contents(file);
  fpn_chunk chunk;
  for (size_t left = g_mapped_file_get_length(file); left >= sizeof chunk;
       left -= chunk.size, next += chunk.size) {
    memcpy(&chunk, next, sizeof chunk);
    if (!chunk.size)
      break;
    if (chunk.version != FPN_PROFILE_VERSION && chunk.version != PROFILE_VERSION_2)
      return fail(error, "'%s' is no profile of this version of fpnarrow", path);
    if (chunk.size > left || chunk.counters_offset > chunk.size ||
        chunk.counters_offset < sizeof chunk || !read_chunk(data, next, &chunk, root))
      return fail(error, "the profile '%s' is damaged", path);
  }
  data->files++;
  return true;
}

static int by_name(const void *left, const void *right) {
  return strcmp((*(const place *const *)left)->function, (*(const place *const *)right)->function);
}

static int by_place(const void *left, const void *right) {
  const place *a = *(const place *const *)left, *b = *(const place *const *)right;
  if (a->file != b->file)
    return strcmp(a->file, b->file);
  if (a->line != b->line)
    return a->line < b->line ? -1 : 1;
  if (a->column != b->column)
    return a->column < b->column ? -1 : 1;
  return by_name(left, right);
}

profile *read_profile(const char *folder, const char *root, GError **error) {
  g_autoptr(GDir) entries = g_dir_open(folder, 0, error);
  if (!entries)
    return NULL;
  g_autoptr(profile) data = g_new(profile, 1);
  *data = (profile){.lines = g_ptr_array_new_with_free_func(g_free),
                    .functions = g_ptr_array_new_with_free_func(g_free),
                    .branches = g_ptr_array_new_with_free_func(g_free),
                    .line_index = g_hash_table_new(hash_line, same_line),
                    .function_index = g_hash_table_new(NULL, NULL),
                    .branch_index = g_hash_table_new(hash_line, same_branch),
                    .sum = {.binades = EMPTY_RANGE}};
  g_autofree char *prefix = g_build_filename(root, "/", NULL);
  for (const char *name; (name = g_dir_read_name(entries));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (g_str_has_prefix(name, FPN_PROFILE_PREFIX) &&
        strlen(name) == strlen(FPN_PROFILE_PREFIX "XXXXXX") &&
        !read_file(data, path, prefix, error))
      return NULL;
  }
  g_ptr_array_sort(data->lines, by_place);
  g_ptr_array_sort(data->branches, by_place);
  g_ptr_array_sort(data->functions, by_name);
  return TAKE(data);
}

void profile_free(profile *data) {
  g_hash_table_unref(data->line_index);
  g_hash_table_unref(data->function_index);
  g_hash_table_unref(data->branch_index);
  g_ptr_array_unref(data->lines);
  g_ptr_array_unref(data->functions);
  g_ptr_array_unref(data->branches);
  g_free(data);
}
