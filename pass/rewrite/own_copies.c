// The linker keeps one copy of an inline function, and might keep one that was compiled without the
// plugin or for another format. So every shared definition that leads to rewritten code, virtual
// tables included, gets a name that says how it was compiled.
#include "rewrite/rewrite.h"

#include "scopes/placeholders.h"
#include "support/runtime.h"

#include <ctype.h>
#include <llvm-c/Comdat.h>
#include <string.h>

static unsigned hash_of(const char *text) {
  uint32_t hash = 2166136261U; // FNV-1a
  for (; *text; text++)
    hash = (hash ^ (unsigned char)*text) * 16777619U;
  return hash;
}

// In the form of a clone's suffix, which demanglers understand.
const char *own_name(Job *job, const char *name) {
  char *format = job_text(job, "%s", job_format_name(job, job->spec.format));
  for (char *at = format; *at; at++)
    *at = isalnum((unsigned char)*at) ? *at : '_';
  const char *details =
      job_text(job, "%s%s%s%s", job->spec.rules, job->math == MATH_ROUND ? " round" : "",
               job->options->scopes ? " scopes" : "", job->options->profile ? " profile" : "");
  return job_text(job, "%s" OWN_COPY_SUFFIX "%s%s", name, format,
                  *details ? job_text(job, "_%x", hash_of(details)) : "");
}

bool depends_on_format(Job *job, Value function) {
  // Float-float also lowers comparisons and conversions, which have no markers.
  const bool every_double = fpn_is_float_float(job->spec.format);
  if (string_attribute(function, OWN_COPY_ATTRIBUTE))
    return true;
  FOR_EACH_BLOCK (block, function)
    FOR_EACH_INSTRUCTION (instruction, block) {
      const CalleeKind kind = identify_call(job, instruction)->kind;
      const bool exact = kind == CALLEE_EXACT || kind == CALLEE_COMPARING ||
                         LLVMIsACastInst(instruction) || LLVMIsAFCmpInst(instruction);
      if (marker_of(job, instruction) || placeholder_of(instruction) == PLACE_WORD ||
          (every_double && exact && touches_double(instruction)))
        return true;
    }
  return false;
}

static bool is_shared(Value global) {
  const LLVMLinkage linkage = LLVMGetLinkage(global);
  const bool replaceable = linkage == LLVMLinkOnceODRLinkage || linkage == LLVMWeakODRLinkage;
  if (LLVMIsAGlobalVariable(global)) // one that can change must stay one variable
    return replaceable && LLVMIsGlobalConstant(global);
  if (linkage == LLVMAvailableExternallyLinkage)
    return string_attribute(global, DONE_ATTRIBUTE);
  return replaceable && !LLVMIsAGlobalIFunc(global);
}

// A definition that the program has only once ends the search, since no copy can replace it.
static void list_dependants(Job *job, List *reached) {
  LOCAL_MAP seen = {0};
  FOR_EACH_FUNCTION (function, job->module)
    if (string_attribute(function, PENDING_ATTRIBUTE) &&
        (is_shared(function) || is_local(function)) && depends_on_format(job, function) &&
        set_add(&seen, function))
      list_add(reached, function);
  FOR_EACH (Value, value, reached)
    FOR_EACH_USE (use, value) {
      Value user = LLVMGetUser(use);
      if (LLVMIsAInstruction(user))
        user = function_of(user);
      if ((!LLVMIsAGlobalValue(user) || is_shared(user) || is_local(user)) && set_add(&seen, user))
        list_add(reached, user);
    }
}

void add_alias(Job *job, Value global, const char *name) {
  Value target = LLVMIsAGlobalAlias(global) ? LLVMAliasGetAliasee(global) : global;
  Value alias = LLVMAddAlias2(job->module, LLVMGlobalGetValueType(global),
                              LLVMGetPointerAddressSpace(LLVMTypeOf(global)), target, name);
  LLVMSetLinkage(alias, LLVMWeakODRLinkage);
  LLVMSetVisibility(alias, LLVMGetVisibility(global));
}

