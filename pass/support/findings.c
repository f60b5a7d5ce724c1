#include "support/findings.h"

#include "support/patterns.h"

#include <string.h>

const char *readable_name(Job *job, Value function) {
  char *mangled = job_text(job, "%s", name_of(function));
  char *suffix = strstr(mangled, OWN_COPY_SUFFIX);
  if (suffix)
    *suffix = 0;
  return job_own(job, host_demangle(mangled));
}

static const char *file_of(Job *job, Value where) {
  unsigned length;
  const char *file = LLVMGetDebugLocFilename(where, &length);
  return job_text(job, "%.*s", (int)length, length ? file : "");
}

static const char *place_of(Job *job, Value instruction) {
  if (!LLVMGetDebugLocLine(instruction))
    return job_text(job, "'%s'", readable_name(job, function_of(instruction)));
  return job_text(job, "%s:%u:%u", file_of(job, instruction), LLVMGetDebugLocLine(instruction),
                  LLVMGetDebugLocColumn(instruction));
}

// Clang shortens a path that shares folders with the working directory.
static const char *path_of(Job *job, Value function) {
  unsigned length;
  const char *file = file_of(job, function), *folder = LLVMGetDebugLocDirectory(function, &length);
  return *file == '/' || !length ? file : job_text(job, "%.*s/%s", (int)length, folder, file);
}

static bool is_in_main_file(Job *job, Value function) {
  size_t length;
  const char *main = LLVMGetSourceFileName(job->module, &length);
  return strcmp(basename(file_of(job, function)),
                basename(job_text(job, "%.*s", (int)length, main))) == 0;
}

// The IR does not say which headers came through -isystem, so this goes by where they live.
bool is_system_header(const char *path) {
  static const char *const folders[] = {"/usr/include/*",  "/usr/*/include/*", "/opt/*/include/*",
                                        "*/include/c++/*", "*/lib/clang/*",    NULL};
  return matches_any(path, folders);
}

static bool is_system_code(Job *job, Value function) {
  static const char *const names[] = {"_Z?(Z)?(N)?(K)@(St|9__gnu_cxx|5Eigen|5boost)*",
                                      "?(_ZL+([0-9]))_mm*", NULL};
  if (string_attribute(function, SUPPLIED_ATTRIBUTE))
    return true;
  if (LLVMGetLinkage(function) == LLVMExternalLinkage)
    return false;
  if (!LLVMGetDebugLocLine(function))
    return matches_any(name_of(function), names);
  return !is_in_main_file(job, function) && is_system_header(path_of(job, function));
}

static bool is_header_code(Job *job, Value function) {
  return is_system_code(job, function) ||
         (LLVMGetLinkage(function) != LLVMExternalLinkage && LLVMGetDebugLocLine(function) &&
          !is_in_main_file(job, function));
}

typedef bool Borrowed(Job *job, Value function);

// The instructions that lead to `function` through borrowed code and through tables.
static void list_origins(Job *job, Value function, Borrowed *is_borrowed, List *origins) {
  LOCAL_LIST reached = {0};
  LOCAL_MAP seen = {0};
  list_add(&reached, function);
  set_add(&seen, function);
  FOR_EACH (Value, value, &reached)
    FOR_EACH_USE (use, value) {
      Value user = LLVMGetUser(use);
      if (LLVMIsAInstruction(user) && is_borrowed(job, function_of(user)))
        user = function_of(user);
      if (set_add(&seen, user))
        list_add(LLVMIsAInstruction(user) ? origins : &reached, user);
    }
}

// The copies of one place in the source, which templates and inlining make, are reported once.
static bool is_repeat(Job *job, Value where, const char *text) {
  if (!LLVMGetDebugLocLine(where))
    return false;
  return !set_add(&job->reported, job_key(job, job_text(job, "%s %s", place_of(job, where), text)));
}

static void emit(Job *job, Severity severity, Value where, const char *text) {
  if (where && LLVMIsAInstruction(where) && !LLVMGetDebugLocLine(where))
    text = job_text(job, "in %s: %s", place_of(job, where), text);
  host_diagnose(job->context, severity, where, job_text(job, "fpnarrow: %s", text));
}

// The compiler hides warnings in system headers, and the user could change nothing there anyway.
static bool report_at_origins(Job *job, Severity severity, Value where, const char *text) {
  Value function = function_of(where);
  if (!map_get2(&job->reported, function, job_key(job, text)))
    map_put2(&job->reported, function, job_key(job, text), where);
  else
    return true;
  LOCAL_LIST origins = {0};
  list_origins(job, function, is_system_code, &origins);
  const char *route = string_attribute(function, SUPPLIED_ATTRIBUTE)
                          ? "its address is used here"
                          : job_text(job, "in %s, reached from here", place_of(job, where));
  // A list of uses starts with the latest.
  for (size_t i = origins.count; i > 0; i--)
    if (!is_repeat(job, origins.items[i - 1], text))
      emit(job, severity, origins.items[i - 1], job_text(job, "%s (%s)", text, route));
  return origins.count;
}

// For a header of the project's own, or of a library that it carries.
static const char *with_first_origin(Job *job, Value where, const char *text) {
  LOCAL_LIST origins = {0};
  if (is_header_code(job, function_of(where)))
    list_origins(job, function_of(where), is_header_code, &origins);
  Value origin = list_pop(&origins);
  return origin ? job_text(job, "%s (reached from %s)", text, place_of(job, origin)) : text;
}

static void report(Job *job, Severity severity, Value where, const char *text) {
  if (!where || !LLVMIsAInstruction(where)) {
    emit(job, severity, where, text);
    return;
  }
  if (is_system_code(job, function_of(where)) && report_at_origins(job, severity, where, text))
    return;
  if (string_attribute(function_of(where), SUPPLIED_ATTRIBUTE))
    emit(job, severity, function_of(where),
         job_text(job, "%s (its address is in a variable's initialiser)", text));
  else if (!is_repeat(job, where, text))
    emit(job, severity, where, with_first_origin(job, where, text));
}

void report_error(Job *job, Value where, const char *text) {
  report(job, SEVERITY_ERROR, where, text);
}

void report_warning(Job *job, Value where, const char *text) {
  report(job, SEVERITY_WARNING, where, text);
}

void report_remark(Job *job, Value function, const char *text) {
  report(job, SEVERITY_REMARK, function, text);
}

void report_escape(Job *job, Value where, const char *text) {
  if (job->math != MATH_IGNORE)
    report(job, job->math == MATH_ERROR ? SEVERITY_ERROR : SEVERITY_WARNING, where, text);
}
