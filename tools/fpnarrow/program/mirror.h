// A private likeness of a folder, in which a build or a run finds its inputs and writes its own
// files.
#ifndef FPN_MIRROR_H
#define FPN_MIRROR_H

#include <glib.h>
#include <stdbool.h>

typedef enum {
  // Small files are copied. Large files, and whatever lies past the first thousands, are linked.
  MIRROR_FOR_RUN,
  // Everything that a compiler made looks older than its sources, and CMake's and Meson's
  // folders are left out, so that the project's own build starts afresh.
  MIRROR_FOR_BUILD,
} mirror_purpose;

typedef struct mirror mirror;

// `outputs`, a list of relative paths or NULL, are left out, so that a stale one is never read.
mirror *mirror_plan(const char *folder, mirror_purpose purpose, char *const *outputs,
                    GError **error);
void mirror_free(mirror *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mirror, mirror_free)

// Makes a likeness under `place`, and returns its path. ../ and ../../ work from there.
char *mirror_make(const mirror *plan, const char *place, GError **error);

// Adds the linked files that changed since the plan to `names`, and copies them from now on.
void mirror_copy_written(mirror *plan, GPtrArray *names);

bool copy_file(const char *source, const char *target, GError **error);

// When the file last changed, in nanoseconds, or 0 if it is missing.
gint64 change_time(const char *path);

#endif
