// Chooses the subcommand.
#include "cli.h"
#include "commands.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>

static const struct {
  const char *name;
  int (*entry)(int argc, char **argv);
  const char *summary;
} commands[] = {
#define X(name, entry, summary) {name, entry, summary},
    COMMANDS(X)
#undef X
};

static void list_commands(FILE *stream) {
  (void)fputs("Usage: fpnarrow COMMAND [OPTION...]\n\n"
              "Finds out how a program behaves when its doubles are narrower.\n\nCommands:\n",
              stream);
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    (void)fprintf(stream, "  %-9s%s\n", commands[i].name, commands[i].summary);
  (void)fputs("\n`fpnarrow COMMAND --help` shows a command's options.\n", stream);
}

static int dispatch(int argc, char **argv) {
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    if (g_ascii_strcasecmp(argv[0], commands[i].name) == 0) {
      g_autofree char *title = g_strconcat("fpnarrow ", commands[i].name, NULL);
      g_set_prgname(title);
      return commands[i].entry(argc, argv);
    }
  return complain("there is no command '%s'; `fpnarrow --help` lists them", argv[0]);
}

int help_command(int argc, char **argv) {
  if (argc > 1 && argv[1][0] != '-')
    return dispatch(2, (char *[]){argv[1], "--help", NULL});
  list_commands(stdout);
  return STATUS_OK;
}

static int choose(int argc, char **argv) {
  if (argc == 0) {
    list_commands(stderr);
    return STATUS_ERROR;
  }
  if (g_str_equal(argv[0], "--help") || g_str_equal(argv[0], "-h"))
    return help_command(argc, argv);
  if (g_str_equal(argv[0], "--version")) {
    puts("fpnarrow " FPNARROW_VERSION);
    return STATUS_OK;
  }
  return dispatch(argc, argv);
}

int main(int argc, char **argv) {
  // Only the character set: numbers are read and written with a point everywhere.
  (void)setlocale(LC_CTYPE, "");
  const int status = choose(argc - 1, argv + 1);
  if (fflush(stdout) != 0 || ferror(stdout))
    return complain("cannot write to standard output: %s", g_strerror(errno));
  return status;
}
