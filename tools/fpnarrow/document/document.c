#include "document/document.h"

#include "terminal.h"

// Control characters could drive a terminal, and have no place in a page.
static char *as_plain_text(const char *text) {
  char *plain = g_utf8_make_valid(text, -1);
  for (char *c = plain; *c; c++)
    if (g_ascii_iscntrl(*c) && *c != '\n')
      *c = ' ';
  return plain;
}

static void clear_cell(void *item) {
  g_free(((cell *)item)->text);
}

static void clear_point(void *item) {
  g_free(((point *)item)->caption);
}

static void free_block(void *item) {
  block *part = item;
  g_free(part->text);
  g_array_unref(part->cells);
  g_array_unref(part->points);
  g_free(part);
}

document *document_new(const char *title, const char *subject) {
  document *report = g_new(document, 1);
  *report = (document){as_plain_text(title), as_plain_text(subject),
                       g_ptr_array_new_with_free_func(free_block)};
  return report;
}

void document_free(document *report) {
  g_free(report->title);
  g_free(report->subject);
  g_ptr_array_unref(report->blocks);
  g_free(report);
}

block *add_text(document *report, block_kind kind, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  block *part = g_new(block, 1);
  *part = (block){.kind = kind,
                  .text = as_plain_text(text),
                  .cells = g_array_new(false, false, sizeof(cell)),
                  .points = g_array_new(false, false, sizeof(point))};
  g_array_set_clear_func(part->cells, clear_cell);
  g_array_set_clear_func(part->points, clear_point);
  g_ptr_array_add(report->blocks, part);
  return part;
}

void add_list(document *report, const char *heading, const GPtrArray *items, guint limit) {
  if (items->len)
    add_text(report, HEADING, "%s", heading);
  for (guint i = 0; i < MIN(items->len, limit); i++)
    add_text(report, ITEM, "%s", (char *)items->pdata[i]);
  if (items->len > limit)
    add_text(report, ITEM, "and %u more, which --json lists", items->len - limit);
}

block *add_table(document *report, const char *alignments, ...) {
  g_assert(*alignments && strlen(alignments) <= MAX_COLUMNS);
  block *table = add_text(report, TABLE, "%s", alignments);
  va_list titles;
  va_start(titles, alignments);
  for (size_t i = 0; alignments[i]; i++)
    add_cell(table, PLAIN, "%s", va_arg(titles, const char *));
  va_end(titles);
  return table;
}

void add_cell(block *table, tone look, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  const cell added = {as_plain_text(text), look};
  g_array_append_val(table->cells, added);
}

void measure_columns(const block *table, int widths[MAX_COLUMNS]) {
  const size_t columns = strlen(table->text);
  memset(widths, 0, MAX_COLUMNS * sizeof *widths);
  // From the last row, so that a title counts only above something.
  for (size_t i = table->cells->len; i-- > 0;) {
    const int width = (int)g_utf8_strlen(g_array_index(table->cells, cell, i).text, -1);
    if (i >= columns || widths[i])
      widths[i % columns] = MAX(widths[i % columns], width);
  }
}

block *add_plot(document *report, const char *label, double least_x, double most_x, double goal) {
  block *plot = add_text(report, PLOT, "%s", label);
  plot->least_x = least_x;
  plot->most_x = most_x;
  plot->goal = goal;
  return plot;
}

void add_point(block *plot, point place) {
  place.caption = as_plain_text(place.caption);
  guint before = 0;
  while (before < plot->points->len && g_array_index(plot->points, point, before).x < place.x)
    before++;
  g_array_insert_val(plot->points, before, place);
}

static const char bold[] = "\033[1m";

static void append_styled(GString *line, const char *style, const char *text, bool colour) {
  const bool styled = colour && *style && *text;
  g_string_append_printf(line, "%s%s%s", styled ? style : "", text, styled ? "\033[0m" : "");
}

static void append_cell(GString *text, const cell *item, int width, bool right, bool colour) {
  static const char *const styles[] = {[PLAIN] = "", [GOOD] = "\033[32m", [BAD] = "\033[31m"};
  const int padding = width - (int)g_utf8_strlen(item->text, -1);
  g_string_append_printf(text, "  %*s", right ? padding : 0, "");
  append_styled(text, styles[item->tone], item->text, colour);
  g_string_append_printf(text, "%*s", right ? 0 : padding, "");
}

static void append_table(GString *text, const block *table, bool colour) {
  const size_t columns = strlen(table->text);
  int widths[MAX_COLUMNS];
  measure_columns(table, widths);
  for (size_t i = 0; i < table->cells->len; i++) {
    const size_t column = i % columns;
    if (widths[column])
      append_cell(text, &g_array_index(table->cells, cell, i), widths[column],
                  table->text[column] == 'r', colour);
    if (column + 1 == columns) {
      while (text->len && text->str[text->len - 1] == ' ')
        g_string_truncate(text, text->len - 1);
      g_string_append_c(text, '\n');
    }
  }
}

void print_document(const document *report, FILE *stream) {
  const bool colour = wants_colour(stream);
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < report->blocks->len; i++) {
    const block *part = report->blocks->pdata[i];
    if (part->page_only)
      continue;
    if (part->kind == TABLE)
      append_table(text, part, colour);
    if (part->kind == TABLE || part->kind == PLOT)
      continue;
    const bool indented = part->kind == ITEM || part->kind == CODE;
    if (indented || text->len)
      g_string_append(text, indented ? "  " : "\n");
    g_autoptr(GString) lines = g_string_new(part->text);
    g_string_replace(lines, "\n", indented ? "\n  " : "\n", 0);
    append_styled(text, part->kind == HEADING || part->kind == VERDICT ? bold : "", lines->str,
                  colour);
    g_string_append_c(text, '\n');
  }
  (void)fputs(text->str, stream);
}
