// The files of this install, the compilers that match its plugin, and their command lines.
#ifndef FPN_TOOLCHAIN_H
#define FPN_TOOLCHAIN_H

#include "format/format.h"

#include <glib.h>

typedef enum { TOOLCHAIN_C, TOOLCHAIN_CXX, TOOLCHAIN_FORTRAN } toolchain_language;

// Prints "PROGRAM: error: ..." and exits with status 2.
G_NORETURN void toolchain_refuse(const char *format, ...) G_GNUC_PRINTF(1, 2);

// Parses `text`, or refuses it with the reason and the valid forms.
fpn_spec toolchain_parse_spec(const char *text);

// The path of a file of this install, such as "lib/fpnarrow.so". Refuses if it is missing.
char *toolchain_file(const char *relative);

// The compiler of the plugin's LLVM release: `chosen` if that is not NULL. Refuses any other.
char *toolchain_compiler(toolchain_language language, const char *chosen);

// Another program of that release, such as "llvm-ar". Refuses if it is missing.
char *toolchain_llvm_tool(const char *name);

// Becomes the program that `command` starts with, by its path.
G_NORETURN void toolchain_run(GPtrArray *command);

// Searches for a regular expression in bytes, which need not be UTF-8.
static inline bool matches(const char *pattern, const char *text) {
  return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

// Appends a copy of each string, up to a NULL, to an array that owns its strings.
void toolchain_add(GPtrArray *words, ...) G_GNUC_NULL_TERMINATED;

// Checks an argument that starts with -fpnarrow, and returns it as the plugin reads it.
char *toolchain_plugin_option(const char *argument);

// For --help: a line on each of those options.
void toolchain_print_plugin_options(void);

// Appends the compiler flags that load the plugin and hand it `options`.
void toolchain_add_plugin_flags(GPtrArray *flags, toolchain_language language,
                                const GPtrArray *options);

// Appends `argument`, or the arguments in the file if it is @FILE. True if it read a file.
bool toolchain_expand_argument(GPtrArray *words, const char *argument, const char *folder);

// Appends the arguments in `text`, which is quoted as a response file is.
void toolchain_split_arguments(GPtrArray *words, const char *text);

// `word` as a shell and a response file both read it back.
char *toolchain_quote(const char *word);

// Whether `path` is named like a source file, and if so in which language.
bool toolchain_is_source(const char *path, toolchain_language *language);

// Whether clang has this option with two dashes. Any other is ours, or a slip.
bool toolchain_has_long_option(const char *word);

// Whether the argument after this clang option is its value.
bool toolchain_takes_value(const char *option);

#endif
