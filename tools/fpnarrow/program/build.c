// Builds PROGRAM through the compiler wrappers.
#include "program/program.h"

#include "cli.h"
#include "program/mirror.h"
#include "program/process.h"
#include "terminal.h"
#include "toolchain/toolchain.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
  const program *subject;
  const char *const *options;
  const char *folder;
  executable *built;
} build;

// A line at a time, because a run's log may be of any size.
void collect_warnings(const char *log, GPtrArray *warnings) {
  FILE *stream = fopen(log, "re");
  if (!stream)
    return;
  g_autoptr(GRegex) colour = g_regex_new("\\e\\[[0-9;]*m| \\[-W[-a-z=]+\\]|\\R", 0, 0, NULL);
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < warnings->len; i++)
    g_hash_table_add(seen, warnings->pdata[i]);
  char *line = NULL;
  for (size_t room = 0; getline(&line, &room, stream) >= 0;) {
    const char *message = strstr(line, "warning: "), *own = strstr(line, "fpnarrow: warning: ");
    if (!own && !(message && (strstr(message, "fpnarrow: ") || strstr(message, "-Wpass-failed"))))
      continue;
    g_autofree char *valid = g_utf8_make_valid(own ? own : line, -1);
    char *text = g_regex_replace_literal(colour, valid, -1, 0, "", 0, NULL);
    if (g_hash_table_contains(seen, text)) {
      g_free(text);
    } else {
      g_hash_table_add(seen, text);
      g_ptr_array_add(warnings, text);
    }
  }
  free(line);
  (void)fclose(stream);
}

static bool run_step(const build *job, char **command, char **environment, GError **error) {
  g_autofree char *log = g_build_filename(job->folder, "build.log", NULL);
  const launch request = {.command = command,
                          .environment = environment,
                          .folder = job->built->folder,
                          .output_path = log,
                          .error_path = log};
  outcome result;
  if (!run_process(&request, &result, error))
    return false;
  collect_warnings(log, job->built->warnings);
  if (result.ending == EXITED && result.code == 0)
    return true;
  g_autofree char *ending_text = describe_outcome(&result), *tail = log_tail(log, 30);
  return fail(error, "the build ended with %s:\n%s", ending_text, tail);
}

// The user's flags come later, and so overrule ours.
static GPtrArray *start_command(const build *job, const char *wrapper) {
  GPtrArray *command = g_ptr_array_new_with_free_func(g_free);
  g_autofree char *relative = g_build_filename("bin", wrapper, NULL);
  g_ptr_array_add(command, toolchain_file(relative));
  toolchain_add(command, "-O2", NULL);
  if (g_str_has_suffix(wrapper, "fortran"))
    toolchain_add(command, "-module-dir", job->folder, NULL);
  for (const char *const *option = job->options; *option; option++)
    toolchain_add(command, *option, NULL);
  return command;
}

static bool run_compiler(const build *job, GPtrArray *command, const char *product,
                         GError **error) {
  toolchain_add(command, "-o", product, NULL);
  g_ptr_array_add(command, NULL);
  return run_step(job, (char **)command->pdata, NULL, error);
}

static bool suits_language(const char *flag, const char *wrapper) {
  if (!g_str_has_prefix(flag, "-std=") && !g_str_has_prefix(flag, "--std="))
    return true;
  if (strstr(flag, "++"))
    return g_str_has_suffix(wrapper, "++");
  return g_str_has_suffix(wrapper, strstr(flag, "=f") ? "fortran" : "cc");
}

// Appends the flags that `wrapper` needs for compiling alone.
static void add_compile_flags(GPtrArray *command, const GPtrArray *words, const char *wrapper) {
  for (guint i = 0; i < words->len; i++) {
    const char *word = words->pdata[i];
    const char *value = toolchain_takes_value(word) && ++i < words->len ? words->pdata[i] : NULL;
    if (!matches("^([^-@]|-[lL]|-Wl,|-Xlinker)", word) && suits_language(word, wrapper))
      toolchain_add(command, word, value, NULL);
  }
}