static void rename_copy(Job *job, Value global, Map *groups) {
  const char *name = job_text(job, "%s", name_of(global)), *own = own_name(job, name);
  LLVMSetValueName2(global, own, strlen(own));
  // Other files count on an explicit instantiation being there under its usual name.
  if (LLVMGetLinkage(global) == LLVMWeakODRLinkage)
    add_alias(job, global, name);
  if (LLVMGetLinkage(global) == LLVMAvailableExternallyLinkage)
    share_definition(job, global);
  else if (!LLVMIsAGlobalAlias(global) && LLVMGetComdat(global) &&
           !map_get(groups, LLVMGetComdat(global)))
    map_put(groups, LLVMGetComdat(global), LLVMGetOrInsertComdat(job->module, own));
}

static void move_to_own_group(Value global, const Map *groups) {
  LLVMComdatRef own = LLVMGetComdat(global) ? map_get(groups, LLVMGetComdat(global)) : NULL;
  if (own)
    LLVMSetComdat(global, own);
}

static Value load_slot(Job *job, Value table, int slot) {
  Type address = LLVMIntTypeInContext(job->context, job->target.pointer_bits);
  Value place = LLVMBuildGEP2(job->builder, address, table, VALUES(const_int(job->i32, slot)), "");
  return LLVMBuildLoad2(job->builder, address, place, "");
}

// Clang casts to a final class by comparing the addresses of virtual tables, of which there may now
// be several. The two words before each say the same: the offset in the object, and its type.
static void compare_by_type(Job *job, Value comparison) {
  Value a = LLVMGetOperand(comparison, 0), b = LLVMGetOperand(comparison, 1);
  LLVMPositionBuilderBefore(job->builder, comparison);
  Value same = const_int(job->i1, true);
  for (int slot = -2; slot < 0; slot++) {
    Value left = load_slot(job, a, slot), right = load_slot(job, b, slot);
    same = LLVMBuildAnd(job->builder, same, LLVMBuildICmp(job->builder, LLVMIntEQ, left, right, ""),
                        "");
  }
  replace_instruction(comparison, same);
}

static bool is_assumed(Value value) {
  return LLVMGetFirstUse(value) &&
         is_intrinsic_call(LLVMGetUser(LLVMGetFirstUse(value)), "llvm.assume");
}

static void loosen_comparisons(Job *job, Value table) {
  LOCAL_LIST comparisons = {0};
  FOR_EACH_USE (use, table)
    FOR_EACH_USE (next, LLVMGetUser(use))
      if (LLVMIsAConstantExpr(LLVMGetUser(use)) && LLVMIsAICmpInst(LLVMGetUser(next)) &&
          LLVMGetICmpPredicate(LLVMGetUser(next)) == LLVMIntEQ)
        list_add(&comparisons, LLVMGetUser(next));
  FOR_EACH (Value, comparison, &comparisons)
    if (is_assumed(comparison)) // from -fstrict-vtable-pointers
      replace_instruction(comparison, const_int(job->i1, true));
    else
      compare_by_type(job, comparison);
}

void keep_own_copies(Job *job) {
  if (job->target.system == SYSTEM_DEVICE)
    return;
  // Even in a binary64 file, which may get objects from a narrow one.
  for (Value table = LLVMGetFirstGlobal(job->module); table; table = LLVMGetNextGlobal(table))
    if (starts_with(name_of(table), "_ZTV") && !is_local(table))
      loosen_comparisons(job, table);
  if (changes_nothing(job))
    return;
  reach_instantiations(job);

  LOCAL_LIST reached = {0};
  LOCAL_MAP groups = {0};
  list_dependants(job, &reached);
  FOR_EACH (Value, value, &reached)
    if (LLVMIsAGlobalValue(value) && is_shared(value) && !strstr(name_of(value), OWN_COPY_SUFFIX))
      rename_copy(job, value, &groups);
  FOR_EACH_FUNCTION (function, job->module) {
    move_to_own_group(function, &groups);
    remove_string_attribute(function, OWN_COPY_ATTRIBUTE);
  }
  for (Value global = LLVMGetFirstGlobal(job->module); global; global = LLVMGetNextGlobal(global))
    move_to_own_group(global, &groups);
  publish_instantiations(job);
}
