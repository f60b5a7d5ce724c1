#include "support/runtime.h"

#include "device/device.h"
#include "support/bitcode.h"
#include "support/build.h"
#include "support/precompiled.h"

#include <llvm-c/Comdat.h>
#include <llvm-c/Linker.h>
#include <string.h>

// Until linking has read the routine's body.
#define UNFENCED_ATTRIBUTE "fpnarrow-unfenced"
// Of a hurried routine that only the runtime calls.
#define HELPER_ATTRIBUTE "fpnarrow-helper"

// All of a module's functions share one copy of the pair routines, so all must be able to run it.
static const char *pair_bitcode_name(Job *job) {
  if (job->target.system == SYSTEM_DEVICE)
    return "pair_seeds";
  FOR_EACH_FUNCTION (function, job->module)
    if (!LLVMIsDeclaration(function) && string_attribute(function, PENDING_ATTRIBUTE) &&
        !has_float_fma(job->target, function))
      return "pair";
  return "pair_fma";
}

static const char *bitcode_name(Job *job, RuntimePart part) {
  size_t length;
  if (job->runtime[part])
    return LLVMGetModuleIdentifier(job->runtime[part], &length);
  if (part == RUNTIME_PAIR)
    return pair_bitcode_name(job);
  if (part == RUNTIME_REDUCE)
    return "reduce";
  if (part == RUNTIME_COMPLEX)
    return "complex";
  if (job->target.system == SYSTEM_DEVICE)
    return "device";
  return job_text(job, "%s_%u", job->target.system == SYSTEM_PROCESS ? "process" : "firmware",
                  job->target.pointer_bits);
}

static void read_with_callees(Value function) {
  LOCAL_LIST callees = {0};
  for (; function; function = list_pop(&callees))
    if (host_read_body(function))
      list_callees(function, &callees);
}

Value runtime_definition(Job *job, RuntimePart part, const char *name) {
  if (!job->runtime[part])
    job->runtime[part] = load_bitcode(job->context, bitcode_name(job, part));
  Value function = LLVMGetNamedFunction(job->runtime[part], name);
  read_with_callees(function);
  return function ? function : LLVMGetNamedGlobal(job->runtime[part], name);
}

// Reserved names cannot clash with the program's. The C library's and fpnarrow.h's stay as they are.
const char *linked_name(Job *job, const char *name) {
  return starts_with(name, "fpn_") ? job_text(job, "__%s", name) : name;
}

// Files of one program may use different builds of the pair routines.
static const char *name_in_part(Job *job, RuntimePart part, const char *name) {
  return part == RUNTIME_PAIR
             ? job_text(job, "__fpn_%s_%s", bitcode_name(job, part), name + strlen("fpn_"))
             : linked_name(job, name);
}

Value runtime_symbol(Job *job, RuntimePart part, const char *name) {
  Value definition = runtime_definition(job, part, name);
  Type type = LLVMGlobalGetValueType(definition);
  name = name_in_part(job, part, name);
  if (!LLVMIsAFunction(definition)) {
    Value variable = LLVMGetNamedGlobal(job->module, name);
    return variable ? variable : LLVMAddGlobalInAddressSpace(job->module, type, name, 0);
  }
  return named_function(job, name, type);
}

Value call_runtime(Job *job, RuntimePart part, const char *name, Value *arguments, unsigned count) {
  return build_call(job->builder, runtime_symbol(job, part, name), arguments, count);
}

Value build_rounded_product(Job *job, Value a, Value b) {
  Value product = build_unfusable(job, LLVMFMul, a, b);
  if (product)
    return product;
  product = LLVMBuildFMul(job->builder, a, b, "");
  if (LLVMIsAConstant(product))
    return product;
  return build_simple_intrinsic(job->builder, "llvm.arithmetic.fence", VALUES(product));
}

void share_definition(Job *job, Value global) {
  LLVMSetLinkage(global, LLVMLinkOnceODRLinkage);
  if (job->target.has_comdat)
    LLVMSetComdat(global, LLVMGetOrInsertComdat(LLVMGetGlobalParent(global), name_of(global)));
}

static void adopt_symbol(Job *job, RuntimePart part, Value global) {
  if (LLVMGetLinkage(global) == LLVMPrivateLinkage)
    return;
  const bool is_static = LLVMGetLinkage(global) == LLVMInternalLinkage;
  const char *name = is_static
                         ? job_text(job, "__fpn_%s_%s", bitcode_name(job, part), name_of(global))
                         : name_in_part(job, part, job_text(job, "%s", name_of(global)));
  LLVMSetValueName2(global, name, strlen(name));
  if (LLVMIsDeclaration(global))
    return;
  share_definition(job, global);
  if (is_static)
    LLVMSetVisibility(global, LLVMHiddenVisibility);
}

