#include "device/device.h"

#include "device/state.h"
#include "reduce/lower.h"
#include "support/build.h"
#include "support/runtime.h"

#include <string.h>

enum { GLOBAL_SPACE = 1, SPIRV_CONSTANT_SPACE = 2, AMD_CONSTANT_SPACE = 4 };

// The default or a rule's format that passes the test, or else 0.
static fpn_format find_format(const fpn_spec *spec, bool (*test)(fpn_format format)) {
  fpn_rule rule = {.format = spec->format};
  for (const char *rules = spec->rules; !test(rule.format);)
    if (!fpn_next_rule(&rules, &rule))
      return 0;
  return rule.format;
}

fpn_format dynamic_format_in(const fpn_spec *spec) {
  return find_format(spec, fpn_is_dynamic);
}

bool needs_device_state(const fpn_spec *spec) {
  return dynamic_format_in(spec) || find_format(spec, is_stochastic);
}

const char *setting_out_of_reach(const Job *job, fpn_format format) {
  if (job->target.arch != ARCH_NVPTX)
    return NULL;
  if (fpn_is_dynamic(format) && !dynamic_format_in(&job->spec))
    return "the host's setting";
  return is_stochastic(format) && !needs_device_state(&job->spec) ? "FPNARROW_SEED" : NULL;
}

static bool is_offset(Value pointer) {
  return LLVMIsAGetElementPtrInst(pointer) ||
         (LLVMIsAConstantExpr(pointer) && LLVMGetConstOpcode(pointer) == LLVMGetElementPtr);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the address
static Value same_offset(Job *job, Value pointer, Value base) {
  if (!is_offset(pointer))
    return base;
  LOCAL_LIST indices = {0};
  for (int i = 1; i < LLVMGetNumOperands(pointer); i++)
    list_add(&indices, LLVMGetOperand(pointer, i));
  return LLVMBuildGEP2(job->builder, LLVMGetGEPSourceElementType(pointer),
                       same_offset(job, LLVMGetOperand(pointer, 0), base), (Value *)indices.items,
                       indices.count, "");
}

// Kernels leave the pointer alone, so it is read once however often the setting is.
static Value follow(Job *job, Value indirection) {
  Value pointer =
      LLVMBuildLoad2(job->builder, LLVMGlobalGetValueType(indirection), indirection, "");
  set_empty_metadata(pointer, "invariant.load");
  return LLVMBuildAddrSpaceCast(job->builder, pointer,
                                LLVMPointerTypeInContext(job->context, GLOBAL_SPACE), "");
}

// The runtime only loads from, stores to and updates its variables. SPIR-V has no cast that would
// let their old addresses stay.
static void redirect(Job *job, Value old, Value target, bool is_indirect) {
  LOCAL_LIST pointers = {0};
  LOCAL_LIST accesses = {0};
  list_add(&pointers, old);
  FOR_EACH (Value, pointer, &pointers)
    FOR_EACH_USE (use, pointer)
      list_add(is_offset(LLVMGetUser(use)) ? &pointers : &accesses, LLVMGetUser(use));
  FOR_EACH (Value, access, &accesses) {
    const unsigned index = opcode_of(access) == LLVMStore;
    LLVMPositionBuilderBefore(job->builder, access);
    LLVMSetOperand(access, index,
                   same_offset(job, LLVMGetOperand(access, index),
                               is_indirect ? follow(job, target) : target));
  }
  for (Value pointer; (pointer = list_pop(&pointers));)
    if (opcode_of(pointer))
      LLVMInstructionEraseFromParent(pointer);
  LLVMReplaceAllUsesWith(old, LLVMGetPoison(LLVMTypeOf(old)));
  LLVMDeleteGlobal(old);
}

static unsigned space_for(const Job *job, Value variable) {
  if (!LLVMIsGlobalConstant(variable) || job->target.arch == ARCH_NVPTX)
    return GLOBAL_SPACE;
  return job->target.arch == ARCH_SPIRV ? SPIRV_CONSTANT_SPACE : AMD_CONSTANT_SPACE;
}

static Value add_in_space(Job *job, const char *name, Value initial, unsigned space) {
  Value variable = LLVMAddGlobalInAddressSpace(job->module, LLVMTypeOf(initial), name, space);
  LLVMSetInitializer(variable, initial);
  LLVMSetAlignment(variable, sizeof(uint64_t));
  LLVMSetLinkage(variable, LLVMInternalLinkage);
  return variable;
}

// The host points this at the device's one state. Until then, as in PTX that a program loads by
// itself, the file has a state of its own. Relocatable code shares both by their weak names.
static Value add_indirection(Job *job, Value own) {
  Value indirection = add_in_space(job, FPN_DEVICE_POINTER,
                                   LLVMConstAddrSpaceCast(own, pointer_type(job)), GLOBAL_SPACE);
  LLVMSetExternallyInitialized(indirection, true);
  LLVMSetLinkage(indirection, LLVMWeakODRLinkage);
  host_keep_as_is(indirection);
  return indirection;
}

static void place(Job *job, Value old) {
  const char *name = job_text(job, "%s", name_of(old));
  const bool is_state = strcmp(name, linked_name(job, "fpn_own_settings")) == 0;
  LLVMSetValueName2(old, "", 0);
  Value variable = add_in_space(job, name, LLVMGetInitializer(old), space_for(job, old));
  LLVMSetGlobalConstant(variable, LLVMIsGlobalConstant(old));
  const bool is_indirect = is_state && job->target.arch == ARCH_NVPTX;
  if (is_state && job->target.arch != ARCH_SPIRV)
    LLVMSetLinkage(variable, LLVMWeakODRLinkage);
  redirect(job, old, is_indirect ? add_indirection(job, variable) : variable, is_indirect);
}

void place_variables(Job *job) {
  LOCAL_LIST variables = {0};
  for (Value global = LLVMGetFirstGlobal(job->module); global; global = LLVMGetNextGlobal(global))
    if (starts_with(name_of(global), "__fpn_") && !LLVMGetPointerAddressSpace(LLVMTypeOf(global)))
      list_add(&variables, global);
  FOR_EACH (Value, variable, &variables)
    place(job, variable);
}
