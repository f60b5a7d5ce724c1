#include "scopes/identity.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void names_free(Names *names) {
  map_free(&names->identities);
  map_free(&names->helpers);
  map_free(&names->declarations);
}

const char *file_of(Job *job, Value value) {
  unsigned length, folder_length;
  const char *file = LLVMGetDebugLocFilename(value, &length);
  const char *folder = LLVMGetDebugLocDirectory(value, &folder_length);
  if (!length)
    return "";
  const bool is_whole = *file == '/' || !folder_length;
  return job_own(job,
                 host_absolute_path(job_text(job, "%.*s%s%.*s", is_whole ? 0 : (int)folder_length,
                                             folder, is_whole ? "" : "/", (int)length, file)));
}

static bool is_fortran(Job *job) {
  size_t length;
  return strcmp(LLVMGetSourceFileName(job->module, &length), "FIRModule") == 0;
}

const char *compiled_file(Job *job) {
  size_t length;
  return is_fortran(job)
             ? ""
             : job_own(job, host_absolute_path(LLVMGetSourceFileName(job->module, &length)));
}

bool is_outlined(Value function) {
  const char *name = name_of(function);
  return is_local(function) &&
         (strstr(name, ".omp") || starts_with(name, ".red_") || starts_with(name, "_omp_red"));
}

bool is_nested(Value function) {
  return is_outlined(function) || starts_with(name_of(function), "_ZZ");
}

static Value first_user(Value function) {
  FOR_EACH_USE (use, function)
    if (LLVMIsAInstruction(LLVMGetUser(use)) && function_of(LLVMGetUser(use)) != function)
      return function_of(LLVMGetUser(use));
  return NULL;
}

static Value function_around(Value function) {
  enum { DEEPEST = 64 }; // a task that spawns itself makes a cycle
  for (int depth = 0; depth < DEEPEST && is_outlined(function) && first_user(function); depth++)
    function = first_user(function);
  return function;
}

// Flang writes _QMheatFstepPflux for flux in step in module heat, and step_ outside modules.
static const char *fortran_name(Job *job, const char *symbol) {
  if (strcmp(symbol, "_QQmain") == 0)
    return "main";
  if (!starts_with(symbol, "_Q")) {
    const int length = (int)strlen(symbol);
    return job_text(job, "%.*s", length - (length && symbol[length - 1] == '_'), symbol);
  }
  const char *name = "";
  for (const char *part = symbol + 2; *part;) {
    int length = 0;
    for (part++; part[length] && !isupper(part[length]);)
      length++;
    if (length)
      name = job_text(job, "%s%s%.*s", name, *name ? "::" : "", length, part);
    part += length;
  }
  return name;
}

static void split(Job *job, const char *symbol, const char **parts) {
  const char *name =
      is_fortran(job) ? fortran_name(job, symbol) : job_own(job, host_demangle(symbol));
  const fpn_text text = {name, name + strlen(name)};
  const size_t room = fpn_split_room(text);
  char *texts = job_own(job, calloc(3, room));
  fpn_split_name(text, FPN_DROP_TEMPLATES, texts, texts + 2 * room);
  fpn_split_name(text, FPN_KEEP_TEMPLATES, texts + room, texts + 2 * room);
  parts[FPN_PLAIN_NAME] = texts;
  parts[FPN_TEMPLATE_NAME] = texts + room;
  parts[FPN_PARAMETERS] = texts + 2 * room;
}

// Copies of a function have its name and a suffix after a dot.
static const char *symbol_of(Job *job, Value function) {
  const char *name = name_of(function_around(function));
  return job_text(job, "%.*s", (int)strcspn(name, "."), name);
}

static bool is_shared_between_files(Value function) {
  const LLVMLinkage linkage = LLVMGetLinkage(function);
  return linkage == LLVMLinkOnceODRLinkage || linkage == LLVMWeakODRLinkage ||
         linkage == LLVMAvailableExternallyLinkage;
}

static bool has_inline_hints(Names *names) {
  if (names->hints == HINTS_UNKNOWN) {
    names->hints = HINTS_ABSENT;
    FOR_EACH_FUNCTION (function, names->job->module)
      if (!LLVMIsDeclaration(function) && !starts_with(name_of(function), "_GLOBAL__") &&
          !starts_with(name_of(function), "__cxx_") && !has_attribute(function, "noinline") &&
          !has_attribute(function, "alwaysinline") && !is_outlined(function))
        names->hints = HINTS_PRESENT;
  }
  return names->hints == HINTS_PRESENT;
}

// A table of labels would lead from a copy back into the original.
static bool has_computed_gotos(Value function) {
  FOR_EACH_USE (use, function)
    if (LLVMIsABlockAddress(LLVMGetUser(use)))
      return true;
  return false;
}

static bool decide_helper(Names *names, Value function) {
  Job *job = names->job;
  if (LLVMIsDeclaration(function) || has_computed_gotos(function))
    return false;
  if (is_nested(function) || is_shared_between_files(function) ||
      has_attribute(function, "inlinehint") || has_attribute(function, "alwaysinline"))
    return true;
  if (LLVMGetLinkage(function) != LLVMInternalLinkage || is_fortran(job))
    return false;
  const char *parts[FPN_IDENTITY_PARTS];
  split(job, symbol_of(job, function), parts);
  if (strcmp(parts[FPN_PLAIN_NAME], parts[FPN_TEMPLATE_NAME]) != 0)
    return true;
  const char *colon = strrchr(parts[FPN_PLAIN_NAME], ':');
  return !has_inline_hints(names) &&
         is_written_inline(names, function, colon ? colon + 1 : parts[FPN_PLAIN_NAME]);
}

bool is_helper(Names *names, Value function) {
  if (!map_get(&names->helpers, function))
    map_put(&names->helpers, function, const_int(names->job->i1, decide_helper(names, function)));
  return is_true(map_get(&names->helpers, function));
}

static char *make_identity(Names *names, Value function) {
  Job *job = names->job;
  const char *parts[FPN_IDENTITY_PARTS] = {[FPN_SYMBOL] = symbol_of(job, function),
                                           [FPN_OWN_FILE] = file_of(job, function),
                                           [FPN_COMPILED_FILE] = "",
                                           [FPN_CASE_RULE] = is_fortran(job) ? "any" : ""};
  split(job, parts[FPN_SYMBOL], parts);
  // A helper from a header is the same in every file, and gets that file's rule from its callers.
  if (!is_helper(names, function) || (is_nested(function) && !*parts[FPN_OWN_FILE] &&
                                      !is_shared_between_files(function_around(function))))
    parts[FPN_COMPILED_FILE] = compiled_file(job);
  size_t size = 0;
  for (size_t i = 0; i < COUNT(parts); i++)
    size += strlen(parts[i]) + 1;
  char *identity = job_own(job, malloc(size)), *next = identity;
  for (size_t i = 0; i < COUNT(parts); i++)
    next = stpcpy(next, parts[i]) + 1;
  return identity;
}

const char *identity_of(Names *names, Value function) {
  if (!map_get(&names->identities, function))
    map_put(&names->identities, function, make_identity(names, function));
  return map_get(&names->identities, function);
}
