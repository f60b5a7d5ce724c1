// The host side of a CUDA program: tells CUDA of each file's device variable, and has the runtime set
// it before a launch.
#include "device/device.h"

#include "device/state.h"
#include "expand/startup.h"
#include "settings/settings.h"
#include "support/build.h"
#include "support/findings.h"
#include "support/runtime.h"

#include <llvm/Config/llvm-config.h>
#include <string.h>

#define UNIT_CONSTRUCTOR "__fpn_add_own_unit"

static Value first_call_of(Job *job, const char *name) {
  Value function = LLVMGetNamedFunction(job->module, name);
  if (function)
    FOR_EACH_USE (use, function)
      if (callee_of(LLVMGetUser(use)) == function)
        return LLVMGetUser(use);
  return NULL;
}

// Every kernel has a stub that calls this.
static bool has_kernels(Job *job) {
  return first_call_of(job, "__cudaPopCallConfiguration");
}

// Every use of CUDA's function gets one that calls `check` first, and returns its error if it has one.
static void guard(Job *job, const char *name, const char *check) {
  Builder builder = job->builder;
  Value original = LLVMGetNamedFunction(job->module, name);
  if (!original || !LLVMIsDeclaration(original) || !LLVMGetFirstUse(original) ||
      LLVMGetReturnType(LLVMGlobalGetValueType(original)) != job->i32)
    return;
  Value guarded = start_function(job, job_text(job, "__fpn_guarded_%s", name),
                                 LLVMGlobalGetValueType(original));
  LLVMReplaceAllUsesWith(original, guarded);
  Value error = call_runtime(job, RUNTIME_SYSTEM, check, NULL, 0);
  Block passed = LLVMAppendBasicBlockInContext(job->context, guarded, "");
  Block failed = LLVMAppendBasicBlockInContext(job->context, guarded, "");
  build_likely_branch(builder, LLVMBuildIsNull(builder, error, ""), passed, failed);
  LLVMPositionBuilderAtEnd(builder, failed);
  LLVMBuildRet(builder, error);
  LLVMPositionBuilderAtEnd(builder, passed);
  LOCAL_LIST arguments = {0};
  while (arguments.count < LLVMCountParams(guarded))
    list_add(&arguments, LLVMGetParam(guarded, arguments.count));
  Value call = build_call(builder, original, (Value *)arguments.items, arguments.count);
  // They decide how a dim3 is passed.
  for (unsigned index = 1; index <= LLVMCountParams(original); index++)
    copy_attributes(original, guarded, call, index);
  LLVMBuildRet(builder, call);
}

static void guard_launches(Job *job) {
  static const char *const launches[] = {"cudaLaunchKernel", "cudaLaunchKernelExC",
                                         "cudaLaunchCooperativeKernel", "__cudaLaunchKernel",
                                         "cudaGraphLaunch"};
  static const char *const in_driver[] = {"cuLaunchKernel", "cuLaunchKernelEx",
                                          "cuLaunchCooperativeKernel", "cuGraphLaunch"};
  static const char *const endings[] = {"", "_ptsz"};
  for (size_t ending = 0; ending < COUNT(endings); ending++) {
    for (size_t i = 0; i < COUNT(launches); i++)
      guard(job, job_text(job, "%s%s", launches[i], endings[ending]), "fpn_before_launch");
    for (size_t i = 0; i < COUNT(in_driver); i++) {
      Value call = first_call_of(job, job_text(job, "%s%s", in_driver[i], endings[ending]));
      if (call && dynamic_format_in(&job->device_spec))
        report_warning(job, call,
                       "a run-time format does not reach a kernel through the driver API: fix one "
                       "with -fpnarrow-device-format");
    }
  }
  // A graph may have kernels on other devices than the one that launches it.
  guard(job, "cudaGraphAddKernelNode", "fpn_before_launch");
  guard(job, "cudaDeviceReset", "fpn_before_reset");
}

static Value add_pointer_name(Job *job) {
  return add_constant(job, "__fpn_device_name",
                      LLVMConstStringInContext2(job->context, FPN_DEVICE_POINTER,
                                                strlen(FPN_DEVICE_POINTER), false));
}

static Value add_unit(Job *job) {
  Type room = LLVMArrayType2(job->i64, sizeof(fpn_device_unit) / sizeof(uint64_t));
  return add_variable(job, "__fpn_device_unit", LLVMConstNull(room));
}

