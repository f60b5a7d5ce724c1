// Runs libclang on each unit, several at a time.
#include "checks.h"
#include "terminal.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

// The walk is as deep as the longest sum in a generated file. Only touched pages cost memory.
static const size_t stack_size = (size_t)1 << 30;

typedef struct {
  const GPtrArray *units;
  atomic_uint next;
} queue;

// The command may be another compiler's, and a flag that clang lacks does not change the source.
static bool is_about_a_foreign_flag(CXDiagnostic diagnostic) {
  CXFile file;
  clang_getFileLocation(clang_getDiagnosticLocation(diagnostic), &file, NULL, NULL, NULL);
  g_autofree char *text = take_string(clang_getDiagnosticSpelling(diagnostic));
  return !file && matches("^(unknown|unsupported) (argument|option)", text);
}

static void collect_errors(unit *source, CXTranslationUnit parsed) {
  const unsigned count = clang_getNumDiagnostics(parsed);
  for (unsigned i = 0; i < count; i++) {
    CXDiagnostic diagnostic = clang_getDiagnostic(parsed, i);
    if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error &&
        !is_about_a_foreign_flag(diagnostic)) {
      g_autofree char *text = take_string(clang_formatDiagnostic(
          diagnostic, CXDiagnostic_DisplaySourceLocation | CXDiagnostic_DisplayColumn));
      g_string_append_printf(source->errors, "%s\n", text);
    }
    clang_disposeDiagnostic(diagnostic);
  }
}

static void scan_unit(unit *source) {
  if (access(source->file, R_OK) != 0) {
    g_string_printf(source->errors, "%s: error: %s\n", source->file, g_strerror(errno));
    return;
  }
  // With only local declarations, the top level also lists every instantiation of a template.
  CXIndex index = clang_createIndex(/*excludeDeclarationsFromPCH=*/true, false);
  CXTranslationUnit parsed;
  if (clang_parseTranslationUnit2FullArgv(
          index, NULL, (const char **)source->arguments->pdata, (int)source->arguments->len, NULL,
          0, CXTranslationUnit_KeepGoing, &parsed) == CXError_Success) {
    collect_errors(source, parsed);
    check_unit(source, parsed);
    clang_disposeTranslationUnit(parsed);
  } else {
    g_string_printf(source->errors,
                    "%s: error: clang cannot read it as C, C++ or CUDA with these flags\n",
                    source->file);
  }
  clang_disposeIndex(index);
}

static void *work(void *shared) {
  queue *waiting = shared;
  for (guint i; (i = atomic_fetch_add(&waiting->next, 1)) < waiting->units->len;) {
    unit *source = waiting->units->pdata[i];
    show_progress("scanning file %u of %u", i + 1, waiting->units->len);
    if (source->arguments)
      scan_unit(source);
  }
  return NULL;
}

void scan_units(const GPtrArray *units, int jobs) {
  // libclang then parses on our stack, not on a small one of its own.
  g_setenv("LIBCLANG_NOTHREADS", "1", true);
  // The first index sets up LLVM's targets, which is not safe to do from two threads.
  clang_disposeIndex(clang_createIndex(false, false));

  queue waiting = {.units = units};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_size);
  const guint wanted = MIN((guint)jobs, units->len);
  g_autofree pthread_t *threads = g_new(pthread_t, wanted);
  guint started = 0;
  while (started < wanted && pthread_create(&threads[started], &attributes, work, &waiting) == 0)
    started++;
  if (started == 0) // as under a tight limit on address space
    work(&waiting);
  while (started > 0)
    pthread_join(threads[--started], NULL);
  pthread_attr_destroy(&attributes);
  clear_progress();
}