// The linker may keep the copy of a file that was compiled for a newer processor than the rest, so
// shared code uses the x86 baseline. Elsewhere the features decide the ABI, and are the program's.
// The baseline is spelled as clang does, because the back end sets itself up anew for each spelling.
void adopt_processor(Job *job, Value function, bool with_fma) {
  static const char *const keys[] = {"target-features", "target-cpu", "tune-cpu",
                                     "min-legal-vector-width"};
  const char *const baseline[] = {
      job_text(job, "+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87%s", with_fma ? ",+fma" : ""), "x86-64",
      "generic", "0"};
  Value model = LLVMGetFirstFunction(job->module);
  while (model && !string_attribute(model, keys[0]))
    model = LLVMGetNextFunction(model);
  for (size_t i = 0; i < COUNT(keys); i++) {
    const char *text = model ? string_attribute(model, keys[i]) : NULL;
    remove_string_attribute(function, keys[i]);
    if (model && job->target.arch == ARCH_X86)
      text = baseline[i];
    if (text)
      set_string_attribute(function, keys[i], text);
  }
}

static void fence_products(Job *job, Value function) {
  remove_string_attribute(function, UNFENCED_ATTRIBUTE);
  LOCAL_LIST instructions = {0};
  list_instructions(function, &instructions);
  FOR_EACH (Value, product, &instructions)
    if (opcode_of(product) == LLVMFMul) {
      LLVMPositionBuilderBefore(job->builder, product);
      replace_instruction(product, build_rounded_product(job, LLVMGetOperand(product, 0),
                                                         LLVMGetOperand(product, 1)));
    }
}

// Every file carries the start-up code, and the :ieee routines or the slow paths of pairs, and few
// runs spend time in them.
static bool is_idle(const Job *job, RuntimePart part) {
  switch (part) {
  case RUNTIME_SYSTEM: return true;
  case RUNTIME_REDUCE: return fpn_is_dynamic(job->spec.format);
  case RUNTIME_PAIR: return job->target.has_simd && job->options->optimizing;
  default: return false;
  }
}

// The runtime is optimised already, so the back end may take its quick route.
static void hurry_code_generation(Job *job, RuntimePart part, Value function) {
  if (!is_idle(job, part) || job->target.system != SYSTEM_PROCESS || has_attribute(function, "hot"))
    return;
  static const char *const conflicting[] = {"minsize", "optsize", "alwaysinline"};
  for (size_t i = 0; i < COUNT(conflicting); i++)
    remove_attribute(function, LLVMAttributeFunctionIndex, conflicting[i]);
  add_attribute(function, "optnone", 0);
  add_attribute(function, "noinline", 0);
  if (starts_with(name_of(function), "__fpn") &&
      !LLVMGetNamedFunction(job->module, name_of(function)))
    set_string_attribute(function, HELPER_ATTRIBUTE, "");
}

static void retarget(Job *job, RuntimePart part) {
  LLVMModuleRef runtime = job->runtime[part];
  LLVMSetTarget(runtime, LLVMGetTarget(job->module));
  LLVMSetDataLayout(runtime, LLVMGetDataLayoutStr(job->module));
  host_erase_named_metadata(runtime, "llvm.module.flags");
  host_erase_named_metadata(runtime, "llvm.ident");
  leave_out_precompiled(job, runtime);
  for (Value global = LLVMGetFirstGlobal(runtime); global; global = LLVMGetNextGlobal(global))
    adopt_symbol(job, part, global);
  FOR_EACH_FUNCTION (function, runtime) {
    if (LLVMGetIntrinsicID(function))
      continue;
    adopt_symbol(job, part, function);
    adopt_processor(job, function, strcmp(bitcode_name(job, part), "pair_fma") == 0);
    remove_attribute(function, LLVMAttributeFunctionIndex, "noimplicitfloat");
    if (LLVMIsDeclaration(function))
      continue;
    set_string_attribute(function, DONE_ATTRIBUTE, "");
    set_string_attribute(function, UNFENCED_ATTRIBUTE, "");
    hurry_code_generation(job, part, function);
  }
}

// The back end's least time for a function is half of what it takes over a typical hurried one.
static void merge_into_only_caller(Value helper) {
  remove_string_attribute(helper, HELPER_ATTRIBUTE);
  LLVMUseRef use = LLVMGetFirstUse(helper);
  if (has_one_use(helper) && is_call(LLVMGetUser(use)) && is_callee_use(use) &&
      has_attribute(function_of(LLVMGetUser(use)), "optnone") && host_inline(LLVMGetUser(use)))
    LLVMDeleteFunction(helper);
}

void link_runtime(Job *job) {
  for (RuntimePart part = 0; part < RUNTIME_PART_COUNT; part++)
    if (job->runtime[part]) {
      retarget(job, part);
      LLVMLinkModules2(job->module, job->runtime[part]);
      job->runtime[part] = NULL;
    }
  // Linking replaces declarations.
  map_free(&job->callees);
  LOCAL_LIST helpers = {0};
  FOR_EACH_FUNCTION (function, job->module) {
    if (string_attribute(function, UNFENCED_ATTRIBUTE))
      fence_products(job, function);
    if (string_attribute(function, HELPER_ATTRIBUTE))
      list_add(&helpers, function);
  }
  FOR_EACH (Value, helper, &helpers)
    merge_into_only_caller(helper);
}
