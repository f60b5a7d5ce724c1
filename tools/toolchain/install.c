// Finds this install's files, wherever it was moved, and the compilers that can load its plugin.
#include "toolchain/toolchain.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

char *toolchain_file(const char *relative) {
  g_autoptr(GError) error = NULL;
  g_autofree char *program = g_file_read_link("/proc/self/exe", &error);
  if (!program)
    toolchain_refuse("cannot tell where fpnarrow is installed: %s", error->message);
  g_autofree char *prefix = g_canonicalize_filename("../..", program);
  char *path = g_build_filename(prefix, relative, NULL);
  if (!g_file_test(path, G_FILE_TEST_EXISTS))
    toolchain_refuse("%s is missing; the folders of an install must move together", path);
  return path;
}

// The LLVM major version of a clang or flang, or NULL for any other program.
static char *llvm_release(const char *compiler) {
  char *command[] = {(char *)compiler, "--version", NULL};
  g_autofree char *banner = NULL;
  if (!g_spawn_sync(NULL, command, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &banner, NULL,
                    NULL, NULL))
    return NULL;
  g_autoptr(GRegex) pattern = g_regex_new("[cf]lang(?:-new)? version ([0-9]+)", 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  return g_regex_match(pattern, banner, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static char *checked_choice(const char *chosen, const char *package) {
  char *path = g_find_program_in_path(chosen);
  if (!path)
    toolchain_refuse("the compiler '%s' was not found; the plugin needs %s " LLVM_MAJOR, chosen,
                     package);
  g_autofree char *release = llvm_release(path);
  if (g_strcmp0(release, LLVM_MAJOR) != 0)
    toolchain_refuse("%s is %s%s, and the plugin loads only into %s " LLVM_MAJOR, path,
                     release ? "from LLVM " : "not from LLVM", release ? release : "", package);
  return path;
}

static char *matching_compiler(const char *name) {
  g_autofree char *built_with = g_strconcat(LLVM_BINDIR "/", name, NULL);
  g_autofree char *numbered = g_strconcat(name, "-" LLVM_MAJOR, NULL);
  const char *const candidates[] = {built_with, numbered, name};
  // A folder such as /usr/bin may hold another release by now; only its own answer tells.
  for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++) {
    g_autofree char *path = g_find_program_in_path(candidates[i]);
    if (!path)
      continue;
    const bool named_for_release = strstr(candidates[i], "-" LLVM_MAJOR);
    g_autofree char *release = named_for_release ? g_strdup(LLVM_MAJOR) : llvm_release(path);
    if (g_strcmp0(release, LLVM_MAJOR) == 0)
      return g_strdup(path);
  }
  return NULL;
}

char *toolchain_compiler(toolchain_language language, const char *chosen) {
  static const char *const names[] = {
      [TOOLCHAIN_C] = "clang", [TOOLCHAIN_CXX] = "clang++", [TOOLCHAIN_FORTRAN] = "flang"};
  const char *package = language == TOOLCHAIN_FORTRAN ? "flang" : "clang";
  if (chosen)
    return checked_choice(chosen, package);
  char *path = matching_compiler(names[language]);
  if (!path && language == TOOLCHAIN_FORTRAN)
    path = matching_compiler("flang-new"); // its name before LLVM 20
  if (!path)
    toolchain_refuse("the plugin needs %s " LLVM_MAJOR ", which is neither in " LLVM_BINDIR
                     " nor on PATH; on Debian, install %s-" LLVM_MAJOR,
                     names[language], package);
  return path;
}

char *toolchain_llvm_tool(const char *name) {
  g_autofree char *built_with = g_strconcat(LLVM_BINDIR "/", name, NULL);
  g_autofree char *numbered = g_strconcat(name, "-" LLVM_MAJOR, NULL);
  char *path = g_find_program_in_path(built_with);
  if (!path)
    path = g_find_program_in_path(numbered);
  if (!path)
    toolchain_refuse("found neither %s nor %s; on Debian, install %s-" LLVM_MAJOR, built_with,
                     numbered, g_str_has_prefix(name, "clang") ? "clang-tools" : "llvm");
  return path;
}

void toolchain_run(GPtrArray *command) {
  g_ptr_array_add(command, NULL);
  execv(command->pdata[0], (char **)command->pdata);
  toolchain_refuse("cannot run %s: %s", (char *)command->pdata[0], g_strerror(errno));
}
