// Findings as a compiler would print them, and as JSON.
#include "scan.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *const kind_names[] = {
#define X(kind, name) [kind] = (name),
    FINDING_KINDS(X)
#undef X
};

static const char *shown_path(const char *path, const char *here) {
  const size_t length = strlen(here);
  return g_str_has_prefix(path, here) && path[length] == '/' ? path + length + 1 : path;
}

static void print_source(const finding *found) {
  if (strlen(found->source) < found->column)
    return;
  printf("%5u | ", found->line);
  // Control characters in a source file must not reach the terminal.
  for (const char *at = found->source; *at; at++)
    putchar(g_ascii_iscntrl(*at) && *at != '\t' ? '?' : *at);
  printf("\n%5s | ", "");
  for (const char *at = found->source; at < found->source + found->column - 1; at++)
    if ((*at & 0xc0) != 0x80) // one column for a whole UTF-8 character
      putchar(*at == '\t' ? '\t' : ' ');
  puts("^");
}

void print_findings(const GPtrArray *findings) {
  const char *no_colour = g_getenv("NO_COLOR");
  const bool colour = g_log_writer_supports_color(STDOUT_FILENO) && !(no_colour && *no_colour);
  g_autofree char *here = g_get_current_dir();
  for (guint i = 0; i < findings->len; i++) {
    const finding *found = findings->pdata[i];
    printf(colour ? "\033[1m%s:%u:%u: \033[35mwarning:\033[0m %s [%s]\n"
                  : "%s:%u:%u: warning: %s [%s]\n",
           shown_path(found->file, here), found->line, found->column, found->message,
           kind_names[found->kind]);
    print_source(found);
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
  (void)fprintf(stderr, "%u finding%s in %u file%s", findings->len, findings->len == 1 ? "" : "s",
                scanned, scanned == 1 ? "" : "s");
  if (broken)
    (void)fprintf(stderr, "; %u did not compile, so findings may be missing", broken);
  (void)fputs("\n", stderr);
}

static json_t *text_or_null(const char *text) {
  g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
  return valid ? json_string(valid) : json_null();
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
    json_array_append_new(files, json_pack("{so ss}", "file", text_or_null(source->file), "status",
                                           status_of(source)));
  }
  for (guint i = 0; i < findings->len; i++) {
    const finding *found = findings->pdata[i];
    json_array_append_new(
        list,
        json_pack("{so si si ss ss so so}", "file", text_or_null(found->file), "line",
                  (int)found->line, "column", (int)found->column, "kind", kind_names[found->kind],
                  "format", fpn_format_name(found->format).text, "function",
                  text_or_null(found->function), "message", text_or_null(found->message)));
  }
  json_t *document = json_pack("{si so so}", "version", 1, "files", files, "findings", list);
  g_autofree char *body = json_dumps(document, JSON_INDENT(2));
  g_autofree char *text = g_strconcat(body, "\n", NULL);
  json_decref(document);
  g_autoptr(GError) error = NULL;
  if (!g_file_set_contents(path, text, -1, &error))
    toolchain_refuse("cannot write %s: %s", path, error->message);
}
