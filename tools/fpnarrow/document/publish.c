#include "document/publish.h"

#include "cli.h"
#include "toolchain/toolchain.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

bool is_standard_output(const char *path) {
  return path && (g_str_equal(path, "-") || g_str_equal(path, "/dev/stdout"));
}

// A device or a pipe is written to, where a file is replaced.
static bool is_stream(const char *path) {
  return g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static bool check_destination(const char *option, const char *path, GError **error) {
  if (!path || is_standard_output(path))
    return true;
  if (!*path || g_file_test(path, G_FILE_TEST_IS_DIR))
    return fail(error, "%s needs the name of a file, and got '%s'", option, path);
  // `--json app.c` has forgotten a name.
  toolchain_language language;
  if (toolchain_is_source(path, &language) || matches("(?i)\\.(h|hh|hpp|hxx|cuh|inc|cl)$", path))
    return fail(error, "%s would write its report over the source file '%s'", option, path);
  g_autofree char *folder = g_path_get_dirname(path);
  return access(is_stream(path) ? path : folder, W_OK) == 0 ||
         fail(error, "%s: cannot write '%s': %s", option, path, g_strerror(errno));
}

bool check_destinations(const destinations *files, GError **error) {
  if (files->json && g_strcmp0(files->json, files->html) == 0)
    return fail(error, "--json and --html both name '%s'", files->json);
  return check_destination("--json", files->json, error) &&
         check_destination("--html", files->html, error);
}

static bool save(const char *path, const char *text, GError **error) {
  if (is_standard_output(path)) {
    (void)fputs(text, stdout);
    return true;
  }
  if (!is_stream(path)) {
    g_autofree char *behind_link = realpath(path, NULL);
    return g_file_set_contents(behind_link ? behind_link : path, text, -1, error);
  }
  FILE *stream = fopen(path, "we");
  const bool written = stream && fputs(text, stream) >= 0;
  return (stream && fclose(stream) == 0 && written) ||
         fail(error, "cannot write '%s': %s", path, g_strerror(errno));
}

bool save_json(const char *path, const json_t *data, GError **error) {
  g_autofree char *dump = json_dumps(data, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
  g_autofree char *text = g_strconcat(dump, "\n", NULL);
  return save(path, text, error);
}

bool publish(const document *report, const json_t *data, const destinations *files,
             GError **error) {
  g_autoptr(GString) page = files->html ? document_as_html(report) : NULL;
  // Files first: a reader that closes the pipe early must not cost them.
  const bool saved = (!files->json || save_json(files->json, data, error)) &&
                     (!page || save(files->html, page->str, error));
  const bool is_taken = is_standard_output(files->json) || is_standard_output(files->html);
  print_document(report, is_taken ? stderr : stdout);
  return saved;
}

json_t *json_report(const char *command, const document *report) {
  return json_pack("{s:i, s:s, s:s}", "version", 1, "command", command, "program", report->subject);
}

json_t *json_text(const char *text) {
  g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
  return valid ? json_string(valid) : json_null();
}

json_t *json_texts(const GPtrArray *texts) {
  json_t *list = json_array();
  for (guint i = 0; i < texts->len; i++)
    json_array_append_new(list, json_text(texts->pdata[i]));
  return list;
}

json_t *json_amount(double value) {
  return isfinite(value) ? json_real(value) : json_null();
}
