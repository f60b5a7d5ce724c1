// Reads compile_commands.json. libclang's own reader does not say what is wrong with a broken one.
#include "scan.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static json_t *load(const char *path) {
  g_autoptr(GError) error = NULL;
  g_autofree char *text = NULL;
  gsize size;
  if (!g_file_get_contents(path, &text, &size, &error))
    toolchain_refuse("%s; CMake writes it with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON", error->message);
  const size_t mark = g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0;
  json_error_t fault;
  json_t *entries = json_loadb(text + mark, size - mark, 0, &fault);
  if (!entries)
    toolchain_refuse("%s:%d:%d: broken JSON: %s", path, fault.line, fault.column, fault.text);
  if (!json_is_array(entries))
    toolchain_refuse("%s is not a list of compile commands", path);
  return entries;
}

// Empty if the entry has neither form.
static GPtrArray *command_of(const json_t *entry) {
  GPtrArray *command = g_ptr_array_new_with_free_func(g_free);
  const json_t *arguments = json_object_get(entry, "arguments");
  const char *line = json_string_value(json_object_get(entry, "command"));
  for (size_t i = 0; i < json_array_size(arguments); i++)
    toolchain_add(command, json_string_value(json_array_get(arguments, i)), NULL);
  if (command->len != json_array_size(arguments))
    g_ptr_array_set_size(command, 0);
  g_auto(GStrv) words = NULL;
  if (!arguments && line && g_shell_parse_argv(line, NULL, &words, NULL))
    for (char **word = words; *word; word++)
      toolchain_add(command, *word, NULL);
  return command;
}

static char *resolved(const char *file, const char *folder) {
  g_autofree char *path = g_canonicalize_filename(file, folder);
  char *real = realpath(path, NULL);
  return real ? real : g_strdup(path);
}

// `wanted` maps each path that was asked for to whether an entry lies at or under it.
static bool is_wanted(GHashTable *wanted, const char *file, const char *folder) {
  bool found = g_hash_table_size(wanted) == 0;
  g_autofree char *path = resolved(file, folder);
  for (char *end = strchr(path, '\0'); end; end = strrchr(path, '/')) {
    *end = '\0';
    if (g_hash_table_contains(wanted, path)) {
      g_hash_table_insert(wanted, g_strdup(path), GINT_TO_POINTER(true));
      found = true;
    }
  }
  return found;
}

void read_database(GPtrArray *units, const char *path, char **wanted, const GPtrArray *extra_flags,
                   const char *spec) {
  const bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
  g_autofree char *database =
      g_build_filename(path, is_folder ? "compile_commands.json" : NULL, NULL);
  g_autofree char *home = g_canonicalize_filename(database, NULL);
  *strrchr(home, '/') = '\0';
  g_autoptr(GHashTable) found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (char **file = wanted; file && *file; file++)
    g_hash_table_insert(found, resolved(*file, NULL), NULL);

  json_t *entries = load(database);
  for (size_t i = 0; i < json_array_size(entries); i++) {
    const json_t *entry = json_array_get(entries, i);
    const char *file = json_string_value(json_object_get(entry, "file"));
    const char *directory = json_string_value(json_object_get(entry, "directory"));
    g_autoptr(GPtrArray) command = command_of(entry);
    if (!file || !directory)
      toolchain_refuse("%s: entry %zu has no \"%s\"", database, i + 1, file ? "directory" : "file");
    if (command->len == 0)
      toolchain_refuse("%s: entry %zu has no readable \"command\" or \"arguments\"", database,
                       i + 1);
    for (guint j = 0; j < extra_flags->len; j++)
      toolchain_add(command, extra_flags->pdata[j], NULL);
    g_autofree char *folder = g_canonicalize_filename(directory, *home ? home : "/");
    unit *source = is_wanted(found, file, folder) ? new_unit(file, folder, command, spec) : NULL;
    if (source)
      g_ptr_array_add(units, source);
  }
  json_decref(entries);

  for (char **file = wanted; file && *file; file++) {
    g_autofree char *key = resolved(*file, NULL);
    if (!g_hash_table_lookup(found, key))
      toolchain_refuse(
          "%s has no command for %s; a header is scanned with the files that include it", database,
          *file);
  }
}
