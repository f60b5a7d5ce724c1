// The first stage on a whole module: which functions are rewritten, and in what format.
#include "rewrite/rewrite.h"

#include "device/device.h"
#include "profile/probes.h"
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

static bool has_doubles(List *functions) {
  FOR_EACH (Value, function, functions)
    FOR_EACH_BLOCK (block, function)
      FOR_EACH_INSTRUCTION (instruction, block)
        if (touches_double(instruction))
          return true;
  return false;
}

// These options need an environment, threads and files. With CUDA the host side has them.
static bool can_serve(Job *job, List *functions, const char *option, const char *for_kernels) {
  if (job->target.system == SYSTEM_PROCESS)
    return true;
  if (job->target.arch != ARCH_NVPTX)
    report_error(job, NULL,
                 job_text(job, "cannot use %s for %s: it needs a Linux process", option,
                          LLVMGetTarget(job->module)));
  else if (has_doubles(functions))
    report_warning(job, functions->items[0],
                   job_text(job, "%s covers host code only: %s", option, for_kernels));
  return false;
}

static void rewrite_functions(Scopes *scopes, const char *spec) {
  Job *job = scopes->job;
  bool flagged = false;
  FOR_EACH (Value, function, scopes->functions)
    flagged |= rewrite_function(job, function, format_of(scopes, function));
  FOR_EACH (Value, function, scopes->functions) {
    set_string_attribute(function, DONE_ATTRIBUTE, spec);
    set_string_attribute(function, PENDING_ATTRIBUTE, flagged ? PENDING_FLAGGED : "");
  }
}

// Its tables may still point to math functions.
static bool has_no_code(Job *job) {
  FOR_EACH_FUNCTION (function, job->module)
    if (!LLVMIsDeclaration(function))
      return false;
  return true;
}

static void rewrite_module(Job *job) {
  const char *spec = job_text(job, "%s%s%s", job_format_name(job, job->spec.format),
                              *job->spec.rules ? ";" : "", job->spec.rules);
  LOCAL_LIST functions = {0};
  LOCAL_SCOPES scopes = {.job = job, .names = {.job = job}, .functions = &functions};
  if (!list_new_functions(job, spec, &functions) || !(functions.count || has_no_code(job)) ||
      !read_rules(&scopes))
    return;
  supply_definitions(job, &functions);
  if (!functions.count)
    return;
  prepare_device_module(job);
  assign_rules(&scopes);
  rewrite_functions(&scopes, spec);
  report_idle_rules(&scopes);
  if (job->options->profile &&
      can_serve(job, &functions, "-fpnarrow-profile", "kernels are not in the profile"))
    place_probes(&scopes);
  if (job->options->scopes &&
      can_serve(job, &functions, "-fpnarrow-scopes", "kernels follow no run-time rules"))
    thread_scopes(&scopes);
  withdraw_idle_stand_ins(job);
  keep_own_copies(job);
}

void stage_rewrite(Host *host, LLVMModuleRef module, const Options *options) {
  run_job(host, module, options, rewrite_module);
}
