// An `extern template` has its code in another file. That file offers it under the format's own
// name too, and users take it from there. Only the running program can tell that nobody offers it.
#include "rewrite/rewrite.h"

#include "support/build.h"
#include "support/findings.h"
#include "support/patterns.h"

#include <string.h>

// The standard library's own instantiations only read and print doubles.
static bool is_template_on_double(Job *job, Value global) {
  const char *name = name_of(global);
  if (!starts_with(name, "_Z") || !strchr(name, 'I') || strstr(name, OWN_COPY_SUFFIX) ||
      (LLVMIsAGlobalVariable(global) && !starts_with(name, "_ZTV")) ||
      matches(name, "_Z?(TV)?(N)?(K)@(S[tabsiod]|9__gnu_cxx)*"))
    return false;
  // The parameters of an ordinary function may be templates too.
  char *readable = job_text(job, "%s", readable_name(job, global));
  char *parameters = strrchr(readable, ')');
  for (int depth = 0; parameters && parameters > readable; parameters--) {
    depth += (*parameters == ')') - (*parameters == '(');
    if (depth == 0) {
      *parameters = 0;
      break;
    }
  }
  return matches(readable, "*[a-zA-Z0-9_]<*double*>?(::!(* *)|::operator*)");
}

static void list_globals(Job *job, List *globals) {
  FOR_EACH_FUNCTION (function, job->module)
    list_add(globals, function);
  for (Value global = LLVMGetFirstGlobal(job->module); global; global = LLVMGetNextGlobal(global))
    list_add(globals, global);
  for (Value alias = LLVMGetFirstGlobalAlias(job->module); alias;
       alias = LLVMGetNextGlobalAlias(alias))
    list_add(globals, alias);
}

static bool is_named_in_module(Job *job, const char *name) {
  return LLVMGetNamedFunction(job->module, name) || LLVMGetNamedGlobal(job->module, name) ||
         LLVMGetNamedGlobalAlias(job->module, name, strlen(name));
}

void publish_instantiations(Job *job) {
  LOCAL_LIST globals = {0};
  if (job->target.system == SYSTEM_PROCESS)
    list_globals(job, &globals);
  FOR_EACH (Value, global, &globals) {
    const LLVMLinkage linkage = LLVMGetLinkage(global);
    if ((linkage == LLVMExternalLinkage || linkage == LLVMWeakODRLinkage) &&
        !LLVMIsDeclaration(global) && is_template_on_double(job, global) &&
        !is_named_in_module(job, own_name(job, name_of(global))))
      add_alias(job, global, own_name(job, name_of(global)));
  }
}

static Value add_shared_flag(Job *job, const char *name) {
  Value flag = LLVMAddGlobal(job->module, job->i32, name);
  LLVMSetInitializer(flag, const_int(job->i32, 0));
  LLVMSetLinkage(flag, LLVMLinkOnceODRLinkage);
  return flag;
}

// Continues in a new block.
static void build_warning(Job *job, Value finder, Value global) {
  Builder builder = job->builder;
  Block tell = LLVMAppendBasicBlockInContext(job->context, finder, "");
  Block after = LLVMAppendBasicBlockInContext(job->context, finder, "");
  Value told = LLVMBuildAtomicRMW(builder, LLVMAtomicRMWBinOpXchg,
                                  add_shared_flag(job, job_text(job, "%s.told", name_of(finder))),
                                  const_int(job->i32, 1), LLVMAtomicOrderingMonotonic, false);
  LLVMBuildCondBr(builder, LLVMBuildIsNull(builder, told, ""), tell, after);
  LLVMPositionBuilderAtEnd(builder, tell);
  const char *text =
      job_text(job,
               "fpnarrow: warning: '%s' is instantiated in a file that was not "
               "compiled for %s with the same options, and computes as that file does",
               readable_name(job, global), job_format_name(job, job->spec.format));
  Type type = LLVMFunctionType(job->i32, TYPES(job->i32, LLVMTypeOf(global)), true);
  LLVMBuildCall2(builder, type, named_function(job, "dprintf", type),
                 VALUES(const_int(job->i32, 2), LLVMBuildGlobalString(builder, "%s\n", ""),
                        LLVMBuildGlobalString(builder, text, "")),
                 "");
  LLVMBuildBr(builder, after);
  LLVMPositionBuilderAtEnd(builder, after);
}

