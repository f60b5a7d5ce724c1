// Findings as a compiler would print them, and as JSON.
#include "cli.h"
#include "document/publish.h"
#include "scan.h"
#include "terminal.h"

#include <stdio.h>
#include <string.h>

static const char *const kind_names[] = {
#define X(kind, name) [kind] = (name),
    FINDING_KINDS(X)
#undef X
};

static const char *shown_path(const char *path, const char *here) {
  const size_t length = strlen(here);
  return g_str_has_prefix(path, here) && path[length] == '/' ? path + length + 1 : path;
}

static void append_source(GString *text, const finding *found) {
  if (strlen(found->source) < found->column)
    return;
  g_string_append_printf(text, "%5u | ", found->line);
  // Control characters in a source file must not reach the terminal.
  for (const char *at = found->source; *at; at++)
    g_string_append_c(text, g_ascii_iscntrl(*at) && *at != '\t' ? '?' : *at);
  g_string_append(text, "\n      | ");
  for (const char *at = found->source; at < found->source + found->column - 1; at++)
    if ((*at & 0xc0) != 0x80) // one column for a whole UTF-8 character
      g_string_append_c(text, *at == '\t' ? '\t' : ' ');
  g_string_append(text, "^\n");
}

void print_findings(const GPtrArray *findings, FILE *stream) {
  const bool colour = wants_colour(stream);
  g_autofree char *here = g_get_current_dir();
  for (guint i = 0; i < findings->len; i++) {
    const finding *found = findings->pdata[i];
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    colour ? "\033[1m%s:%u:%u: \033[35mwarning:\033[0m %s [%s]\n"
                           : "%s:%u:%u: warning: %s [%s]\n",
                    shown_path(found->file, here), found->line, found->column, found->message,
                    kind_names[found->kind]);
    append_source(text, found);
    (void)fputs(text->str, stream);
  }
}

void print_summary(const GPtrArray *units, const GPtrArray *findings) {
  g_autofree char *here = g_get_current_dir();
  unsigned scanned = 0, broken = 0;
  for (guint i = 0; i < units->len; i++) {
    const unit *source = units->pdata[i];
    if (!source->arguments)
      (void)fprintf(stderr, "%s: note: not scanned, because libclang reads no Fortran\n",
                    shown_path(source->file, here));
    (void)fputs(source->errors->str, stderr);
    scanned += source->arguments != NULL;
    broken += source->errors->len > 0;
  }
  (void)fprintf(stderr, "%u finding%s in %u file%s", findings->len, plural(findings->len), scanned,
                plural(scanned));
  if (broken)
    (void)fprintf(stderr, "; %u did not compile, so findings may be missing", broken);
  (void)fputs("\n", stderr);
}

static const char *status_of(const unit *source) {
  if (!source->arguments)
    return "skipped";
  return source->errors->len > 0 ? "errors" : "ok";
}

void write_json(const char *path, const GPtrArray *units, const GPtrArray *findings) {
  json_t *files = json_array(), *list = json_array();
  for (guint i = 0; i < units->len; i++) {
    const unit *source = units->pdata[i];
    json_array_append_new(
        files, json_pack("{so ss}", "file", json_text(source->file), "status", status_of(source)));
  }
  for (guint i = 0; i < findings->len; i++) {
    const finding *found = findings->pdata[i];
    json_array_append_new(list, json_pack("{so si si ss ss so so}", "file", json_text(found->file),
                                          "line", (int)found->line, "column", (int)found->column,
                                          "kind", kind_names[found->kind], "format",
                                          fpn_format_name(found->format).text, "function",
                                          json_text(found->function), "message",
                                          json_text(found->message)));
  }
  json_t *data =
      json_pack("{si ss so so}", "version", 1, "command", "scan", "files", files, "findings", list);
  g_autoptr(GError) error = NULL;
  if (!save_json(path, data, &error))
    toolchain_refuse("%s", error->message);
  json_decref(data);
}
