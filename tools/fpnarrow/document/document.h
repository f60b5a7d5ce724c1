// A report, written once and then shown as text or as a page. All that goes in is plain text.
#ifndef FPN_DOCUMENT_H
#define FPN_DOCUMENT_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef enum { PLAIN, GOOD, BAD } tone;

typedef struct {
  char *text;
  tone tone;
} cell;

typedef struct {
  double x, y;
  tone tone;
  bool has_value; // a run without one is marked on the axis
  char *caption;
} point;

typedef enum { HEADING, PARAGRAPH, ITEM, CODE, VERDICT, TABLE, PLOT } block_kind;

typedef struct {
  block_kind kind;
  char *text; // a table's alignments; a plot's label of x
  GArray *cells, *points;
  double least_x, most_x, goal;
  bool page_only;
} block;

typedef struct {
  char *title, *subject;
  GPtrArray *blocks;
} document;

document *document_new(const char *title, const char *subject);
void document_free(document *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(document, document_free)

// A verdict stands where it was added in text, which is read last, and on top of a page.
block *add_text(document *report, block_kind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Adds nothing if there are no items. Shows at most `limit`.
void add_list(document *report, const char *heading, const GPtrArray *items, guint limit);

// `alignments` has an l, an r or a c (code) for each column, and a title follows for each. Cells fill the table
// row by row. Columns with nothing below their title are left out.
block *add_table(document *report, const char *alignments, ...);
void add_cell(block *table, tone look, const char *format, ...) G_GNUC_PRINTF(3, 4);

enum { MAX_COLUMNS = 24 };
// In characters, and 0 for a column that is left out.
void measure_columns(const block *table, int widths[MAX_COLUMNS]);

// Correct digits against x, with a line at `goal` if that is not 0. Only a page shows it.
block *add_plot(document *report, const char *label, double least_x, double most_x, double goal);
void add_point(block *plot, point place);

void print_document(const document *report, FILE *stream);
GString *document_as_html(const document *report);

// For document_as_html.
void append_html(GString *page, const char *format, ...) G_GNUC_PRINTF(2, 3);
void append_plot(GString *page, const block *plot);
const char *tone_class(tone look);

#endif
