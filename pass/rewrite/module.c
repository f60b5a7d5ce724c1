// The first stage on a whole module: which functions are rewritten, and in what format.
#include "rewrite/rewrite.h"

#include "support/findings.h"

#include <string.h>

static bool list_new_functions(Job *job, const char *spec, List *functions) {
  FOR_EACH_FUNCTION (function, job->module) {
    const char *earlier = string_attribute(function, DONE_ATTRIBUTE);
    if (earlier && *earlier && strcmp(earlier, spec) != 0) {
      report_error(job, NULL,
                   job_text(job, "'%s' was already rewritten for %s, and cannot now become %s",
                            readable_name(job, function), earlier, spec));
      return false;
    }
    if (!earlier && !LLVMIsDeclaration(function) && !is_library_code(function))
      list_add(functions, function);
  }
  return true;
}

static void rewrite_module(Job *job) {
  const char *spec = job_text(job, "%s%s%s", job_format_name(job, job->spec.format),
                              *job->spec.rules ? ";" : "", job->spec.rules);
  LOCAL_LIST functions = {0};
  if (!list_new_functions(job, spec, &functions))
    return;
  bool flagged = false;
  FOR_EACH (Value, function, &functions)
    flagged |= rewrite_function(job, function, job->spec.format);
  FOR_EACH (Value, function, &functions) {
    set_string_attribute(function, DONE_ATTRIBUTE, spec);
    set_string_attribute(function, PENDING_ATTRIBUTE, flagged ? PENDING_FLAGGED : "");
  }
}

void stage_rewrite(Host *host, LLVMModuleRef module, const Options *options) {
  run_job(host, module, options, rewrite_module);
}