// Each language's run-time library comes with its own driver, and Fortran's is the hardest to name.
static const char *linking_wrapper(const GPtrArray *words, bool *has_cxx) {
  bool has_fortran = false;
  for (guint i = 0; i < words->len; i += 1 + toolchain_takes_value(words->pdata[i])) {
    const char *wrapper = wrapper_for(words->pdata[i]);
    *has_cxx |= wrapper && g_str_has_suffix(wrapper, "++");
    has_fortran |= wrapper && g_str_has_suffix(wrapper, "fortran");
  }
  if (has_fortran)
    return "fpnarrow-fortran";
  return *has_cxx ? "fpnarrow-c++" : "fpnarrow-cc";
}

static bool build_sources(const build *job, GError **error) {
  const GPtrArray *words = job->subject->compiler_words;
  bool has_cxx = false;
  const char *linker = linking_wrapper(words, &has_cxx);
  g_autoptr(GPtrArray) command = start_command(job, linker);
  for (guint i = 0; i < words->len; i++) {
    const char *word = words->pdata[i], *wrapper = wrapper_for(word);
    if (toolchain_takes_value(word) && i + 1 < words->len) {
      toolchain_add(command, word, words->pdata[++i], NULL);
    } else if (wrapper && !g_str_equal(wrapper, linker)) {
      g_autofree char *object = g_strdup_printf("%s/%u.o", job->folder, i);
      g_autoptr(GPtrArray) compile = start_command(job, wrapper);
      add_compile_flags(compile, words, wrapper);
      toolchain_add(compile, "-c", word, NULL);
      if (!run_compiler(job, compile, object, error))
        return false;
      toolchain_add(command, object, NULL);
    } else if (suits_language(word, linker)) {
      toolchain_add(command, word, NULL);
    }
  }
  toolchain_add(command, "-lm", has_cxx && !g_str_has_suffix(linker, "++") ? "-lstdc++" : NULL,
                NULL);

  GPtrArray *run = g_ptr_array_new();
  g_ptr_array_add(run, g_build_filename(job->folder, "program", NULL));
  for (char **argument = job->subject->arguments; *argument; argument++)
    toolchain_add(run, *argument, NULL);
  g_ptr_array_add(run, NULL);
  job->built->command = (char **)g_ptr_array_free(run, false);
  return run_compiler(job, command, job->built->command[0], error);
}

// Shells, make and CMake would each split or expand rules, so those go in a response file. It is
// in memory, where its path has no blanks, and lasts until we exit.
static char *options_for_shell(const build *job, GError **error) {
  g_autofree char *joined = g_strjoinv(" ", (char **)job->options);
  if (matches("^(-[-=:\\w]+( |$))+$", joined))
    return TAKE(joined);
  const int descriptor = memfd_create("options", MFD_CLOEXEC);
  bool written = descriptor >= 0;
  for (const char *const *option = job->options; written && *option; option++) {
    g_autofree char *quoted = toolchain_quote(*option);
    written = dprintf(descriptor, "%s\n", quoted) > 0;
  }
  if (written)
    return g_strdup_printf("@/proc/%d/fd/%d", getpid(), descriptor);
  fail(error, "cannot pass on the rules: %s", g_strerror(errno));
  return NULL;
}

