// Reads a compiler's command line as clang does.
#include "toolchain/toolchain.h"

#include <string.h>

void toolchain_add(GPtrArray *words, ...) {
  va_list values;
  va_start(values, words);
  for (const char *word; (word = va_arg(values, const char *));)
    g_ptr_array_add(words, g_strdup(word));
  va_end(values);
}

// Not a shell's rules: a backslash escapes inside single quotes too, and # starts no comment.
void toolchain_split_arguments(GPtrArray *words, const char *text) {
  while (*(text += strspn(text, " \t\r\n"))) {
    GString *word = g_string_new(NULL);
    for (char quote = 0; *text && (quote || !strchr(" \t\r\n", *text)); text++)
      if (*text == '\\' && text[1])
        g_string_append_c(word, *++text);
      else if (quote ? *text == quote : *text == '"' || *text == '\'')
        quote = (char)(quote ? 0 : *text);
      else
        g_string_append_c(word, *text);
    g_ptr_array_add(words, g_string_free(word, false));
  }
}

// A response file reads a backslash inside single quotes as an escape, so it goes outside them.
char *toolchain_quote(const char *word) {
  if (*word && !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=:,./@")])
    return g_strdup(word);
  GString *text = g_string_new("'");
  for (; *word; word++)
    g_string_append_printf(text, strchr("'\\", *word) ? "'\\%c'" : "%c", *word);
  return g_string_free(g_string_append_c(text, '\''), false);
}

// NULL if there is no such file: the argument then stands for itself, as @rpath does.
static char *read_response_file(const char *name, const char *folder) {
  g_autofree char *path =
      folder && !g_path_is_absolute(name) ? g_build_filename(folder, name, NULL) : g_strdup(name);
  g_autoptr(GError) error = NULL;
  g_autofree char *bytes = NULL;
  gsize size;
  if (!g_file_get_contents(path, &bytes, &size, &error)) {
    if (error->code == G_FILE_ERROR_NOENT)
      return NULL;
    toolchain_refuse("%s", error->message);
  }
  if (!g_str_has_prefix(bytes, "\xff\xfe") && !g_str_has_prefix(bytes, "\xfe\xff"))
    return g_strdup(bytes + (g_str_has_prefix(bytes, "\xef\xbb\xbf") ? 3 : 0));
  char *text = g_convert(bytes, (gssize)size, "UTF-8", "UTF-16", NULL, NULL, &error);
  if (!text)
    toolchain_refuse("%s: %s", path, error->message);
  return text;
}

// NOLINTNEXTLINE(misc-no-recursion): response files nest, to a fixed depth.
static bool expand(GPtrArray *words, const char *argument, const char *folder, int depth) {
  g_autofree char *text = argument[0] == '@' ? read_response_file(argument + 1, folder) : NULL;
  if (!text) {
    toolchain_add(words, argument, NULL);
    return false;
  }
  if (depth == 32)
    toolchain_refuse("the response file '%s' includes itself", argument + 1);
  g_autoptr(GPtrArray) inner = g_ptr_array_new_with_free_func(g_free);
  toolchain_split_arguments(inner, text);
  for (guint i = 0; i < inner->len; i++)
    expand(words, inner->pdata[i], folder, depth + 1);
  return true;
}

bool toolchain_expand_argument(GPtrArray *words, const char *argument, const char *folder) {
  return expand(words, argument, folder, 0);
}

bool toolchain_takes_value(const char *option) {
  // clang-format off
  static const char *const options[] = {
      "-o", "-x", "-D", "-U", "-I", "-L", "-l", "-B", "-J", "-T", "-u", "-z", "-e", "-MF", "-MT",
      "-MQ", "-MJ", "-include", "-include-pch", "-imacros", "-isystem", "-iquote", "-idirafter",
      "-isysroot", "-iprefix", "-iwithprefix", "-iwithprefixbefore", "-ivfsoverlay", "--sysroot",
      "-target", "-arch", "-mllvm", "-mmlir", "-module-dir", "-rpath", "--param", "--config",
      "-resource-dir", "--serialize-diagnostics", "-Xclang", "-Xflang", "-Xlinker", "-Xassembler",
      "-Xpreprocessor", "-Xanalyzer", "-Xarch_host", "-Xarch_device", "-Xcuda-ptxas",
      "-Xcuda-fatbinary", "-Xopenmp-target", "-Xoffload-linker", NULL};
  // clang-format on
  return g_strv_contains(options, option);
}

bool toolchain_is_source(const char *path, toolchain_language *language) {
  static const char *const patterns[] = {
      [TOOLCHAIN_C] = "^[^-].*\\.([ciSs]|ll|bc)$",
      [TOOLCHAIN_CXX] = "^[^-].*\\.(C|(?i:cc|cp|cpp|cxx|c\\+\\+|ii|cu))$",
      [TOOLCHAIN_FORTRAN] = "^[^-].*\\.(?i:f|for|ftn|fpp|f[0-9][0-9])$"};
  for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++)
    if (matches(patterns[i], path)) {
      *language = (toolchain_language)i;
      return true;
    }
  return false;
}

bool toolchain_has_long_option(const char *word) {
  return matches("^--(std|stdlib|target|sysroot|param|config|coverage|rtlib|ld-path|"
                 "(no-)?(cuda|offload|gcc|gpu|ptxas)-[-a-z]+)(=|$)",
                 word);
}
