// Gives each thread its counters, in files that outlive the process.
#include "profile/profile.h"
#include "report/report.h"
#include "settings/libc.h"
#include "settings/process.h"

// A mapped file. Each is twice the last, so that few are needed and little is wasted.
typedef struct arena {
  struct arena *earlier;
  char *start;
  size_t size, used;
} arena;

// When its thread has ended, another adds to the same counters.
typedef struct fpn_lease {
  struct fpn_lease *next_of_file, *earlier;
  const fpn_profiled_file *file;
  fpn_chunk *chunk;
  int thread;
} fpn_lease;

static arena *last_arena;
static fpn_lease *last_lease;
static bool busy;
static char folder[4096];

static void lock(void) {
  fpn_lock(&busy);
}

static void unlock(void) {
  fpn_unlock(&busy);
}

// The space is claimed now, because a full disk would otherwise kill the program at some store.
static char *map_new_file(char *address, size_t size) {
  char path[sizeof folder + 32];
  (void)snprintf(path, sizeof path, "%s/" FPN_PROFILE_PREFIX "XXXXXX", folder);
  const int file = mkstemp(path);
  char *start = file < 0 || posix_fallocate(file, 0, (long)size)
                    ? NULL
                    : mmap(address, size, PROT_READ | PROT_WRITE,
                           MAP_SHARED | (address ? MAP_FIXED : 0), file, 0);
  if (!start || (intptr_t)start == -1)
    fpn_refuse(FPN_REPORT_VARIABLE, "cannot keep a profile there",
               "name a folder with free space that every process shares");
  close(file);
  return start;
}

static uint32_t aligned(uint32_t size) {
  return (size + FPN_CHUNK_ALIGNMENT - 1) & -FPN_CHUNK_ALIGNMENT;
}

static fpn_chunk header_of(const fpn_profiled_file *file) {
  const uint32_t offset =
      aligned(sizeof(fpn_chunk) + file->description_size) + aligned(file->windows_size);
  return (fpn_chunk){FPN_PROFILE_VERSION, offset + aligned(file->counters_size), offset,
                     file->site_count};
}

// The size comes last, in case the process is killed meanwhile.
static void describe(const fpn_lease *lease) {
  fpn_chunk header = header_of(lease->file);
  const uint32_t size = header.size;
  header.size = 0;
  *lease->chunk = header;
  __builtin_memcpy(lease->chunk + 1, lease->file->description, lease->file->description_size);
  __atomic_store_n(&lease->chunk->size, size, __ATOMIC_RELEASE);
}

// Running code holds the counters' addresses, so the child's files go to the same places.
static void start_afresh_in_child(void) {
  for (const arena *old = last_arena; old; old = old->earlier)
    map_new_file(old->start, old->size);
  for (fpn_lease *lease = last_lease; lease; lease = lease->earlier) {
    describe(lease);
    lease->thread = gettid();
  }
  unlock();
}

static void start(void) {
  const char *named = fpn_environment(FPN_REPORT_VARIABLE);
  if (!named) {
    dprintf(2, "fpnarrow: this run keeps no profile; run it under `fpnarrow profile`, or set "
               "FPNARROW_REPORT to a folder\n");
    return;
  }
  // The program may change its folder, and then fork.
  if (!realpath(named, folder))
    fpn_refuse(FPN_REPORT_VARIABLE, "there is no such folder", "make it first");
  pthread_atfork(lock, unlock, start_afresh_in_child);
}

static void *allocate_chunk(size_t size) {
  enum { FIRST_SIZE = 1 << 16 };
  if (!*folder)
    return fpn_allocate(size);
  if (!last_arena || last_arena->size - last_arena->used < size) {
    arena *next = fpn_allocate(sizeof *next);
    next->earlier = last_arena;
    next->size = last_arena ? 2 * last_arena->size : FIRST_SIZE;
    while (next->size < size)
      next->size *= 2;
    next->start = map_new_file(NULL, next->size);
    last_arena = next;
  }
  last_arena->used += size;
  return last_arena->start + last_arena->used - size;
}

static fpn_lease *find_lease(fpn_profiled_file *file) {
  for (fpn_lease *lease = file->leases; lease; lease = lease->next_of_file)
    if (getpgid(lease->thread) < 0)
      return lease;
  if (!last_lease)
    start();
  fpn_lease *lease = fpn_allocate(sizeof *lease);
  *lease = (fpn_lease){file->leases, last_lease, file, allocate_chunk(header_of(file).size), 0};
  describe(lease);
  return file->leases = last_lease = lease;
}

void *fpn_lease_counters(fpn_profiled_file *file) {
  const int error = *__errno_location();
  lock();
  fpn_lease *lease = find_lease(file);
  lease->thread = gettid();
  unlock();
  *__errno_location() = error;
  return (char *)lease->chunk + lease->chunk->counters_offset;
}
