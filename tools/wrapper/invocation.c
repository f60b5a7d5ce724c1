// Sorts a wrapper's arguments into the plugin's and the compiler's.
#include "wrapper.h"

#include <string.h>

static const char compiler_option[] = "-fpnarrow-compiler=";

// A second copy of the plugin would register its options again, which aborts the compiler.
static bool loads_the_plugin(const char *word) {
  return g_pattern_match_simple("-fpass-plugin=*fpnarrow.so", word) ||
         g_pattern_match_simple("-fplugin=*fpnarrow.so", word);
}

static void read_word(invocation *call, const char *word) {
  if (g_str_has_prefix(word, compiler_option)) {
    g_free(call->compiler);
    call->compiler = g_strdup(word + strlen(compiler_option));
  } else if (g_str_has_prefix(word, "-fpnarrow")) {
    g_ptr_array_add(call->plugin_options, toolchain_plugin_option(word));
  } else if (g_str_equal(word, "-g0") || g_str_equal(word, "-ggdb0")) {
    // Findings, file: rules and profiles all need locations.
    toolchain_add(call->arguments, "-gline-tables-only", NULL);
  } else if (!loads_the_plugin(word)) {
    toolchain_add(call->arguments, word, NULL);
  }
  // A project that silences its own vectoriser must not hide arithmetic that stays in double.
  if (g_str_equal(word, "-Wno-pass-failed") || g_str_equal(word, "-Wno-everything"))
    toolchain_add(call->arguments, "-Wpass-failed", "-Wno-error=pass-failed", NULL);
  if (word[0] != '-' || !word[1])
    toolchain_add(call->inputs, word, NULL);
}

// An option may come spelled for the compiler: after -mllvm, or as `fpnarrow flags` prints it.
static guint words_before_plugin_option(const GPtrArray *words, guint start) {
  char *const *word = (char **)words->pdata + start;
  const guint left = words->len - start;
  if (left >= 2 && g_str_equal(word[0], "-mllvm"))
    return g_str_has_prefix(word[1], "-fpnarrow") ? 1 : 0;
  if (left >= 4 && g_str_equal(word[0], "-Xclang") && g_str_equal(word[1], "-mllvm"))
    return g_str_has_prefix(word[3], "-fpnarrow") ? 3 : 0;
  return 0;
}

static bool silences_all(const invocation *call, const char *word) {
  return call->language != TOOLCHAIN_FORTRAN &&
         (g_str_equal(word, "-w") || g_str_equal(word, "--no-warnings"));
}

// Nothing gets past clang's -w. These go last among the options, since -w also beats later ones.
static void silence_all_but_findings(invocation *call, guint end_of_options) {
  static const char *const flags[] = {"-Wno-everything", "-Wno-error", "-Wpass-failed",
                                      "-Wno-error=pass-failed"};
  for (guint i = 0; i < G_N_ELEMENTS(flags); i++)
    g_ptr_array_insert(call->arguments, (int)(end_of_options + i), g_strdup(flags[i]));
}

invocation read_invocation(toolchain_language language, const GPtrArray *words) {
  invocation call = {.language = language,
                     .arguments = g_ptr_array_new_with_free_func(g_free),
                     .plugin_options = g_ptr_array_new_with_free_func(g_free),
                     .inputs = g_ptr_array_new_with_free_func(g_free)};
  bool only_inputs = false, is_silent = false;
  guint end_of_options = 0;
  for (guint i = 0; i < words->len; i++) {
    const char *word = words->pdata[i];
    const char *next = i + 1 < words->len ? words->pdata[i + 1] : NULL;
    const guint forwarding = words_before_plugin_option(words, i);
    if (only_inputs) {
      toolchain_add(call.arguments, word, NULL);
      toolchain_add(call.inputs, word, NULL);
    } else if (forwarding) {
      i += forwarding;
      read_word(&call, words->pdata[i]);
    } else if (toolchain_takes_value(word)) {
      if (!next)
        toolchain_refuse("%s needs a value", word);
      toolchain_add(call.arguments, word, words->pdata[++i], NULL);
    } else if (silences_all(&call, word)) {
      is_silent = true;
    } else {
      only_inputs = g_str_equal(word, "--");
      read_word(&call, word);
    }
    end_of_options = only_inputs ? end_of_options : call.arguments->len;
  }
  if (is_silent)
    silence_all_but_findings(&call, end_of_options);
  return call;
}

void clear_invocation(invocation *call) {
  g_ptr_array_unref(call->arguments);
  g_ptr_array_unref(call->plugin_options);
  g_ptr_array_unref(call->inputs);
  g_free(call->compiler);
}

bool has_option(const invocation *call, ...) {
  bool found = false;
  va_list options;
  va_start(options, call);
  for (const char *option; (option = va_arg(options, const char *));)
    for (guint i = 0; i < call->arguments->len; i++) {
      found |= g_str_equal(call->arguments->pdata[i], option);
      i += toolchain_takes_value(call->arguments->pdata[i]);
    }
  va_end(options);
  return found;
}

const char *option_value(const invocation *call, const char *name) {
  const char *value = NULL;
  for (guint i = 0; i < call->arguments->len; i++) {
    const char *word = call->arguments->pdata[i];
    const bool separate = toolchain_takes_value(word) && ++i < call->arguments->len;
    if (g_str_has_prefix(word, name))
      value = separate ? call->arguments->pdata[i] : word + strlen(name);
  }
  return value;
}

bool asks_for_debug_info(const invocation *call) {
  return has_option(call, "-g", "-g1", "-g2", "-g3", "-ggdb", "-ggdb1", "-ggdb2", "-ggdb3",
                    "-gline-tables-only", NULL);
}

bool may_compile(const invocation *call) {
  g_autoptr(GRegex) built = g_regex_new("\\.(o|obj|a|so(\\.[0-9]+)*)$", G_REGEX_RAW, 0, NULL);
  for (guint i = 0; i < call->inputs->len; i++)
    if (!g_regex_match(built, call->inputs->pdata[i], 0, NULL))
      return true;
  return false;
}
