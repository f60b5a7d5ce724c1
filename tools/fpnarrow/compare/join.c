// Both sides are read in step, and a row waits in memory for its partner. If too many wait, the
// rest is split by id into files, and each pair of files is joined in the same way.
#include "compare/join.h"

#include "cli.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum { MAX_WAITING_BYTES = 8 << 20, PART_BITS = 7, PARTS = 1 << PART_BITS, MAX_DEPTH = 3 };

typedef struct {
  uint64_t id; // first, as the table's key
  int side;
  GQueue rows;
} queue;

typedef struct {
  const join_options *options;
  GHashTable *queues;
  size_t waiting_bytes;
  bool ended[2];
} joiner;

static void free_queue(void *item) {
  g_queue_clear_full(&((queue *)item)->rows, g_free);
  g_free(item);
}

static void visit(const joiner *join, int side, const row *own, const row *other) {
  join->options->visit(side ? other : own, side ? own : other, join->options->context);
}

static void offer(joiner *join, int side, const row *offered) {
  queue *waiting = g_hash_table_lookup(join->queues, &offered->id);
  if (waiting && waiting->side != side) {
    g_autofree row *partner = g_queue_pop_head(&waiting->rows);
    join->waiting_bytes -= row_size(partner->count);
    visit(join, side, offered, partner);
    if (!waiting->rows.length)
      g_hash_table_remove(join->queues, waiting);
  } else if (join->ended[!side]) {
    visit(join, side, offered, NULL);
  } else {
    if (!waiting) {
      waiting = g_new(queue, 1);
      *waiting = (queue){.id = offered->id, .side = side};
      g_hash_table_add(join->queues, waiting);
    }
    const size_t size = row_size(offered->count);
    g_queue_push_tail(&waiting->rows, memcpy(g_malloc(size), offered, size));
    join->waiting_bytes += size;
  }
}

typedef struct {
  FILE *stream;
  row *buffer;
} part;

enum { ROW_HEAD = offsetof(row, wording), NUMBER_HEAD = offsetof(number, name) };

static bool get(void *bytes, size_t size, FILE *stream) {
  return fread_unlocked(bytes, size, 1, stream) == 1;
}

// A failure shows in ferror.
static void put(const void *bytes, size_t size, FILE *stream) {
  (void)fwrite_unlocked(bytes, size, 1, stream);
}

static const row *read_part(void *state) {
  const part *file = state;
  row *next = file->buffer;
  bool complete = get(next, ROW_HEAD, file->stream) && next->count <= MAX_NUMBERS;
  for (size_t i = 0; complete && i < next->count; i++)
    complete = get(&next->numbers[i], NUMBER_HEAD, file->stream);
  return complete ? next : NULL;
}

static void write_part(part parts[PARTS], int depth, const row *spilled) {
  FILE *stream = parts[spilled->id >> (depth * PART_BITS) & (PARTS - 1)].stream;
  put(spilled, ROW_HEAD, stream);
  for (size_t i = 0; i < spilled->count; i++)
    put(&spilled->numbers[i], NUMBER_HEAD, stream);
}

static FILE *open_nameless(const char *folder) {
  g_autofree char *path = g_build_filename(folder, "rows-XXXXXX", NULL);
  const int descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
  if (descriptor < 0)
    return NULL;
  unlink(path);
  return fdopen(descriptor, "w+");
}

static bool spill_side(const joiner *join, const row_source *source, int side, int depth,
                       part parts[PARTS]) {
  for (int i = 0; i < PARTS; i++) {
    parts[i].stream = open_nameless(join->options->spill_folder);
    if (!parts[i].stream)
      return false;
  }
  GHashTableIter queues;
  g_hash_table_iter_init(&queues, join->queues);
  for (void *item; g_hash_table_iter_next(&queues, &item, NULL);) {
    const queue *waiting = item;
    for (const GList *link = waiting->rows.head; link && waiting->side == side; link = link->next)
      write_part(parts, depth, link->data);
  }
  for (const row *next; !join->ended[side] && (next = source->next(source->state));)
    write_part(parts, depth, next);
  for (int i = 0; i < PARTS; i++)
    if (ferror(parts[i].stream) || fseek(parts[i].stream, 0, SEEK_SET) != 0)
      return false;
  return true;
}

// NOLINTBEGIN(misc-no-recursion): at most MAX_DEPTH deep
static bool join_at(const row_source sides[2], const join_options *options, int depth);

static bool join_through_files(joiner *join, const row_source sides[2], int depth) {
  // One comparison at a time, or a high -j could run out of descriptors and disk.
  static GRecMutex turn;
  g_autoptr(GRecMutexLocker) own_turn = g_rec_mutex_locker_new(&turn);
  part parts[2][PARTS] = {0};
  bool done = spill_side(join, &sides[0], 0, depth, parts[0]) &&
              spill_side(join, &sides[1], 1, depth, parts[1]);
  g_hash_table_remove_all(join->queues);
  g_autofree row *expected = g_malloc(row_size(MAX_NUMBERS));
  g_autofree row *actual = g_malloc(row_size(MAX_NUMBERS));
  for (int i = 0; i < PARTS; i++) {
    parts[0][i].buffer = expected;
    parts[1][i].buffer = actual;
    const row_source files[2] = {{read_part, &parts[0][i]}, {read_part, &parts[1][i]}};
    done = done && join_at(files, join->options, depth + 1);
    for (int side = 0; side < 2; side++)
      if (parts[side][i].stream)
        (void)fclose(parts[side][i].stream);
  }
  return done;
}

static void step(joiner *join, const row_source sides[2]) {
  const row *rows[2];
  for (int side = 0; side < 2; side++)
    rows[side] = join->ended[side] ? NULL : sides[side].next(sides[side].state);
  if (rows[0] && rows[1] && rows[0]->id == rows[1]->id &&
      !(join->waiting_bytes && g_hash_table_contains(join->queues, &rows[0]->id))) {
    visit(join, 0, rows[0], rows[1]);
    return;
  }
  for (int side = 0; side < 2; side++)
    if (rows[side])
      offer(join, side, rows[side]);
    else
      join->ended[side] = true;
}

static bool join_at(const row_source sides[2], const join_options *options, int depth) {
  g_autoptr(GHashTable) queues =
      g_hash_table_new_full(g_int64_hash, g_int64_equal, free_queue, NULL);
  joiner join = {.options = options, .queues = queues};
  while (!join.ended[0] || !join.ended[1]) {
    if (join.waiting_bytes > MAX_WAITING_BYTES && depth < MAX_DEPTH)
      return join_through_files(&join, sides, depth);
    step(&join, sides);
  }
  GHashTableIter unmatched;
  g_hash_table_iter_init(&unmatched, queues);
  for (void *item; g_hash_table_iter_next(&unmatched, &item, NULL);)
    for (const GList *link = ((queue *)item)->rows.head; link; link = link->next)
      visit(&join, ((queue *)item)->side, link->data, NULL);
  return true;
}
// NOLINTEND(misc-no-recursion)

bool join_rows(const row_source sides[2], const join_options *options, GError **error) {
  return join_at(sides, options, 0) ||
         fail(error, "cannot sort rows in '%s': %s", options->spill_folder, g_strerror(errno));
}
