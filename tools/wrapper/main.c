// fpnarrow-cc, fpnarrow-c++ and fpnarrow-fortran: the matching compiler, with the plugin loaded.
#include "nvcc.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void print_help(const char *compiler) {
  printf("Usage: " WRAPPER_NAME " [OPTIONS] [COMPILER ARGUMENTS]\n\n"
         "Runs %s with the fpnarrow plugin.\n\nOptions:\n",
         compiler);
  toolchain_print_plugin_options();
  printf("  %-30s%s\n\nThe compiler's own help follows.\n\n", "-fpnarrow-compiler=PATH",
         "another copy of the compiler, of the same LLVM release");
  (void)fflush(stdout);
}

// What came in a response file may be too long for exec. A file in memory needs no cleaning up.
static void move_to_response_file(GPtrArray *command) {
  const int descriptor = memfd_create("arguments", 0);
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 1; i < command->len; i++) {
    g_autofree char *word = toolchain_quote(command->pdata[i]);
    g_string_append_printf(text, "%s\n", word);
  }
  if (descriptor < 0 || write(descriptor, text->str, text->len) != (ssize_t)text->len)
    toolchain_refuse("cannot pass on the response file: %s", g_strerror(errno));
  g_ptr_array_set_size(command, 1);
  g_ptr_array_add(command, g_strdup_printf("@/proc/self/fd/%d", descriptor));
}

int main(int argc, char **argv) {
  g_set_prgname(WRAPPER_NAME);
  g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
  bool from_file = false;
  for (int i = 1; i < argc; i++)
    from_file |= toolchain_expand_argument(words, argv[i], NULL);
  const toolchain_language language = WRAPPER_LANGUAGE;
  invocation call =
      language == TOOLCHAIN_CXX ? read_cuda_invocation(words) : read_invocation(language, words);

  g_autoptr(GPtrArray) command = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(command, toolchain_compiler(call.language, call.compiler));
  if (has_option(&call, "--help", NULL))
    print_help(command->pdata[0]);
  if (may_compile(&call)) {
    toolchain_add_plugin_flags(command, call.language, call.plugin_options);
    if (!asks_for_debug_info(&call))
      toolchain_add(command, "-gline-tables-only", NULL);
    add_cache_flags(command, &call);
  }
  for (guint i = 0; i < call.arguments->len; i++)
    toolchain_add(command, call.arguments->pdata[i], NULL);
  clear_invocation(&call);

  if (from_file)
    move_to_response_file(command);
  toolchain_run(command);
}
