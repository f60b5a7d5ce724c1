#include "compare/observed.h"

#include "cli.h"
#include "compare/reader.h"
#include "report/report.h"

#include <gio/gio.h>

static bool take_bytes(reader *input, uint64_t size, void *copy) {
  const bool present = size <= (uint64_t)(input->end - input->next);
  if (present && copy)
    memcpy(copy, input->next, size);
  input->next = present ? input->next + size : input->end;
  return present;
}

bool read_observed_row(reader *input) {
  observed_state *state = &input->observed;
  if (state->index == state->count) {
    fpn_observation header;
    if (!take_bytes(input, sizeof header, &header) || !take_bytes(input, header.name_length, NULL))
      return false;
    const span name = span_between(input->next - header.name_length, input->next);
    *state = (observed_state){name, mix_text(0, name), 0, header.count};
  }
  row *result = input->row;
  result->numbers[0] = (number){.name = state->name, .digits = 17};
  result->count = 1;
  input->line++;
  result->wording = state->wording;
  result->index = state->count > 1 ? (ptrdiff_t)state->index : -1;
  result->id = state->index++;
  return take_bytes(input, sizeof(double), &result->numbers[0].value);
}

// Thread numbers change from run to run, so within a rank the first observation gives the order.
typedef struct {
  char *path;
  guint64 rank, wording;
  double value;
} writer;

static int writer_order(const void *left, const void *right) {
  const writer *a = left, *b = right;
  if (a->rank != b->rank)
    return a->rank < b->rank ? -1 : 1;
  if (a->wording != b->wording)
    return a->wording < b->wording ? -1 : 1;
  return (a->value > b->value) - (a->value < b->value);
}

static void clear_writer(void *item) {
  g_free(((writer *)item)->path);
}

static bool find_writers(const char *report, GArray *writers, GError **error) {
  g_autoptr(GDir) folder = g_dir_open(report, 0, error);
  if (!folder)
    return false;
  for (const char *name; (name = g_dir_read_name(folder));) {
    if (!g_str_has_prefix(name, FPN_OBSERVED_PREFIX))
      continue;
    g_autofree char *path = g_build_filename(report, name, NULL);
    g_autoptr(reader) input = reader_open(path, OBSERVED_OUTPUT, error);
    if (!input)
      return false;
    const row *first = reader_next(input);
    if (first) {
      const guint64 rank = g_ascii_strtoull(name + strlen(FPN_OBSERVED_PREFIX), NULL, 10);
      const writer found = {TAKE(path), rank, first->wording, first->numbers[0].value};
      g_array_append_val(writers, found);
    }
  }
  return true;
}

static bool append_file(GFile *target, const char *path, GError **error) {
  g_autoptr(GFile) source = g_file_new_for_path(path);
  g_autoptr(GFileInputStream) in = g_file_read(source, NULL, error);
  g_autoptr(GFileOutputStream) out = in ? g_file_append_to(target, 0, NULL, error) : NULL;
  return out && g_output_stream_splice((GOutputStream *)out, (GInputStream *)in,
                                       G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET, NULL, error) >= 0;
}

bool merge_observations(const char *report, const char *merged, GError **error) {
  g_autoptr(GArray) writers = g_array_new(false, false, sizeof(writer));
  g_array_set_clear_func(writers, clear_writer);
  if (!find_writers(report, writers, error))
    return false;
  g_array_sort(writers, writer_order);
  g_autoptr(GFile) target = g_file_new_for_path(merged);
  for (guint i = 0; i < writers->len; i++)
    if (!append_file(target, g_array_index(writers, writer, i).path, error))
      return false;
  return true;
}
