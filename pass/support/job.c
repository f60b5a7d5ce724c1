#include "support/job.h"

#include "device/device.h"
#include "support/findings.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

void *job_own(Job *job, void *memory) {
  list_add(&job->allocations, checked(memory));
  return memory;
}

void *job_copy(Job *job, const void *source, size_t size) {
  return memcpy(job_own(job, malloc(size)), source, size);
}

char *job_text(Job *job, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text;
  const int length = vasprintf(&text, format, arguments);
  va_end(arguments);
  return job_own(job, length < 0 ? NULL : text);
}

const char *job_format_name(Job *job, fpn_format format) {
  const fpn_name name = fpn_format_name(format);
  return job_copy(job, &name, sizeof name);
}

void *job_key(Job *job, const char *text) {
  return LLVMMDStringInContext2(job->context, text, strlen(text));
}

static bool read_spec(Job *job, const char *what, const char *text, fpn_spec *spec) {
  const char *reason = fpn_parse_spec(text, spec);
  if (reason)
    report_error(
        job, NULL,
        job_text(job, "cannot use the %s '%s': %s; %s", what, text, reason, FPN_VALID_FORMATS));
  return !reason;
}

static bool read_formats(Job *job) {
  const Options *options = job->options;
  if (!read_spec(job, "format", options->format ? options->format : "dynamic", &job->spec))
    return false;
  job->device_spec = job->spec;
  if (options->device_format &&
      !read_spec(job, "device format", options->device_format, &job->device_spec))
    return false;
  if (job->target.system == SYSTEM_DEVICE)
    job->spec = job->device_spec;
  return true;
}

static bool read_math_policy(Job *job) {
  static const char *const names[] = {[MATH_WARN] = "warn",
                                      [MATH_ERROR] = "error",
                                      [MATH_ROUND] = "round",
                                      [MATH_IGNORE] = "ignore"};
  const char *text = job->options->math;
  char word[8], extra;
  if (!text)
    return true;
  if (sscanf(text, " %7s %c", word, &extra) == 1)
    for (job->math = 0; job->math < COUNT(names); job->math++)
      if (strcasecmp(word, names[job->math]) == 0)
        return true;
  report_error(job, NULL,
               job_text(job,
                        "cannot use -fpnarrow-math='%s': the valid settings are warn, error, "
                        "round and ignore",
                        text));
  return false;
}

static const char *refuse_target(const Job *job) {
  const Target *target = &job->target;
  const bool has_format =
      job->options->format || (target->system == SYSTEM_DEVICE && job->options->device_format);
  if (target->big_endian)
    return "it is big-endian";
  if (target->pointer_bits < 32)
    return "its pointers have fewer than 32 bits";
  if (!has_format && target->system != SYSTEM_PROCESS && target->arch != ARCH_NVPTX)
    return "FPNARROW_FORMAT cannot reach it, so give a format with -fpnarrow-format";
  if (fpn_is_dynamic(job->spec.format) && target->system == SYSTEM_OTHER)
    return "dynamic formats need Linux, CUDA or firmware, so give a fixed one";
  return refuse_device(job);
}

static bool check_target(Job *job) {
  const char *reason = refuse_target(job);
  if (reason)
    report_error(job, NULL,
                 job_text(job, "cannot compile for %s: %s", LLVMGetTarget(job->module), reason));
  return !reason;
}

void run_job(Host *host, LLVMModuleRef module, const Options *options, void (*work)(Job *job)) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  Job job = {.host = host,
             .options = options,
             .module = module,
             .context = context,
             .builder = LLVMCreateBuilderInContext(context),
             .i1 = LLVMInt1TypeInContext(context),
             .i32 = LLVMInt32TypeInContext(context),
             .i64 = LLVMInt64TypeInContext(context),
             .f32 = LLVMFloatTypeInContext(context),
             .f64 = LLVMDoubleTypeInContext(context),
             .target = target_of(module)};
  if (read_formats(&job) && read_math_policy(&job) && check_target(&job))
    work(&job);

  LLVMDisposeBuilder(job.builder);
  for (RuntimePart part = 0; part < RUNTIME_PART_COUNT; part++)
    if (job.runtime[part])
      LLVMDisposeModule(job.runtime[part]);
  map_free(&job.markers);
  map_free(&job.callees);
  map_free(&job.steps);
  map_free(&job.reported);
  FOR_EACH (void *, allocation, &job.allocations)
    free(allocation);
  list_free(&job.allocations);
}

bool has_pending_functions(LLVMModuleRef module) {
  FOR_EACH_FUNCTION (function, module)
    if (string_attribute(function, PENDING_ATTRIBUTE))
      return true;
  return false;
}
