#include "program/mirror.h"

#include "cli.h"
#include "program/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
  OUTER_LEVELS = 2,
  MAX_OUTER_ENTRIES = 500,
  MAX_RUN_ENTRIES = 2000,
  MAX_RUN_COPY = 1 << 20,
  MAX_RUN_BYTES = 32 << 20,
  MAX_BUILD_ENTRIES = 200000,
  MAX_BUILD_COPY = 16 << 20,
};

typedef enum { FOLDER, LINK, COPY, STALE_COPY } entry_kind;

typedef struct {
  char *path; // relative to the folder
  entry_kind kind;
  gint64 changed; // for a link to a file of the folder's own
} entry;

struct mirror {
  char *folder, *inner; // `inner` is the last few names of `folder`
  mirror_purpose purpose;
  GPtrArray *outputs;
  GArray *entries;
  gint64 bytes;
};

gint64 change_time(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0)
    return 0;
  return status.st_mtim.tv_sec * G_GINT64_CONSTANT(1000000000) + status.st_mtim.tv_nsec;
}

bool copy_file(const char *source, const char *target, GError **error) {
  g_autoptr(GFile) from = g_file_new_for_path(source), to = g_file_new_for_path(target);
  return g_file_copy(from, to, G_FILE_COPY_ALL_METADATA, NULL, NULL, NULL, error);
}

static bool is_output(const mirror *plan, const char *path) {
  return g_ptr_array_find_with_equal_func(plan->outputs, path, g_str_equal, NULL);
}

static bool holds_output(const mirror *plan, const char *path) {
  g_autofree char *prefix = g_strconcat(path, "/", NULL);
  for (guint i = 0; i < plan->outputs->len; i++)
    if (g_str_has_prefix(plan->outputs->pdata[i], prefix))
      return true;
  return false;
}

// `marks` ends in NULL, and each has at most four bytes.
static bool starts_with_any(const char *path, const char *const *marks) {
  char start[5] = "";
  const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return false;
  const bool complete = read(descriptor, start, sizeof start - 1) > 0;
  close(descriptor);
  while (*marks && !g_str_has_prefix(start, *marks))
    marks++;
  return complete && *marks;
}

static bool was_compiled(const char *path) {
  return starts_with_any(path, (const char *[]){"\177ELF", "!<ar", "!<th", "BC\xc0\xde", NULL});
}

// These remember the compiler and the original folder's path.
static bool is_configuration(const char *path, const char *name) {
  static const char *const marks[] = {"CMakeCache.txt", "CMakeFiles", "meson-private",
                                      "config.cache", NULL};
  g_autofree char *cache = g_build_filename(path, marks[0], NULL);
  g_autofree char *meson = g_build_filename(path, marks[2], NULL);
  g_autofree char *sources = g_build_filename(path, "CMakeLists.txt", NULL);
  return g_strv_contains(marks, name) ||
         ((change_time(cache) || change_time(meson)) && !change_time(sources));
}

static entry_kind kind_for_build(const char *source, const struct stat *status) {
  if (!S_ISREG(status->st_mode))
    return S_ISDIR(status->st_mode) ? FOLDER : LINK;
  if (was_compiled(source))
    return STALE_COPY;
  return status->st_size <= MAX_BUILD_COPY ? COPY : LINK;
}

// A program stays a link, so that it finds the libraries beside it. So does a script, which could
// not start while another thread's new child still held the copy open for writing.
static entry_kind kind_for_run(mirror *plan, const char *source, const struct stat *status) {
  if (plan->entries->len >= MAX_RUN_ENTRIES)
    return LINK;
  if (S_ISDIR(status->st_mode))
    return FOLDER;
  if (!S_ISREG(status->st_mode) || status->st_size > MAX_RUN_COPY ||
      plan->bytes + status->st_size > MAX_RUN_BYTES || was_compiled(source) ||
      starts_with_any(source, (const char *[]){"#!", NULL}))
    return LINK;
  plan->bytes += status->st_size;
  return COPY;
}

static void plan_entry(mirror *plan, const char *parent, const char *name) {
  g_autofree char *path = g_build_filename(parent, name, NULL);
  g_autofree char *source = g_build_filename(plan->folder, path, NULL);
  const bool building = plan->purpose == MIRROR_FOR_BUILD;
  struct stat status;
  if (g_str_has_prefix(name, WORKSPACE_PREFIX) || is_output(plan, path) ||
      lstat(source, &status) != 0 || (building && is_configuration(source, name)))
    return;
  entry next = {.kind = LINK, .changed = S_ISREG(status.st_mode) ? change_time(source) : 0};
  const bool is_history = S_ISDIR(status.st_mode) && *name == '.' &&
                          (!building || g_str_equal(name, ".git") || g_str_equal(name, ".hg"));
  if (holds_output(plan, path))
    next.kind = FOLDER;
  else if (!is_history && access(source, R_OK) == 0)
    next.kind = building ? kind_for_build(source, &status) : kind_for_run(plan, source, &status);
  next.path = TAKE(path);
  g_array_append_val(plan->entries, next);
}

static void plan_folder(mirror *plan, const char *path) {
  g_autofree char *source = g_build_filename(plan->folder, path, NULL);
  g_autoptr(GDir) listing = g_dir_open(source, 0, NULL);
  for (const char *name; listing && (name = g_dir_read_name(listing));)
    plan_entry(plan, path, name);
}

