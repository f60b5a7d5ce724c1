// What the runtime needs of the C library. Its bitcode is built for no system in particular, so it
// cannot include a system's headers.
#ifndef FPN_LIBC_H
#define FPN_LIBC_H

#include <stddef.h>
#include <stdint.h>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-redundant-declaration)
char *getenv(const char *name);
int dprintf(int descriptor, const char *format, ...);
_Noreturn void _exit(int status);
unsigned long long strtoull(const char *text, char **end, int base);
int strcmp(const char *left, const char *right);
size_t strspn(const char *text, const char *accepted);
size_t strlen(const char *text);
int gettid(void);

int strncmp(const char *left, const char *right, size_t most);
char *strchr(const char *text, int wanted);
char *strstr(const char *text, const char *wanted);
char *strpbrk(const char *text, const char *wanted);
size_t strcspn(const char *text, const char *rejected);
enum { FNM_CASEFOLD = 16 };
int fnmatch(const char *pattern, const char *text, int flags);
void *calloc(size_t count, size_t size);
void free(void *memory);

int sched_yield(void);
int atexit(void (*function)(void));
int pthread_key_create(unsigned *key, void (*destroy)(void *value));
void *pthread_getspecific(unsigned key);
int pthread_setspecific(unsigned key, const void *value);
int pthread_atfork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void));
int getpgid(int process);
int *__errno_location(void);
enum { CLOCK_REALTIME = 0 };
int clock_gettime(int clock, long seconds_and_nanoseconds[2]);

enum { PROT_READ = 1, PROT_WRITE = 2, MAP_SHARED = 1, MAP_FIXED = 16 };
void *mmap(void *address, size_t size, int protection, int flags, int descriptor, long offset);
char *realpath(const char *path, char *resolved);
int mkstemp(char *path);
int posix_fallocate(int descriptor, long offset, long size);
int close(int descriptor);

int snprintf(char *text, size_t size, const char *format, ...);
void *fopen(const char *path, const char *mode);
int fprintf(void *stream, const char *format, ...);
size_t fwrite(const void *items, size_t size, size_t count, void *stream);
int ferror(void *stream);
int fclose(void *stream);

typedef struct {
#if __SIZEOF_POINTER__ == 8
  uint32_t type, flags;
  uintptr_t offset, address, physical_address, file_size, memory_size, alignment;
#else
  uint32_t type;
  uintptr_t offset, address, physical_address, file_size, memory_size, flags, alignment;
#endif
} elf_segment;

typedef struct {
  uintptr_t base;
  const char *name;
  const elf_segment *segments;
  uint16_t segment_count;
} elf_image;

int dl_iterate_phdr(int (*visit)(const elf_image *image, size_t size, void *context),
                    void *context);
// NOLINTEND(bugprone-reserved-identifier, readability-redundant-declaration)

#endif
