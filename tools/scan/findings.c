// Records findings at the line that the user wrote, and merges those of all files.
#include "checks.h"

#include <string.h>

// A generated table may be one line of megabytes, with a finding for each number.
enum { LONGEST_LINE_SHOWN = 300 };

static char *line_at(const char *text, size_t size, unsigned offset, unsigned column) {
  const size_t start = offset - (column - 1);
  size_t end = start;
  while (end < size && end - start <= LONGEST_LINE_SHOWN && text[end] != '\n' && text[end] != '\r')
    end++;
  return g_strndup(text + start, end - start <= LONGEST_LINE_SHOWN ? end - start : 0);
}

// The name at `offset`, if the code came from the body of a macro used there.
static char *macro_at(CXSourceLocation location, CXFile file, unsigned offset, const char *text,
                      size_t size) {
  CXFile spelled_in;
  unsigned spelled_at;
  clang_getSpellingLocation(location, &spelled_in, NULL, NULL, &spelled_at);
  if (clang_File_isEqual(file, spelled_in) && offset == spelled_at)
    return NULL;
  size_t end = offset;
  while (end < size && (g_ascii_isalnum(text[end]) || text[end] == '_'))
    end++;
  return end > offset ? g_strndup(text + offset, end - offset) : NULL;
}

void report(checker *check, finding_kind kind, CXCursor where, const char *format, ...) {
  // Code in fp64 is meant to stay as it is.
  if (check->format == FPN_FP64)
    return;
  const CXSourceLocation location = clang_getCursorLocation(where);
  finding found = {.kind = kind, .format = check->format};
  CXFile file;
  unsigned offset;
  clang_getFileLocation(location, &file, &found.line, &found.column, &offset);
  size_t size;
  const char *text = file ? clang_getFileContents(check->parsed, file, &size) : NULL;
  if (!text || in_system_header(where))
    return;

  va_list values;
  va_start(values, format);
  g_autofree char *message = g_strdup_vprintf(format, values);
  va_end(values);
  g_autofree char *macro = macro_at(location, file, offset, text, size);
  found.message = macro && !strstr(message, macro)
                      ? g_strdup_printf("%s (from the macro '%s')", message, macro)
                      : g_strdup(message);
  found.file = file_of(check, where);
  found.function = clang_Cursor_isNull(check->function) ? NULL : qualified_name(check->function);
  found.source = line_at(text, size, offset, found.column);
  g_ptr_array_add(check->source->findings, g_memdup2(&found, sizeof found));
}

void free_finding(void *found) {
  finding *freed = found;
  g_free(freed->file);
  g_free(freed->function);
  g_free(freed->message);
  g_free(freed->source);
  g_free(freed);
}

static int source_order(const void *left, const void *right) {
  const finding *a = *(finding *const *)left, *b = *(finding *const *)right;
  const int by_file = strcmp(a->file, b->file);
  if (by_file != 0)
    return by_file;
  if (a->line != b->line)
    return a->line < b->line ? -1 : 1;
  if (a->column != b->column)
    return a->column < b->column ? -1 : 1;
  return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->message, b->message);
}

GPtrArray *merged_findings(const GPtrArray *units) {
  g_autoptr(GPtrArray) all = g_ptr_array_new();
  for (guint i = 0; i < units->len; i++)
    g_ptr_array_extend(all, ((unit *)units->pdata[i])->findings, NULL, NULL);
  g_ptr_array_sort(all, source_order);
  // A header repeats for each file that includes it, and a template for each instantiation.
  GPtrArray *distinct = g_ptr_array_new();
  for (guint i = 0; i < all->len; i++)
    if (i == 0 || source_order((void *)&all->pdata[i - 1], (void *)&all->pdata[i]) != 0)
      g_ptr_array_add(distinct, all->pdata[i]);
  return distinct;
}
