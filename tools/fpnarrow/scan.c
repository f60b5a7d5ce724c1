// fpnarrow scan is a program of its own, so that no other subcommand waits for libclang to load.
#include "commands.h"
#include "toolchain/toolchain.h"

int scan_command(int argc, char **argv) {
  GPtrArray *command = g_ptr_array_new();
  g_ptr_array_add(command, toolchain_file("libexec/fpnarrow-scan"));
  for (int i = 1; i < argc; i++)
    g_ptr_array_add(command, argv[i]);
  toolchain_run(command);
}
