// The subcommands of fpnarrow.
#ifndef FPN_COMMANDS_H
#define FPN_COMMANDS_H

// Name, entry point and summary, in the order of --help. An entry point gets its own name as
// argv[0], and returns the exit status.
// clang-format off
#define COMMANDS(X) \
  X("run", run_command, "Run a program in one format") \
  X("sweep", sweep_command, "Find out how many bits a program needs") \
  X("profile", profile_command, "Show where a program overflows, absorbs, cancels or spins") \
  X("tune", tune_command, "Find a narrow format for each function") \
  X("scan", scan_command, "Show in the source what the plugin cannot see or will not reduce") \
  X("flags", flags_command, "Print the compiler flags that load the plugin") \
  X("formats", formats_command, "Show the range, epsilon and special values of formats") \
  X("help", help_command, "Show this list, or the options of a command")
// clang-format on

#define X(name, entry, summary) int entry(int argc, char **argv);
COMMANDS(X)
#undef X

#endif
