// A module of device code as a whole.
#include "device/device.h"

#include "scopes/scopes.h"
#include "support/patterns.h"
#include "support/runtime.h"

#include <string.h>

const char *refuse_device(const Job *job) {
  if (matches(LLVMGetTarget(job->module), "@(*vulkan*|spirv?([0-9].[0-9])-*|dxil*)") &&
      !stays_untouched(job))
    return "a shader's compiler may fuse and reorder its arithmetic, and LLVM cannot forbid that";
  static const char openmp[] = "openmp-device";
  if (dynamic_format_in(&job->spec) && LLVMGetModuleFlag(job->module, openmp, strlen(openmp)))
    return "a run-time format cannot reach OpenMP's kernels, so give a fixed one with "
           "-fpnarrow-device-format";
  return NULL;
}

void prepare_device_module(Job *job) {
  if (job->target.system == SYSTEM_DEVICE)
    fence_library(job);
}

static bool may_launch_kernels(const Job *job) {
  return job->target.system == SYSTEM_PROCESS && job->target.pointer_bits == 64;
}

// The host sets up every file's variable, so each must have one, with arithmetic or without.
void declare_device_needs(Job *job) {
  if (may_launch_kernels(job))
    connect_to_kernels(job);
  if (job->target.system != SYSTEM_DEVICE)
    return;
  // Loading the runtime also links what the first stage has called.
  runtime_definition(job, RUNTIME_SYSTEM, "fpn_own_settings");
  if (job->target.arch == ARCH_NVPTX && needs_device_state(&job->spec))
    runtime_symbol(job, RUNTIME_SYSTEM, "fpn_own_settings");
}

static void respell_function(Job *job, Value function) {
  LOCAL_LIST instructions = {0};
  list_instructions(function, &instructions);
  FOR_EACH (Value, instruction, &instructions) {
    LLVMPositionBuilderBefore(job->builder, instruction);
    with_device_spelling(job, instruction);
  }
}

// Each file keeps its own copy: device code is seldom linked, and the setters know the file's format.
static void adopt_runtime(Job *job) {
  FOR_EACH_FUNCTION (function, job->module) {
    const char *spec = string_attribute(function, DONE_ATTRIBUTE);
    if (!spec || *spec)
      continue;
    LLVMSetLinkage(function, LLVMInternalLinkage);
    respell_function(job, function);
  }
}

void finish_device_module(Job *job) {
  if (may_launch_kernels(job))
    announce_kernels(job);
  if (job->target.system != SYSTEM_DEVICE)
    return;
  adopt_runtime(job);
  place_variables(job);
  release_library(job);
  if (job->target.arch == ARCH_SPIRV)
    finish_spirv(job);
}
