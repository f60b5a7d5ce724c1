// The options of fpnarrow scan.
#include "cli.h"
#include "document/publish.h"
#include "scan.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>

typedef struct {
  char *spec, *database, *json;
  int jobs;
  gboolean werror;
  GStrv files;
  GPtrArray *compiler_flags;
} request;

static bool is_compiler_flag(const char *word) {
  if (g_str_has_prefix(word, "--"))
    return toolchain_has_long_option(word);
  return word[0] == '@' || (word[0] == '-' && !matches("^-[pjh]?$", word));
}

// GLib would read -fopenmp as a row of short options, so the compiler's flags are set aside first.
static GStrv own_arguments(char **argv, GPtrArray *compiler_flags) {
  g_autoptr(GPtrArray) own = g_ptr_array_new();
  toolchain_add(own, *argv++, NULL);
  for (bool past_dashes = false; *argv; argv++)
    if (!past_dashes && g_str_equal(*argv, "--")) {
      past_dashes = true;
    } else if (matches("^-j[0-9]+$", *argv)) {
      toolchain_add(own, "-j", *argv + 2, NULL);
    } else if (past_dashes || is_compiler_flag(*argv)) {
      toolchain_expand_argument(compiler_flags, *argv, NULL);
      if (argv[1] && toolchain_takes_value(*argv))
        toolchain_add(compiler_flags, *++argv, NULL);
    } else {
      toolchain_add(own, *argv, NULL);
    }
  g_ptr_array_add(own, NULL);
  return (GStrv)g_ptr_array_steal(own, NULL);
}

static request read_request(char **argv) {
  request asked = {.jobs = usable_processors(),
                   .compiler_flags = g_ptr_array_new_with_free_func(g_free)};
  const GOptionEntry entries[] = {
      TEXT_OPTION("format", &asked.spec, "SPEC",
                  "The format to check against; default the build's own, else fp32"),
      {"build", 'p', 0, G_OPTION_ARG_FILENAME, (void *)&asked.database,
       "Take files and flags from compile_commands.json there", "BUILD_DIR"},
      TEXT_OPTION("json", &asked.json, "FILE", "Also write the findings as JSON"),
      {"jobs", 'j', 0, G_OPTION_ARG_INT, &asked.jobs, "Read N files at a time", "N"},
      FLAG_OPTION("werror", &asked.werror, "Exit with 1 if there is a finding"),
      LIST_OPTION(G_OPTION_REMAINING, &asked.files, NULL, NULL),
      {0}};
  g_autoptr(GOptionContext) options = g_option_context_new("[FILES] [COMPILER FLAGS]");
  g_option_context_set_summary(
      options,
      "Shows, before any run, what the plugin cannot see or will not reduce in C and C++.");
  g_option_context_add_main_entries(options, entries, NULL);
  g_auto(GStrv) own = own_arguments(argv, asked.compiler_flags);
  g_autoptr(GError) error = NULL;
  if (!g_option_context_parse_strv(options, &own, &error) ||
      !check_destinations(&(destinations){.json = asked.json}, &error))
    toolchain_refuse("%s", error->message);
  if (asked.jobs < 1)
    toolchain_refuse("-j needs a number from 1 up, not %d", asked.jobs);
  if (asked.spec)
    toolchain_parse_spec(asked.spec);
  return asked;
}

static const char *nearby_database(void) {
  static const char *const usual[] = {"compile_commands.json", "build/compile_commands.json"};
  for (size_t i = 0; i < G_N_ELEMENTS(usual); i++)
    if (g_file_test(usual[i], G_FILE_TEST_EXISTS))
      return usual[i];
  toolchain_refuse("name the source files, or with -p the folder of compile_commands.json");
}

static void add_named_files(GPtrArray *units, const request *asked) {
  g_autofree char *folder = g_get_current_dir();
  g_autoptr(GPtrArray) command = g_ptr_array_new();
  g_ptr_array_add(command, "cc");
  g_ptr_array_extend(command, asked->compiler_flags, NULL, NULL);
  for (char **file = asked->files; *file; file++) {
    if (g_file_test(*file, G_FILE_TEST_IS_DIR))
      toolchain_refuse("%s is a folder; name its source files, or its build folder with -p", *file);
    unit *source = new_unit(*file, folder, command, asked->spec);
    if (source)
      g_ptr_array_add(units, source);
  }
}

static int scan(const request *asked) {
  g_autoptr(GPtrArray) units = g_ptr_array_new_with_free_func(free_unit);
  if (asked->database || !asked->files)
    read_database(units, asked->database ? asked->database : nearby_database(), asked->files,
                  asked->compiler_flags, asked->spec);
  else
    add_named_files(units, asked);
  scan_units(units, asked->jobs);

  g_autoptr(GPtrArray) findings = merged_findings(units);
  // The file first: a reader that closes the pipe early must not cost it.
  if (asked->json)
    write_json(asked->json, units, findings);
  print_findings(findings, is_standard_output(asked->json) ? stderr : stdout);
  if (fflush(stdout) != 0 || ferror(stdout))
    toolchain_refuse("cannot write to standard output");
  print_summary(units, findings);

  bool any_read = false;
  for (guint i = 0; i < units->len; i++) {
    const unit *source = units->pdata[i];
    if (source->errors->len > 0)
      return STATUS_ERROR;
    any_read |= source->arguments != NULL;
  }
  if (!any_read)
    toolchain_refuse("there is no C, C++ or CUDA file to scan");
  return asked->werror && findings->len > 0 ? STATUS_NOT_MET : STATUS_OK;
}

int main(int argc, char **argv) {
  (void)argc;
  (void)setlocale(LC_CTYPE, "");
  g_set_prgname("fpnarrow scan");
  const request asked = read_request(argv);
  const int status = scan(&asked);
  g_free(asked.spec);
  g_free(asked.database);
  g_free(asked.json);
  g_strfreev(asked.files);
  g_ptr_array_unref(asked.compiler_flags);
  return status;
}
