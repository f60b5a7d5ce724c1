// At -O0 and under -fno-inline, clang gives `static inline` and `static` the same IR. Rules must
// not change their reach with the optimisation level, so there the source has to tell them apart.
#include "scopes/identity.h"

#include <ctype.h>
#include <string.h>

static const char *after(const char *text, const char *end_mark) {
  const char *found = strstr(text, end_mark);
  return found ? found + strlen(end_mark) : text + strlen(text);
}

// Returns `text` if it starts no comment, string or directive.
static const char *skip_non_code(const char *text) {
  if (starts_with(text, "/*"))
    return after(text + 2, "*/");
  if (starts_with(text, "//") || *text == '#')
    return after(text, "\n");
  if (*text != '"' && *text != '\'')
    return text;
  const char *end = text + 1;
  while (*end && *end != *text && *end != '\n')
    end += end[0] == '\\' && end[1] ? 2 : 1;
  return *end ? end + 1 : end;
}

// Macros such as FORCE_INLINE count too.
static bool asks_for_inlining(const char *word) {
  return strcasestr(word, "inline") && !strcasestr(word, "noinline") &&
         !strcasestr(word, "no_inline") && !strcasestr(word, "never");
}

// Records, for each name that a parenthesis follows, whether `inline` ever comes before it.
static void scan(Names *names, void *file, const char *text) {
  Job *job = names->job;
  bool is_inline = false, is_static = false;
  while (*text) {
    const char *start = text;
    text = skip_non_code(text);
    if (text != start)
      continue;
    while (isalnum((unsigned char)*text) || *text == '_')
      text++;
    if (text == start) {
      if (strchr(";{}", *text++))
        is_inline = is_static = false;
      continue;
    }
    const char *word = job_text(job, "%.*s", (int)(text - start), start);
    const bool is_called = text[strspn(text, " \t\r\n")] == '(';
    const bool is_defined =
        is_static ||
        (is_called && *(after(text, ")") + strspn(after(text, ")"), " \t\r\n")) == '{');
    if (is_called &&
        (is_inline || (is_defined && !map_get2(&names->declarations, file, job_key(job, word)))))
      map_put2(&names->declarations, file, job_key(job, word), const_int(job->i1, is_inline));
    is_inline |= asks_for_inlining(word);
    is_static |= strcmp(word, "static") == 0;
  }
}

static Value declaration_in(Names *names, const char *path, const char *name) {
  Job *job = names->job;
  void *file = job_key(job, path);
  if (set_add(&names->declarations, file)) {
    LLVMMemoryBufferRef source;
    char *reason;
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &source, &reason)) {
      LLVMDisposeMessage(reason);
      return const_int(job->i1, false);
    }
    scan(names, file, LLVMGetBufferStart(source));
    LLVMDisposeMemoryBuffer(source);
    map_put2(&names->declarations, file, file, file);
  }
  return map_get2(&names->declarations, file, file)
             ? map_get2(&names->declarations, file, job_key(job, name))
             : const_int(job->i1, false);
}

bool is_written_inline(Names *names, Value function, const char *name) {
  const char *own_file = file_of(names->job, function);
  Value found = declaration_in(names, *own_file ? own_file : compiled_file(names->job), name);
  // Without line tables, what the file itself does not define comes from a header.
  return found ? is_true(found) : !*own_file;
}
