#include "program/workspace.h"

#include "cli.h"
#include "program/process.h"
#include "terminal.h"

#include <errno.h>
#include <ftw.h>
#include <unistd.h>

workspace *workspace_new(const char *parent, bool keep, GError **error) {
  supervise_children();
  if (!parent)
    parent = access(".", W_OK) == 0 ? "." : g_get_tmp_dir();
  g_autofree char *absolute = g_canonicalize_filename(parent, NULL);
  g_autofree char *folder = g_build_filename(absolute, WORKSPACE_PREFIX "XXXXXX", NULL);
  if (!g_mkdtemp(folder)) {
    fail(error, "cannot make a folder in '%s': %s; --work-dir names another place", parent,
         g_strerror(errno));
    return NULL;
  }
  workspace *space = g_new(workspace, 1);
  *space = (workspace){.folder = TAKE(folder), .keep = keep};
  return space;
}

void workspace_free(workspace *space) {
  stop_strays();
  clear_progress();
  if (space->keep)
    (void)fprintf(stderr, "fpnarrow: builds and runs are kept in %s\n", space->folder);
  workspace_discard(space, space->folder);
  g_free(space->folder);
  g_free(space);
  end_if_interrupted();
}

char *workspace_add_folder(workspace *space, const char *purpose, GError **error) {
  g_autofree char *name =
      g_strdup_printf("%03d-%.40s", g_atomic_int_add(&space->folders, 1) + 1, purpose);
  g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '-');
  g_autofree char *folder = g_build_filename(space->folder, name, NULL);
  if (mkdir(folder, 0777) == 0)
    return TAKE(folder);
  fail(error, "cannot make '%s': %s", folder, g_strerror(errno));
  return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status, (void)kind, (void)place;
  (void)remove(path);
  return 0;
}

void workspace_discard(const workspace *space, const char *folder) {
  // The links in it lead to the user's files, and must never be followed.
  if (!space->keep)
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
