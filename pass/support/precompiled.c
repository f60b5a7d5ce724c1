#include "support/precompiled.h"

#include "support/bitcode.h"
#include "support/runtime.h"

#include <string.h>

static bool has_flag(Job *job, const char *name) {
  return LLVMGetModuleFlag(job->module, name, strlen(name));
}

// MemorySanitizer must see every store, and a link-time optimiser compiles one copy anyway.
static bool suits_module(Job *job) {
  if (job->target.arch != ARCH_X86 || job->target.pointer_bits != 64 ||
      !strstr(LLVMGetTarget(job->module), "-linux") || !fpn_is_dynamic(job->spec.format) ||
      job->options->yields_ir || has_flag(job, "EnableSplitLTOUnit") ||
      has_flag(job, "Code Model") || !host_reads_assembly(LLVMGetTarget(job->module)))
    return false;
  FOR_EACH_FUNCTION (function, job->module)
    if (has_attribute(function, "sanitize_memory"))
      return false;
  return true;
}

// The assembly's symbol for a routine's name in the program, or NULL.
static const char *symbol_for(Job *job, const char *name) {
  static const char directive[] = "\t.weak\t";
  if (!starts_with(name, "__fpn_"))
    return NULL;
  const char *line = strstr(precompiled_assembly(), job_text(job, "%s%s.", directive, name));
  if (!line)
    return NULL;
  line += strlen(directive);
  return job_text(job, "%.*s", (int)strcspn(line, "\n"), line);
}

void leave_out_precompiled(Job *job, LLVMModuleRef runtime) {
  if (!suits_module(job))
    return;
  FOR_EACH_FUNCTION (function, runtime) {
    const char *name = job_text(job, "%s", name_of(function));
    if (LLVMIsDeclaration(function) || !symbol_for(job, linked_name(job, name)))
      continue;
    const char *unused = job_text(job, "%s.unused", name);
    LLVMSetValueName2(function, unused, strlen(unused));
    LLVMReplaceAllUsesWith(function,
                           LLVMAddFunction(runtime, name, LLVMGlobalGetValueType(function)));
  }
}

void attach_precompiled(Job *job) {
  bool is_used = false;
  FOR_EACH_FUNCTION (function, job->module) {
    const char *symbol = LLVMIsDeclaration(function) ? symbol_for(job, name_of(function)) : NULL;
    if (!symbol)
      continue;
    LLVMSetValueName2(function, symbol, strlen(symbol));
    LLVMSetVisibility(function, LLVMHiddenVisibility);
    is_used = true;
  }
  if (is_used)
    LLVMAppendModuleInlineAsm(job->module, precompiled_assembly(), strlen(precompiled_assembly()));
}
