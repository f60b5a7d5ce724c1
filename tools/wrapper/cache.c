// `ccache fpnarrow-cc` cannot see the plugin among the arguments, so it is shown as an input.
#include "wrapper.h"

static char *file_digest(const char *path) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, &error);
  if (!file)
    toolchain_refuse("%s", error->message);
  g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
  return g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bytes);
}

void add_cache_flags(GPtrArray *flags, const invocation *call) {
  if (call->language == TOOLCHAIN_FORTRAN)
    return;
  g_autofree char *plugin = toolchain_file("lib/fpnarrow.so");
  // For make, ninja and ccache's depend mode.
  g_autofree char *dependency = g_strconcat("-fdepfile-entry=", plugin, NULL);
  toolchain_add(flags, "--start-no-unused-arguments", NULL);
  if (has_option(call, "-MD", "-MMD", NULL))
    toolchain_add(flags, "-Xclang", dependency, NULL);
  if (has_option(call, "-E", NULL) &&
      !has_option(call, "-P", "-dM", "-dD", "-M", "-MM", "-frewrite-includes", "-fdirectives-only",
                  NULL)) {
    g_autofree char *key = toolchain_file("lib/fpnarrow/include/fpnarrow_cache_key.inc");
    g_autofree char *escaped = g_strescape(plugin, NULL);
    g_autofree char *digest = file_digest(plugin);
    g_ptr_array_add(flags, g_strdup_printf("-D__FPNARROW_PLUGIN_PATH=\"%s\"", escaped));
    g_ptr_array_add(flags, g_strdup_printf("-D__FPNARROW_PLUGIN_DIGEST=\"<fpnarrow %s>\"", digest));
    // Through -Xclang it follows the user's -include, whose precompiled form must come first.
    toolchain_add(flags, "-Xclang", "-include", "-Xclang", key, NULL);
  }
  toolchain_add(flags, "--end-no-unused-arguments", NULL);
}
