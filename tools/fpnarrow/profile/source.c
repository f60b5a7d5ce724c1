// The source files, with each line's counts beside it.
#include "profile/report.h"

#include <inttypes.h>

// A longer file is shown only around the lines that computed.
enum { LONGEST_WHOLE_FILE = 300, CONTEXT = 4 };

static bool is_near_arithmetic(const profile *run, const char *file, unsigned line) {
  for (unsigned other = line > CONTEXT ? line - CONTEXT : 1; other <= line + CONTEXT; other++)
    if (find_line(run, file, other))
      return true;
  return false;
}

static void add_row(block *table, unsigned number, const account *line, const char *text) {
  const totals sum = line ? line->sum : (totals){.binades = EMPTY_RANGE};
  const tone look = fault_count(&sum) ? BAD : PLAIN;
  g_autofree char *binades = range_text(sum.binades), *events = events_text(&sum);
  g_autoptr(GString) code = g_string_new(text);
  g_string_replace(code, "\t", "    ", 0);
  add_cell(table, look, "%.0u", number);
  add_cell(table, look, "%s", g_strchomp(code->str));
  add_cell(table, PLAIN, "%.0" PRIu64, operation_count(&sum));
  add_cell(table, PLAIN, "%s", binades);
  add_cell(table, look, "%s", events);
}

static void annotate_file(const findings *found, const char *file, document *report) {
  add_text(report, HEADING, "%s", file)->page_only = true;
  g_autofree char *path = g_canonicalize_filename(file, found->root), *contents = NULL;
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
      !g_file_get_contents(path, &contents, NULL, NULL)) {
    add_text(report, PARAGRAPH, "This file cannot be read here.")->page_only = true;
    return;
  }
  static const char byte_order_mark[] = "\xef\xbb\xbf";
  char *text =
      contents + (g_str_has_prefix(contents, byte_order_mark) ? strlen(byte_order_mark) : 0);
  g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
  const unsigned count = g_strv_length(lines);
  block *table = add_table(report, "rcrrl", "Line", "Source", "Operations", "Exponents", "Events");
  table->page_only = true;
  bool in_gap = false;
  for (unsigned number = 1; number <= count; number++) {
    const bool is_shown =
        count <= LONGEST_WHOLE_FILE || is_near_arithmetic(found->run.data, file, number);
    if (is_shown)
      add_row(table, number, find_line(found->run.data, file, number), lines[number - 1]);
    else if (!in_gap)
      add_row(table, 0, NULL, "...");
    in_gap = !is_shown;
  }
}

// The program's own files come before the headers of libraries.
void annotate_sources(const findings *found, document *report) {
  const GPtrArray *lines = found->run.data->lines;
  for (int absolute = 0; absolute < 2; absolute++) {
    const char *previous = NULL;
    for (guint i = 0; i < lines->len; i++) {
      const place *where = lines->pdata[i];
      if (!where->line || where->file == previous || g_path_is_absolute(where->file) != absolute)
        continue;
      annotate_file(found, where->file, report);
      previous = where->file;
    }
  }
}
