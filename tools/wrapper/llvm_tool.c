// CMake takes "fpnarrow-" for a toolchain's prefix, and seeks LLVM's tools under it: the archiver
// for link-time optimisation, and the dependency scanner for C++20.
#include "nvcc.h"

// The scanner reads the compile command itself, so it must get one that plain clang understands.
static void add_plain_command(GPtrArray *command, char **wrapped) {
  g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
  for (char **word = wrapped + 1; *word; word++)
    toolchain_expand_argument(words, *word, NULL);
  invocation call = read_cuda_invocation(words);
  g_autofree char *headers = toolchain_file("lib/fpnarrow/include");
  g_ptr_array_add(command, toolchain_compiler(TOOLCHAIN_CXX, call.compiler));
  toolchain_add(command, "-isystem", headers, NULL);
  for (guint i = 0; i < call.arguments->len; i++)
    toolchain_add(command, call.arguments->pdata[i], NULL);
  clear_invocation(&call);
}

int main(int argc, char **argv) {
  g_set_prgname("fpnarrow-" TOOL_NAME);
  GPtrArray *command = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(command, toolchain_llvm_tool(TOOL_NAME));
  for (int i = 1; i < argc; i++) {
    toolchain_add(command, argv[i], NULL);
    if (g_str_equal(TOOL_NAME, "clang-scan-deps") && g_str_equal(argv[i], "--") && i + 1 < argc) {
      add_plain_command(command, argv + i + 1);
      break;
    }
  }
  toolchain_run(command);
}
