#include "compare/reader.h"

#include "cli.h"
#include "compare/number.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { RELEASE_STEP = 1 << 20 };

// The file lies over a mapping that is one byte longer, so scanners need no test for its end.
static const char *map_with_zero(int descriptor, size_t size) {
  char *start = mmap(NULL, size + 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED)
    return NULL;
  if (!size || mmap(start, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, descriptor, 0) != MAP_FAILED)
    return start;
  munmap(start, size + 1);
  return NULL;
}

reader *reader_open(const char *path, output_kind kind, GError **error) {
  const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  struct stat status = {0};
  const bool readable = descriptor < 0 ? errno == ENOENT : fstat(descriptor, &status) == 0;
  const char *start = readable ? map_with_zero(descriptor, (size_t)status.st_size) : NULL;
  if (!start)
    fail(error, "cannot read '%s': %s", path, g_strerror(errno));
  if (descriptor >= 0)
    close(descriptor);
  if (!start)
    return NULL;

  reader *input = g_new0(reader, 1);
  input->kind = kind;
  input->start = input->next = start;
  input->end = start + status.st_size;
  input->line = 1;
  input->json.path = g_string_new(NULL);
  input->row = g_malloc0(row_size(MAX_NUMBERS));
  if (kind == PRINTED_OUTPUT && strncmp(start, "\xef\xbb\xbf", 3) == 0)
    input->next += 3;
  return input;
}

void reader_free(reader *input) {
  munmap((void *)input->start, (size_t)(input->end - input->start) + 1);
  g_string_free(input->json.path, true);
  g_free(input->row);
  g_free(input);
}

bool have_same_bytes(const reader *a, const reader *b) {
  const size_t size = (size_t)(a->end - a->start);
  bool same = size == (size_t)(b->end - b->start);
  for (size_t done = 0; same && done < size; done += RELEASE_STEP) {
    const size_t length = MIN(size - done, RELEASE_STEP);
    same = memcmp(a->start + done, b->start + done, length) == 0;
    madvise((void *)(a->start + done), length, MADV_DONTNEED);
    madvise((void *)(b->start + done), length, MADV_DONTNEED);
  }
  return same;
}

static bool read_row(reader *input) {
  *input->row = (row){.index = -1, .line = input->line};
  if (input->kind == OBSERVED_OUTPUT)
    return read_observed_row(input);
  if (input->json.depth || (!input->text.first_wording && starts_json(input->next)))
    return read_json_row(input);
  return read_text_row(input);
}

row *reader_next(reader *input) {
  while (input->next < input->end) {
    // Pages that were read leave memory. A name that points there brings its page back.
    for (; input->released + RELEASE_STEP <= (size_t)(input->next - input->start);
         input->released += RELEASE_STEP)
      madvise((void *)(input->start + input->released), RELEASE_STEP, MADV_DONTNEED);
    if (read_row(input))
      return input->row;
  }
  return NULL;
}

bool names_a_key(span name) {
  static const char *const keys[] = {"id",   "key",  "name",      "label", "index",
                                     "step", "iter", "iteration", "cycle", "epoch",
                                     "rank", "proc", "process",   "task",  "thread"};
  const char *end = name.start + name.length;
  while (end > name.start && !is_letter(end[-1]))
    end--;
  const char *word = end;
  while (word > name.start && is_letter(word[-1]))
    word--;
  const size_t length = (size_t)(end - word);
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    if (strlen(keys[i]) == length && g_ascii_strncasecmp(word, keys[i], length) == 0)
      return true;
  return false;
}
