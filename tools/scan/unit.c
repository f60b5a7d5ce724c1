// Turns any compiler's command into one that libclang can parse with, and that writes no file.
#include "scan.h"
#include "wrapper/nvcc.h"

#include <string.h>

// Passes over launchers, as in `ccache g++`.
static guint compiler_position(const GPtrArray *command) {
  guint at = 0;
  while (at + 1 < command->len && matches("(^|/)(s?ccache|distcc|icecc)$", command->pdata[at]))
    at++;
  return at;
}

static void add_compiler(GPtrArray *arguments, const char *compiler) {
  g_autofree char *name = g_path_get_basename(compiler);
  // Its place tells libclang where the compiler's own headers are.
  g_ptr_array_add(arguments, toolchain_compiler(
                                 matches("\\+\\+|cxx", name) ? TOOLCHAIN_CXX : TOOLCHAIN_C, NULL));
  g_autoptr(GRegex) cross =
      g_regex_new("^(\\w+(-\\w+)+)-(gcc|g\\+\\+|clang)", G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  if (g_regex_match(cross, name, 0, &match)) {
    g_autofree char *triple = g_match_info_fetch(match, 1);
    g_ptr_array_add(arguments, g_strconcat("--target=", triple, NULL));
  }
}

static bool writes_a_file(const char *word) {
  return matches(
      "^(-[cSE]$|-o|--output|-M|-Wp,-M|--?save-temps|--serialize-diagnostics|-ftime-trace)", word);
}

static void add_flags(GPtrArray *arguments, const invocation *call) {
  char *const *words = (char **)call->arguments->pdata;
  for (guint i = 0; i < call->arguments->len && !g_str_equal(words[i], "--"); i++) {
    const char *word = words[i];
    const char *value = toolchain_takes_value(word) ? words[++i] : NULL;
    // A precompiled header may be missing or another compiler's. Its source is included beside it.
    if (value && g_str_equal(word, "-Xclang") && g_str_equal(value, "-include-pch"))
      i += 2;
    else if (word[0] == '-' && !writes_a_file(word) && !g_str_equal(word, "-include-pch"))
      toolchain_add(arguments, word, value, NULL);
  }
}

static char *spec_of_build(const invocation *call) {
  const char *spec = "dynamic";
  for (guint i = 0; i < call->plugin_options->len; i++)
    if (g_str_has_prefix(call->plugin_options->pdata[i], "-fpnarrow-format="))
      spec = strchr(call->plugin_options->pdata[i], '=') + 1;
  return g_strdup(spec);
}

unit *new_unit(const char *file, const char *folder, const GPtrArray *command, const char *spec) {
  if (matches("\\.(s|S|sx|asm)$", file))
    return NULL;
  unit *source = g_new0(unit, 1);
  source->file = g_canonicalize_filename(file, folder);
  source->folder = g_strdup(folder);
  source->findings = g_ptr_array_new_with_free_func(free_finding);
  source->errors = g_string_new(NULL);
  toolchain_language language;
  if (toolchain_is_source(source->file, &language) && language == TOOLCHAIN_FORTRAN)
    return source;

  const guint compiler = compiler_position(command);
  g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
  for (guint i = compiler + 1; i < command->len; i++)
    toolchain_expand_argument(words, command->pdata[i], folder);
  toolchain_add(words, source->file, NULL);
  invocation call = read_cuda_invocation(words);
  source->spec = spec ? g_strdup(spec) : spec_of_build(&call);
  source->arguments = g_ptr_array_new_with_free_func(g_free);
  add_compiler(source->arguments, command->pdata[compiler]);
  add_flags(source->arguments, &call);
  // libclang does not show the inside of an OpenMP region. From version 5, omp.h needs the pragmas.
  if (has_option(&call, "-fopenmp", NULL) || option_value(&call, "-fopenmp="))
    toolchain_add(source->arguments, "-D_OPENMP=201511", NULL);
  toolchain_add(source->arguments, "-fno-openmp", "-fno-openmp-simd", NULL);
  clear_invocation(&call);

  g_autofree char *headers = toolchain_file("lib/fpnarrow/include");
  // Unlike -w, -Wno-everything also lets through the old C that gcc accepts.
  toolchain_add(source->arguments, "-isystem", headers, "-working-directory", folder,
                "-Wno-everything", "--cuda-host-only", source->file, NULL);
  return source;
}

void free_unit(void *source) {
  unit *freed = source;
  g_free(freed->file);
  g_free(freed->folder);
  g_free(freed->spec);
  if (freed->arguments)
    g_ptr_array_unref(freed->arguments);
  g_ptr_array_unref(freed->findings);
  g_string_free(freed->errors, true);
  g_free(freed);
}
