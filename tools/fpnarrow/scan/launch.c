// fpnarrow scan is a program of its own, so that no other subcommand waits for libclang to load.
#include "cli.h"
#include "commands.h"
#include "toolchain/toolchain.h"

#include <errno.h>
#include <unistd.h>

int scan_command(int argc, char **argv) {
  (void)argc;
  g_autofree char *scanner = toolchain_file("libexec/fpnarrow-scan");
  execv(scanner, argv);
  return complain("cannot run %s: %s", scanner, g_strerror(errno));
}
