// Tells a command's own options from the compiler's and the program's.
#include "program/program.h"

#include "cli.h"
#include "toolchain/toolchain.h"

#include <errno.h>
#include <unistd.h>

static const char program_forms[] =
    "PROGRAM is source files with compiler flags, then -- and the program's arguments:\n"
    "  solver.c mesh.c -O3 -Iinclude -- input.txt\n"
    "or -- and a command that was built with fpnarrow-cc, -c++ or -fortran:\n"
    "  -- mpirun -n 4 ./solver input.txt\n\n"
    "`man fpnarrow` has more.";

const char *wrapper_for(const char *path) {
  static const char *const wrappers[] = {[TOOLCHAIN_C] = "fpnarrow-cc",
                                         [TOOLCHAIN_CXX] = "fpnarrow-c++",
                                         [TOOLCHAIN_FORTRAN] = "fpnarrow-fortran"};
  toolchain_language language;
  return toolchain_is_source(path, &language) ? wrappers[language] : NULL;
}

bool parse_spec(const char *option, const char *text, fpn_spec *spec, GError **error) {
  const char *reason = fpn_parse_spec(text, spec);
  return !reason || fail(error, "bad %s '%s': %s; %s", option, text, reason, FPN_VALID_FORMATS);
}

bool is_run_time_spec(const char *text) {
  fpn_spec spec;
  fpn_parse_spec(text, &spec);
  bool fits = !fpn_refuse_at_run_time(spec.format);
  for (fpn_rule rule; fpn_next_rule(&spec.rules, &rule);)
    fits &= !fpn_refuse_at_run_time(rule.format);
  return fits;
}

bool has_tree_rule(const char *text) {
  fpn_spec spec;
  fpn_parse_spec(text, &spec);
  for (fpn_rule rule; fpn_next_rule(&spec.rules, &rule);)
    if (rule.kind == FPN_TREE_RULE)
      return true;
  return false;
}

// How many words, from this one on, belong to one of our options.
static int own_words(const GOptionEntry *const *tables, const char *word, GPtrArray *own) {
  for (; *tables; tables++)
    for (const GOptionEntry *entry = *tables; entry->long_name; entry++) {
      const bool is_short = entry->short_name && word[0] == '-' && word[1] == entry->short_name;
      if (is_short && word[2]) { // -j4, which GLib does not know
        add_printf(own, "--%s=%s", entry->long_name, word + 2);
        return 1;
      }
      if (is_short || (g_str_has_prefix(word, "--") && g_str_equal(word + 2, entry->long_name))) {
        toolchain_add(own, word, NULL);
        return entry->arg == G_OPTION_ARG_NONE ? 1 : 2;
      }
    }
  if (g_str_has_prefix(word, "--") ? toolchain_has_long_option(word) : !g_str_equal(word, "-h"))
    return 0;
  toolchain_add(own, word, NULL);
  return 1;
}

static void sort_words(char **words, const GOptionEntry *const *tables, GPtrArray *own,
                       program *subject) {
  for (; *words && !g_str_equal(*words, "--"); words++) {
    const int count = own_words(tables, *words, own);
    if (count == 0)
      toolchain_add(subject->compiler_words, *words, NULL);
    if (words[1] && (count == 2 || (count == 0 && toolchain_takes_value(*words))))
      toolchain_add(count ? own : subject->compiler_words, *++words, NULL);
  }
  subject->arguments = g_strdupv(*words ? words + 1 : words);
}

static bool check_compiler_words(const GPtrArray *words, GError **error) {
  for (guint i = 0; i < words->len; i++)
    if (g_str_has_prefix(words->pdata[i], "-fpnarrow-format"))
      return fail(error, "leave out %s: --format or --formats chooses the format",
                  (char *)words->pdata[i]);
  bool has_source = false;
  for (guint i = 0; i < words->len; i++) {
    const char *word = words->pdata[i];
    if (g_strv_contains((const char *[]){"-o", "-c", "-S", "-E", "-shared", NULL}, word))
      return fail(error, "leave out %s: fpnarrow builds and names the program itself", word);
    if (toolchain_takes_value(word))
      i++;
    else if (!strchr("-@", *word) && access(word, R_OK) != 0)
      return fail(error, "cannot read '%s': %s; a program's own arguments go after --", word,
                  g_strerror(errno));
    else
      has_source |= wrapper_for(word) || *word == '@';
  }
  return has_source || fail(error, "'%s' is no C, C++ or Fortran source; put -- before a command",
                            (char *)words->pdata[0]);
}

static bool check_program(const program *subject, GError **error) {
  const GPtrArray *words = subject->compiler_words;
  if (subject->build_command && (words->len || !subject->arguments[0]))
    return fail(error, "--build takes no sources, and needs the command to run after --, as in "
                       "--build 'make -j4' -- ./app");
  if (words->len)
    return check_compiler_words(words, error);
  const char *name = subject->arguments[0];
  if (!name)
    return fail(error, "no program was given: name source files, or a command after --");
  g_autofree char *found = g_find_program_in_path(name);
  if (!found && !strchr(name, '/') && g_file_test(name, G_FILE_TEST_IS_REGULAR))
    return wrapper_for(name) ? fail(error, "'%s' is a source file, and goes before --", name)
                             : fail(error, "'%s' is not on PATH; write ./%s", name, name);
  return true;
}

bool read_command_line(char **argv, const char *summary, const GOptionEntry *const *tables,
                       program *subject, GError **error) {
  subject->compiler_words = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) own = g_ptr_array_new();
  toolchain_add(own, argv[0], NULL);
  sort_words(argv + 1, tables, own, subject);
  g_ptr_array_add(own, NULL);
  g_auto(GStrv) words = (char **)g_ptr_array_steal(own, NULL);

  g_autoptr(GOptionContext) context = g_option_context_new("PROGRAM");
  g_option_context_set_summary(context, summary);
  g_option_context_set_description(context, program_forms);
  for (; *tables; tables++)
    g_option_context_add_main_entries(context, *tables, NULL);
  g_autoptr(GError) slip = NULL;
  if (!g_option_context_parse_strv(context, &words, &slip))
    return fail(error, "%s; `%s --help` lists the options", slip->message, g_get_prgname());
  return check_program(subject, error);
}

void clear_program(program *subject) {
  g_clear_pointer(&subject->compiler_words, g_ptr_array_unref);
  g_clear_pointer(&subject->arguments, g_strfreev);
  g_clear_pointer(&subject->build_command, g_free);
}

static void append_word(GString *line, const char *word) {
  g_autofree char *text = toolchain_quote(word);
  g_string_append_printf(line, "%s%s", line->len ? " " : "", text);
}

char *describe_program(const program *subject) {
  g_autoptr(GString) line = g_string_new(NULL);
  for (guint i = 0; i < subject->compiler_words->len; i++)
    append_word(line, subject->compiler_words->pdata[i]);
  if (line->len && subject->arguments[0])
    append_word(line, "--");
  for (char **word = subject->arguments; *word; word++)
    append_word(line, *word);
  return g_utf8_make_valid(line->str, -1);
}
