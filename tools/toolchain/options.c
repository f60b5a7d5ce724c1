// The plugin's options, and the compiler flags that carry them.
#include "toolchain/toolchain.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void toolchain_refuse(const char *format, ...) {
  va_list values;
  va_start(values, format);
  g_autofree char *message = g_strdup_vprintf(format, values);
  va_end(values);
  (void)fprintf(stderr, "%s: error: %s\n", g_get_prgname() ? g_get_prgname() : "fpnarrow", message);
  exit(2);
}

fpn_spec toolchain_parse_spec(const char *text) {
  fpn_spec spec;
  const char *reason = fpn_parse_spec(text, &spec);
  if (reason)
    toolchain_refuse("bad format '%s': %s; %s", text, reason, FPN_VALID_FORMATS);
  return spec;
}

static char *checked_spec(const char *text) {
  toolchain_parse_spec(text);
  return g_strstrip(g_strdup(text));
}

static char *checked_math(const char *text) {
  static const char *const policies[] = {"warn", "error", "round", "ignore", NULL};
  char *policy = g_strstrip(g_ascii_strdown(text, -1));
  if (!g_strv_contains(policies, policy))
    toolchain_refuse("bad -fpnarrow-math '%s': it is one of warn, error, round and ignore", text);
  return policy;
}

static const struct {
  const char *name, *value;
  char *(*checked)(const char *value);
  const char *help;
} plugin_options[] = {
    {"-fpnarrow-format", "=SPEC", checked_spec, "the format; default dynamic"},
    {"-fpnarrow-device-format", "=SPEC", checked_spec, "the format of GPU code; default the same"},
    {"-fpnarrow-math", "=POLICY", checked_math,
     "for full-precision calls: warn (default), error, round or ignore"},
    {"-fpnarrow-scopes", "", NULL, "let FPNARROW_FORMAT carry rules"},
    {"-fpnarrow-profile", "", NULL, "record what each source line did"},
};

char *toolchain_plugin_option(const char *argument) {
  g_auto(GStrv) parts = g_strsplit(argument, "=", 2);
  g_autoptr(GString) known = g_string_new(NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(plugin_options); i++) {
    const char *name = plugin_options[i].name;
    g_string_append_printf(known, "%s%s%s", i ? ", " : "", name, plugin_options[i].value);
    if (strcmp(parts[0], name) != 0)
      continue;
    if (!parts[1] != !plugin_options[i].checked)
      toolchain_refuse("write '%s' as %s%s", argument, name, plugin_options[i].value);
    g_autofree char *value = parts[1] ? plugin_options[i].checked(parts[1]) : NULL;
    return g_strjoin("=", name, value, NULL);
  }
  toolchain_refuse("unknown option '%s'; the plugin's options are %s", argument, known->str);
}

void toolchain_print_plugin_options(void) {
  for (size_t i = 0; i < G_N_ELEMENTS(plugin_options); i++) {
    g_autofree char *form = g_strconcat(plugin_options[i].name, plugin_options[i].value, NULL);
    printf("  %-30s%s\n", form, plugin_options[i].help);
  }
}

void toolchain_add_plugin_flags(GPtrArray *flags, toolchain_language language,
                                const GPtrArray *options) {
  g_autofree char *plugin = toolchain_file("lib/fpnarrow.so");
  if (language == TOOLCHAIN_FORTRAN) {
    if (g_str_equal(LLVM_MAJOR, "19"))
      (void)fputs(
          "fpnarrow: warning: flang 19 drops the plugin's warnings and errors, so what stays "
          "in double goes unreported; build fpnarrow for LLVM 22 to see them\n",
          stderr);
    g_ptr_array_add(flags, g_strconcat("-fpass-plugin=", plugin, NULL));
    // flang reads -mllvm options before it loads a pass plugin.
    toolchain_add(flags, "-Xflang", "-load", "-Xflang", plugin, NULL);
    for (guint i = 0; i < options->len; i++)
      toolchain_add(flags, "-Xflang", "-mllvm", "-Xflang", options->pdata[i], NULL);
    return;
  }
  g_autofree char *headers = toolchain_file("lib/fpnarrow/include");
  // Assembling and linking use none of these, which must not trip a project's -Werror.
  toolchain_add(flags, "--start-no-unused-arguments", NULL);
  g_ptr_array_add(flags, g_strconcat("-fpass-plugin=", plugin, NULL));
  // Before LLVM 22 only this load comes in time for the options. It also makes ccache hash the file.
  g_ptr_array_add(flags, g_strconcat("-fplugin=", plugin, NULL));
  for (guint i = 0; i < options->len; i++)
    toolchain_add(flags, "-Xclang", "-mllvm", "-Xclang", options->pdata[i], NULL);
  toolchain_add(flags, "-isystem", headers, "-Wno-error=pass-failed", "--end-no-unused-arguments",
                NULL);
}
