// PROGRAM, as every command takes it: sources to build, a project's own build, or a command.
#ifndef FPN_PROGRAM_H
#define FPN_PROGRAM_H

#include "format/format.h"
#include "program/workspace.h"

typedef struct {
  GPtrArray *compiler_words; // sources and flags; empty for a command
  char **arguments;          // what follows --
  char *build_command;       // for the caller's --build option to set
} program;

// Fills in `subject`, and the options of `tables`, a list that ends in NULL. Exits after --help.
bool read_command_line(char **argv, const char *summary, const GOptionEntry *const *tables,
                       program *subject, GError **error);
void clear_program(program *subject);

// Whether it can be built again in another format.
static inline bool can_build(const program *subject) {
  return subject->compiler_words->len || subject->build_command;
}

// As the user could type it.
char *describe_program(const program *subject);

// Refuses with the option's name, the text, the reason and the valid forms.
bool parse_spec(const char *option, const char *text, fpn_spec *spec, GError **error);

// Whether FPNARROW_FORMAT can carry all of a valid `spec`, and whether that has a tree: rule.
bool is_run_time_spec(const char *spec);
bool has_tree_rule(const char *spec);

// The wrapper that compiles this file, or NULL if it is no source.
const char *wrapper_for(const char *path);

typedef struct {
  char *folder; // in which, or in a mirror of which, the command runs
  char **command;
  GPtrArray *warnings; // the plugin's
} executable;

// `options` are the wrappers', up to a NULL. A command that is already built comes back as it is.
executable *build_program(const program *subject, const char *const *options, workspace *space,
                          GError **error);
// With `spec` fixed at compile time.
executable *build_in_format(const program *subject, const char *spec, workspace *space,
                            GError **error);

// A format that is fixed at compile time reaches no linked object, and refuses the setters.
bool is_all_sources(const program *subject);
bool may_call_setter(const executable *fixed);

// Adds each of the plugin's warnings in `log` that `warnings` lacks.
void collect_warnings(const char *log, GPtrArray *warnings);

void executable_free(executable *built);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(executable, executable_free)

#endif