// A function that returns the address of the format's own instantiation, or else of the usual one.
static Value define_finder(Job *job, Value global) {
  Builder builder = job->builder;
  const char *name = own_name(job, name_of(global));
  Value own =
      (LLVMIsAFunction(global) ? LLVMAddFunction(job->module, name, LLVMGlobalGetValueType(global))
                               : LLVMAddGlobal(job->module, LLVMGlobalGetValueType(global), name));
  LLVMSetLinkage(own, LLVMExternalWeakLinkage);
  Value finder = start_function(job, job_text(job, "%s.find", name),
                                LLVMFunctionType(LLVMTypeOf(global), NULL, 0, false));
  add_attribute(finder, "nounwind", 0);
  Block found = LLVMAppendBasicBlockInContext(job->context, finder, "");
  Block missing = LLVMAppendBasicBlockInContext(job->context, finder, "");
  build_likely_branch(builder, LLVMBuildIsNotNull(builder, own, ""), found, missing);
  LLVMPositionBuilderAtEnd(builder, found);
  LLVMBuildRet(builder, own);
  LLVMPositionBuilderAtEnd(builder, missing);
  if (job->math != MATH_IGNORE)
    build_warning(job, finder, global);
  LLVMBuildRet(builder, global);
  return finder;
}

// Calls of a function, and the stores that give an object its virtual table.
static void list_uses(Value global, List *instructions) {
  if (LLVMIsAFunction(global)) {
    list_calls(global, instructions);
    return;
  }
  FOR_EACH_USE (use, global) {
    Value user = LLVMGetUser(use);
    if (!LLVMIsAConstantExpr(user) || LLVMGetConstOpcode(user) != LLVMGetElementPtr)
      continue;
    FOR_EACH_USE (next, user)
      if (LLVMIsAStoreInst(LLVMGetUser(next)) && LLVMGetOperand(LLVMGetUser(next), 0) == user)
        list_add(instructions, LLVMGetUser(next));
  }
}

static void redirect(Job *job, Value instruction, Value finder) {
  LLVMPositionBuilderBefore(job->builder, instruction);
  Value address = build_call(job->builder, finder, NULL, 0);
  set_string_attribute(function_of(instruction), OWN_COPY_ATTRIBUTE, "");
  if (is_call(instruction)) {
    LLVMSetOperand(instruction, LLVMGetNumOperands(instruction) - 1, address);
    return;
  }
  Value entry = LLVMGetOperand(instruction, 0);
  LOCAL_LIST indices = {0};
  for (int i = 1; i < LLVMGetNumOperands(entry); i++)
    list_add(&indices, LLVMGetOperand(entry, i));
  LLVMSetOperand(instruction, 0,
                 LLVMBuildGEP2(job->builder, LLVMGetGEPSourceElementType(entry), address,
                               (Value *)indices.items, indices.count, ""));
}

void reach_instantiations(Job *job) {
  LOCAL_LIST globals = {0};
  if (job->target.system == SYSTEM_PROCESS)
    list_globals(job, &globals);
  FOR_EACH (Value, global, &globals) {
    const bool elsewhere =
        LLVMIsDeclaration(global) ||
        (LLVMIsAGlobalVariable(global) && LLVMGetLinkage(global) == LLVMAvailableExternallyLinkage);
    LOCAL_LIST uses = {0};
    if (elsewhere && is_template_on_double(job, global) &&
        !is_named_in_module(job, own_name(job, name_of(global))))
      list_uses(global, &uses);
    Value finder = uses.count ? define_finder(job, global) : NULL;
    FOR_EACH (Value, instruction, &uses)
      redirect(job, instruction, finder);
  }
}
