// A document as one page that needs no other file and runs no script.
#include "document/document.h"

static const char style[] =
    ":root{color-scheme:light dark;--ink:#1c2330;--faint:#5d6878;--rule:#dde2ea;--paper:#fff;"
    "--panel:#f2f5fa;--line:#2f62c9;--good:#157347;--bad:#c02f2f}\n"
    "@media(prefers-color-scheme:dark){:root{--ink:#e4e8ef;--faint:#9aa5b5;--rule:#323a47;"
    "--paper:#14181f;--panel:#1e2530;--line:#7ba5f5;--good:#5fcf97;--bad:#f58a8a}}\n"
    "body{font:15px/1.5 system-ui,sans-serif;color:var(--ink);background:var(--paper);"
    "max-width:60rem;margin:1.5rem auto;padding:0 1rem;overflow-wrap:anywhere}\n"
    "h1{font-size:1.4rem;margin:0}h2{font-size:1.05rem;margin:1.4rem 0 .3rem}\n"
    "h1+p{margin:0;color:var(--faint)}ul{margin:0;padding-left:1.2rem}\n"
    "pre{white-space:pre-wrap;background:var(--panel);padding:.6rem}\n"
    ".verdict{background:var(--panel);border-left:4px solid var(--line);padding:.7rem 1rem;"
    "font-size:1.05rem}\n"
    ".table{overflow-x:auto}table{border-collapse:collapse;width:100%;"
    "font-variant-numeric:tabular-nums}\n"
    "th,td{padding:.15rem .7rem;text-align:left;border-bottom:1px solid var(--rule);"
    "white-space:pre}\n"
    "th{color:var(--faint);font-weight:500}td:last-child{white-space:normal}.r{text-align:right}\n"
    "td.c{font:13px ui-monospace,monospace;white-space:pre-wrap;width:60%}"
    "table:has(.c) td{border:0;padding-block:0;font-size:13px;vertical-align:baseline}"
    "tr:has(.c.bad){background:var(--panel)}body:has(td.c){max-width:80rem}\n"
    ".good{color:var(--good)}.bad{color:var(--bad)}\n"
    "svg{width:29.5rem;max-width:100%;color:var(--line)}svg text{fill:var(--faint);font-size:12px}"
    "\n.grid{stroke:var(--rule)}.goal{stroke:var(--faint);stroke-dasharray:5 4}\n"
    "polyline{fill:none;stroke:var(--line);stroke-width:1.5}circle{fill:currentColor}"
    "path{stroke:currentColor;stroke-width:2}\n";

void append_html(GString *page, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *escaped = g_markup_vprintf_escaped(format, arguments);
  va_end(arguments);
  g_string_append(page, escaped);
}

const char *tone_class(tone look) {
  static const char *const classes[] = {[PLAIN] = "plain", [GOOD] = "good", [BAD] = "bad"};
  return classes[look];
}

static void append_table(GString *page, const block *table) {
  const size_t columns = strlen(table->text);
  int widths[MAX_COLUMNS];
  measure_columns(table, widths);
  g_string_append(page, "<div class=\"table\"><table>");
  for (size_t i = 0, column = 0; i < table->cells->len;
       i++, column = column + 1 < columns ? column + 1 : 0) {
    const cell *item = &g_array_index(table->cells, cell, i);
    const char *tag = i < columns ? "th" : "td";
    if (column == 0)
      g_string_append(page, "\n<tr>");
    if (widths[column])
      append_html(page, "<%s class=\"%c %s\">%s</%s>", tag, table->text[column],
                  tone_class(item->tone), item->text, tag);
  }
  g_string_append(page, "\n</table></div>\n");
}

static bool is_item(const document *report, guint index) {
  return index < report->blocks->len && ((block *)report->blocks->pdata[index])->kind == ITEM;
}

static void append_block(GString *page, const document *report, guint index) {
  const block *part = report->blocks->pdata[index];
  switch (part->kind) {
  case HEADING: append_html(page, "<h2>%s</h2>\n", part->text); break;
  case PARAGRAPH: append_html(page, "<p>%s</p>\n", part->text); break;
  case CODE: append_html(page, "<pre>%s</pre>\n", part->text); break;
  case VERDICT: append_html(page, "<p class=\"verdict\">%s</p>\n", part->text); break;
  case TABLE: append_table(page, part); break;
  case PLOT: append_plot(page, part); break;
  case ITEM:
    g_string_append(page, is_item(report, index - 1) ? "" : "<ul>");
    append_html(page, "<li>%s</li>", part->text);
    g_string_append(page, is_item(report, index + 1) ? "\n" : "</ul>\n");
    break;
  }
}

GString *document_as_html(const document *report) {
  GString *page =
      g_string_new("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                   "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
  append_html(page, "<title>%s: %s</title>\n", report->title, report->subject);
  g_string_append_printf(page, "<style>\n%s</style>\n", style);
  append_html(page, "<h1>%s</h1>\n<p><code>%s</code></p>\n", report->title, report->subject);
  for (int on_top = 1; on_top >= 0; on_top--)
    for (guint i = 0; i < report->blocks->len; i++)
      if ((((block *)report->blocks->pdata[i])->kind == VERDICT) == on_top)
        append_block(page, report, i);
  return g_string_append(page, "</html>\n");
}
