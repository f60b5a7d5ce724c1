// The folder that holds one command's builds and runs until it ends.
#ifndef FPN_WORKSPACE_H
#define FPN_WORKSPACE_H

#include <glib.h>
#include <stdbool.h>

#define WORKSPACE_PREFIX ".fpnarrow-"

typedef struct {
  char *folder; // absolute
  bool keep;
  int folders;
} workspace;

// Also starts supervising children. Without a `parent` it lies in the current folder, which the
// nodes of a cluster usually share, or in the temporary folder if that one is read-only.
workspace *workspace_new(const char *parent, bool keep, GError **error);
// Stops every child first. After an interruption it does not return.
void workspace_free(workspace *space);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(workspace, workspace_free)

// Makes a new folder whose name has `purpose` in it. Safe to call from several threads.
char *workspace_add_folder(workspace *space, const char *purpose, GError **error);
// Removes such a folder early, unless the workspace is to be kept.
void workspace_discard(const workspace *space, const char *folder);

#endif