// The options are part of $CC, where compiler caches and CMake's records see them. The wrappers
// come through PATH, because a blank in $CC's path would split it.
static char **build_environment(const build *job, const char *options) {
  static const char *const variables[][2] = {
      {"CC", "cc"},       {"CXX", "c++"},       {"FC", "fortran"},
      {"MPICH_CC", "cc"}, {"MPICH_CXX", "c++"}, {"MPICH_FC", "fortran"},
      {"OMPI_CC", "cc"},  {"OMPI_CXX", "c++"},  {"OMPI_FC", "fortran"}};
  g_autofree char *bin = toolchain_file("bin");
  g_autofree char *path = g_strjoin(":", bin, g_getenv("PATH"), NULL);
  char **environment = g_environ_setenv(g_get_environ(), "PATH", path, true);
  for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
    g_autofree char *compiler = g_strdup_printf("fpnarrow-%s %s", variables[i][1], options);
    environment = g_environ_setenv(environment, variables[i][0], compiler, true);
  }
  environment = g_environ_setenv(environment, "PWD", job->built->folder, true);
  return g_environ_unsetenv(environment, "FPNARROW_FORMAT");
}

// In a copy, so that each format has a build of its own and the user's is left alone.
static bool build_project(const build *job, GError **error) {
  g_autofree char *options = options_for_shell(job, error);
  if (!options)
    return false;
  g_autoptr(mirror) plan = mirror_plan(".", MIRROR_FOR_BUILD, NULL, error);
  job->built->folder = plan ? mirror_make(plan, job->folder, error) : NULL;
  if (!job->built->folder)
    return false;
  g_autofree char *current = g_get_current_dir(), *original = g_strconcat(current, "/", NULL);
  job->built->command = g_strdupv(job->subject->arguments);
  for (char **word = job->built->command; *word; word++)
    if (g_str_has_prefix(*word, original)) {
      g_autofree char *absolute = *word;
      *word = g_strconcat("./", absolute + strlen(original), NULL);
    }
  g_auto(GStrv) environment = build_environment(job, options);
  return run_step(job, (char *[]){"/bin/sh", "-c", job->subject->build_command, NULL}, environment,
                  error);
}

// NOLINTBEGIN(clang-analyzer-unix.Malloc): it does not know g_autoptr
executable *build_program(const program *subject, const char *const *options, workspace *space,
                          GError **error) {
  g_autoptr(executable) built = g_new0(executable, 1);
  built->warnings = g_ptr_array_new_with_free_func(g_free);
  if (!subject->build_command)
    built->folder = g_get_current_dir();
  if (!can_build(subject)) {
    built->command = g_strdupv(subject->arguments);
    return TAKE(built);
  }
  show_progress("Building with %s", options[0]);
  g_autofree char *folder = workspace_add_folder(space, "build", error);
  const build job = {subject, options, folder, built};
  if (!folder || !(subject->build_command ? build_project : build_sources)(&job, error))
    return NULL;
  return TAKE(built);
}
// NOLINTEND(clang-analyzer-unix.Malloc)

executable *build_in_format(const program *subject, const char *spec, workspace *space,
                            GError **error) {
  g_autofree char *option = g_strconcat("-fpnarrow-format=", spec, NULL);
  const char *const options[] = {option, has_tree_rule(spec) ? "-fpnarrow-scopes" : NULL, NULL};
  return build_program(subject, options, space, error);
}

bool is_all_sources(const program *subject) {
  static const char linked[] = "^([^-]|-l(?!(m|pthread|stdc\\+\\+)$)|-Wl,|-Xlinker)";
  const GPtrArray *words = subject->compiler_words;
  for (guint i = 0; i < words->len; i += 1 + toolchain_takes_value(words->pdata[i]))
    if (!wrapper_for(words->pdata[i]) && matches(linked, words->pdata[i]))
      return false;
  return words->len;
}

bool may_call_setter(const executable *fixed) {
  static const char setter[] = "fpnarrow_set_";
  g_autoptr(GMappedFile) image = g_mapped_file_new(fixed->command[0], false, NULL);
  return !image || memmem(g_mapped_file_get_contents(image), g_mapped_file_get_length(image),
                          setter, strlen(setter));
}

void executable_free(executable *built) {
  g_free(built->folder);
  g_strfreev(built->command);
  g_ptr_array_unref(built->warnings);
  g_free(built);
}