// As clang does for the program's own variables, beside the registration of a kernel.
static Value register_in_file(Job *job, Value registration) {
  Value unit = add_unit(job), name = add_pointer_name(job), no = const_int(job->i32, 0);
  Type pointer = LLVMTypeOf(unit);
  Type type = LLVMFunctionType(
      LLVMVoidTypeInContext(job->context),
      TYPES(pointer, pointer, pointer, pointer, job->i32, job->i64, job->i32, job->i32), false);
  LLVMPositionBuilderBefore(job->builder, registration);
  LLVMBuildCall2(job->builder, type, named_function(job, "__cudaRegisterVar", type),
                 VALUES(LLVMGetOperand(registration, 0), unit, name, name, no,
                        const_int(job->i64, sizeof(uint64_t)), no, no),
                 "");
  return unit;
}

// LLVM's own description of a variable, for the linker that registers it.
static Value add_entry(Job *job, Value unit) {
  Value name = add_pointer_name(job), size = const_int(job->i64, sizeof(uint64_t));
  Value none = const_int(job->i32, 0);
#if LLVM_VERSION_MAJOR >= 22
  Type i16 = LLVMInt16TypeInContext(job->context);
  Value version = const_int(i16, 1), cuda = const_int(i16, 2), zero = const_int(job->i64, 0);
  Value nothing = LLVMConstNull(LLVMTypeOf(unit));
  Value members[] = {zero, version, cuda, none, unit, name, size, zero, nothing};
  const char *section = "llvm_offload_entries";
#else
  Value members[] = {unit, name, size, none, none};
  const char *section = "cuda_offloading_entries";
#endif
  Value entry =
      add_constant(job, "__fpn_device_entry",
                   LLVMConstStructInContext(job->context, members, COUNT(members), false));
  LLVMSetSection(entry, section);
  return entry;
}

// With relocatable device code, the files of one image share one variable.
static Value register_at_link(Job *job) {
  Value unit = add_unit(job), entry = add_entry(job, unit);
  LLVMSetAlignment(entry, sizeof(uint64_t));
  Value shared[] = {unit, entry};
  for (size_t i = 0; i < COUNT(shared); i++) {
    share_definition(job, shared[i]);
    LLVMSetVisibility(shared[i], LLVMHiddenVisibility);
  }
  host_keep_as_is(entry);
  return unit;
}

static Value register_unit(Job *job) {
  Value registration = first_call_of(job, "__cudaRegisterFunction");
  if (registration)
    return register_in_file(job, registration);
  return LLVMGetNamedGlobal(job->module, "llvm.embedded.object") ? register_at_link(job) : NULL;
}

void connect_to_kernels(Job *job) {
  const bool needs_state = needs_device_state(&job->device_spec);
  if (needs_state)
    guard_launches(job);
  if (!has_kernels(job))
    return;
  runtime_symbol(job, RUNTIME_SYSTEM, "fpn_own_settings");
  runtime_symbol(job, RUNTIME_SYSTEM, "fpn_own_devices");
  runtime_symbol(job, RUNTIME_SYSTEM, "fpn_start_devices");
  Value unit = needs_state ? register_unit(job) : NULL;
  if (!unit)
    return;
  runtime_symbol(job, RUNTIME_SYSTEM, "fpn_start_tickets");
  start_function(job, UNIT_CONSTRUCTOR, procedure_type(job));
  call_runtime(job, RUNTIME_SYSTEM, "fpn_add_device_unit", &unit, 1);
  LLVMBuildRetVoid(job->builder);
}

void announce_kernels(Job *job) {
  if (!has_kernels(job))
    return;
  const fpn_format dynamic = dynamic_format_in(&job->device_spec);
  add_shared_note(job, FPN_BUILD_NOTE, "fpn_own_settings",
                  dynamic ? dynamic : job->device_spec.format, FPN_FOR_DEVICE);
  add_shared_note(job, FPN_DEVICE_NOTE, "fpn_own_devices", 0, 0);
  host_add_constructor(linked_symbol(job, "fpn_start_devices"), CONSTRUCTOR_PRIORITY);
  Value constructor = LLVMGetNamedFunction(job->module, UNIT_CONSTRUCTOR);
  if (!constructor)
    return;
  host_add_constructor(linked_symbol(job, "fpn_start_tickets"), CONSTRUCTOR_PRIORITY);
  host_add_constructor(constructor, CONSTRUCTOR_PRIORITY + 1);
}