// Links what lies beside the folder and beside its parent.
static void plan_surroundings(mirror *plan) {
  g_autofree char *below = g_strdup(plan->folder);
  g_autoptr(GString) up = g_string_new(NULL), inner = g_string_new(NULL);
  for (int level = 0; level < OUTER_LEVELS && !g_str_equal(below, "/"); level++) {
    g_autofree char *own = g_path_get_basename(below), *outer = g_path_get_dirname(below);
    g_string_prepend(g_string_prepend(inner, own), "/");
    g_string_append(up, "../");
    g_autoptr(GDir) listing = g_dir_open(outer, 0, NULL);
    const char *name;
    for (int i = 0; listing && i < MAX_OUTER_ENTRIES && (name = g_dir_read_name(listing)); i++)
      if (!g_str_equal(name, own)) {
        const entry link = {g_strconcat(up->str, name, NULL), LINK, 0};
        g_array_append_val(plan->entries, link);
      }
    g_free(below);
    below = TAKE(outer);
  }
  plan->inner = g_strdup(inner->str);
}

static void clear_entry(void *item) {
  g_free(((entry *)item)->path);
}

// NOLINTBEGIN(clang-analyzer-unix.Malloc): it does not know g_autoptr
mirror *mirror_plan(const char *folder, mirror_purpose purpose, char *const *outputs,
                    GError **error) {
  g_autoptr(mirror) plan = g_new0(mirror, 1);
  plan->purpose = purpose;
  plan->entries = g_array_new(false, false, sizeof(entry));
  g_array_set_clear_func(plan->entries, clear_entry);
  plan->outputs = g_ptr_array_new_with_free_func(g_free);
  for (; outputs && *outputs; outputs++) {
    g_autofree char *plain = g_canonicalize_filename(*outputs, "/");
    g_ptr_array_add(plan->outputs, g_strdup(plain + 1));
  }
  plan->folder = realpath(folder, NULL);
  if (!plan->folder) {
    fail(error, "cannot find the folder '%s': %s", folder, g_strerror(errno));
    return NULL;
  }
  plan_folder(plan, "");
  for (guint i = 0; i < plan->entries->len; i++) {
    if (purpose == MIRROR_FOR_BUILD && plan->entries->len > MAX_BUILD_ENTRIES) {
      fail(error,
           "--build works in a copy of '%s', which has more than %d files; start in the "
           "project's own folder",
           plan->folder, MAX_BUILD_ENTRIES);
      return NULL;
    }
    entry *next = &g_array_index(plan->entries, entry, i);
    if (next->kind == FOLDER && purpose == MIRROR_FOR_RUN &&
        plan->entries->len >= MAX_RUN_ENTRIES && !holds_output(plan, next->path))
      next->kind = LINK;
    if (next->kind == FOLDER)
      plan_folder(plan, next->path);
  }
  plan_surroundings(plan);
  return TAKE(plan);
}
// NOLINTEND(clang-analyzer-unix.Malloc)

void mirror_free(mirror *plan) {
  g_array_unref(plan->entries);
  g_ptr_array_unref(plan->outputs);
  free(plan->folder);
  g_free(plan->inner);
  g_free(plan);
}

static bool make_entry(const mirror *plan, const entry *item, const char *root, GError **error) {
  g_autofree char *source = g_canonicalize_filename(item->path, plan->folder);
  g_autofree char *target = g_canonicalize_filename(item->path, root);
  // libfoo.so -> libfoo.so.1 must lead to the mirror's own copy.
  g_autofree char *destination = item->kind == LINK ? g_file_read_link(source, NULL) : NULL;
  const bool to_sibling = destination && !strchr(destination, '/');
  static const struct timespec long_ago[2] = {{.tv_sec = 1}, {.tv_sec = 1}};
  bool made = true;
  if (item->kind == FOLDER)
    made = mkdir(target, 0777) == 0;
  else if (item->kind == LINK)
    made = symlink(to_sibling ? destination : source, target) == 0;
  else if (change_time(source) && !copy_file(source, target, error))
    return false;
  else if (item->kind == STALE_COPY)
    made = utimensat(AT_FDCWD, target, long_ago, 0) == 0;
  return made || fail(error, "cannot make '%s': %s", target, g_strerror(errno));
}

char *mirror_make(const mirror *plan, const char *place, GError **error) {
  g_autofree char *root = g_build_filename(place, "files", plan->inner, NULL);
  if (g_mkdir_with_parents(root, 0777) != 0) {
    fail(error, "cannot make '%s': %s", root, g_strerror(errno));
    return NULL;
  }
  for (guint i = 0; i < plan->entries->len; i++)
    if (!make_entry(plan, &g_array_index(plan->entries, entry, i), root, error))
      return NULL;
  return TAKE(root);
}

void mirror_copy_written(mirror *plan, GPtrArray *names) {
  for (guint i = 0; i < plan->entries->len; i++) {
    entry *item = &g_array_index(plan->entries, entry, i);
    g_autofree char *source = g_build_filename(plan->folder, item->path, NULL);
    if (item->kind == LINK && item->changed && item->changed != change_time(source)) {
      item->kind = COPY;
      g_ptr_array_add(names, g_strdup(item->path));
    }
  }
}
