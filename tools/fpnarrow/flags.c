// fpnarrow flags: what the wrappers add, for a build that runs the compiler itself.
#include "cli.h"
#include "commands.h"
#include "toolchain/toolchain.h"

#include <stdio.h>
#include <string.h>

typedef struct {
  toolchain_language language;
  bool quoted, compiler, help;
  GPtrArray *plugin_options;
} request;

static void print_help(void) {
  puts("Usage: fpnarrow flags [OPTION...]\n\n"
       "Prints the compiler flags that load the plugin, as in\n"
       "  $(fpnarrow flags --compiler) $(fpnarrow flags --format bf16) -O2 app.c\n\nOptions:");
  toolchain_print_plugin_options();
  puts("  --format SPEC, --math POLICY  and so on: other spellings of those\n"
       "  --language c|c++|fortran      the compiler that the flags are for; default c\n"
       "  --quoted                      quote them for a Makefile, eval or a response file\n"
       "  --compiler                    print the compiler that matches the plugin instead");
}

static toolchain_language named_language(const char *text) {
  static const char *const names[] = {
      [TOOLCHAIN_C] = "c", [TOOLCHAIN_CXX] = "c++", [TOOLCHAIN_FORTRAN] = "fortran"};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
    if (g_ascii_strcasecmp(text, names[i]) == 0)
      return (toolchain_language)i;
  toolchain_refuse("bad --language '%s': it is one of c, c++ and fortran", text);
}

static void read_option(request *asked, const char *word) {
  if (g_str_equal(word, "--help") || g_str_equal(word, "-h")) {
    asked->help = true;
  } else if (g_str_equal(word, "--quoted")) {
    asked->quoted = true;
  } else if (g_str_equal(word, "--compiler")) {
    asked->compiler = true;
  } else if (g_str_has_prefix(word, "--language=")) {
    asked->language = named_language(strchr(word, '=') + 1);
  } else {
    g_autofree char *option =
        g_str_has_prefix(word, "--") ? g_strconcat("-fpnarrow", word + 1, NULL) : g_strdup(word);
    g_ptr_array_add(asked->plugin_options, toolchain_plugin_option(option));
  }
}

static void read_options(request *asked, char **words) {
  static const char *const with_value[] = {"--format", "--device-format", "--math", "--language",
                                           NULL};
  for (; *words; words++) {
    if (!g_strv_contains(with_value, *words)) {
      read_option(asked, *words);
      continue;
    }
    if (!words[1])
      toolchain_refuse("%s needs a value", *words);
    g_autofree char *joined = g_strjoin("=", words[0], words[1], NULL);
    read_option(asked, joined);
    words++;
  }
}

// $(...) would hand quotes on to the compiler, so they appear only when asked for or unavoidable.
static void print_words(const GPtrArray *words, bool quoted) {
  bool has_blank = false;
  for (guint i = 0; i < words->len; i++)
    has_blank |= strpbrk(words->pdata[i], " \t\n") != NULL;
  for (guint i = 0; i < words->len; i++) {
    const char *word = words->pdata[i];
    g_autofree char *text = quoted || has_blank ? toolchain_quote(word) : g_strdup(word);
    printf("%s%c", text, i + 1 < words->len ? ' ' : '\n');
  }
  if (has_blank && !quoted)
    (void)fputs("fpnarrow: a flag holds a blank and is quoted, so a plain $(...) will not do; use "
                "--quoted with eval, a Makefile or a response file\n",
                stderr);
}

int flags_command(int argc, char **argv) {
  (void)argc;
  g_autoptr(GPtrArray) options = g_ptr_array_new_with_free_func(g_free);
  request asked = {.language = TOOLCHAIN_C, .plugin_options = options};
  read_options(&asked, argv + 1);
  if (asked.help) {
    print_help();
    return STATUS_OK;
  }
  g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
  if (asked.compiler) {
    g_ptr_array_add(words, toolchain_compiler(asked.language, NULL));
  } else {
    toolchain_add_plugin_flags(words, asked.language, options);
    // Locations for the warnings. Line tables alone would lower a -g that came earlier.
    toolchain_add(words, "-g", NULL);
  }
  print_words(words, asked.quoted);
  return STATUS_OK;
}
