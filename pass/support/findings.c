#include "support/findings.h"

const char *readable_name(Job *job, Value function) {
  char *name = checked(host_demangle(name_of(function)));
  list_add(&job->allocations, name);
  return name;
}

// The copies of one place in the source, which templates and inlining make, are reported once.
static bool is_repeat(Job *job, Value where, const char *text) {
  unsigned length;
  const char *file = LLVMGetDebugLocFilename(where, &length);
  return !set_add(&job->reported, job_key(job, job_text(job, "%.*s:%u:%u %s", (int)length, file,
                                                        LLVMGetDebugLocLine(where),
                                                        LLVMGetDebugLocColumn(where), text)));
}

static void report(Job *job, Severity severity, Value where, const char *text) {
  if (where && LLVMIsAInstruction(where)) {
    if (!LLVMGetDebugLocLine(where))
      text = job_text(job, "in '%s': %s", readable_name(job, function_of(where)), text);
    else if (is_repeat(job, where, text))
      return;
  }
  host_diagnose(job->context, severity, where, job_text(job, "fpnarrow: %s", text));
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
