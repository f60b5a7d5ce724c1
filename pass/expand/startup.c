#include "expand/startup.h"

#include "scopes/scopes.h"
#include "settings/settings.h"
#include "support/build.h"
#include "support/runtime.h"

#include <string.h>

static const char *const setting_calls[] = {"fpnarrow_set_format", "fpnarrow_set_exponent",
                                            "fpnarrow_set_mantissa", "fpnarrow_get_exponent",
                                            "fpnarrow_get_mantissa"};

static bool is_interface(Value function) {
  return starts_with(name_of(function), "fpnarrow_");
}

static bool calls_interface(Job *job) {
  FOR_EACH_FUNCTION (function, job->module)
    if (is_interface(function) && LLVMGetFirstUse(function))
      return true;
  return false;
}

static fpn_format compiled_format(const Job *job, Needs needs) {
  return needs.dynamic && !has_fixed_default(job) ? needs.dynamic : job->spec.format;
}

// A file without arithmetic gets start-up code only if it is the program's main one.
static bool starts_up(Job *job, Needs needs) {
  Value main = LLVMGetNamedFunction(job->module, "main");
  return job->target.system == SYSTEM_PROCESS &&
         (needs.arithmetic || calls_interface(job) || (main && !LLVMIsDeclaration(main)));
}

static void list_constructors(Job *job, Needs needs, List *names) {
  const bool dynamic = fpn_is_dynamic(compiled_format(job, needs));
  list_add(names, dynamic ? "fpn_start_dynamic" : "fpn_start_static");
  if (needs.tickets || needs.dynamic)
    list_add(names, "fpn_start_tickets");
}

static void define_format(Job *job, const char *name, Needs needs) {
  Value variable = runtime_symbol(job, RUNTIME_SYSTEM, name);
  LLVMSetInitializer(variable, const_int(job->i32, compiled_format(job, needs)));
  LLVMSetGlobalConstant(variable, true);
}

// Code that was compiled without the plugin may call these too.
static void declare_setting_calls(Job *job) {
  for (size_t i = 0; i < COUNT(setting_calls); i++)
    runtime_symbol(job, RUNTIME_SYSTEM, setting_calls[i]);
}

void declare_startup(Job *job, Needs needs) {
  const bool is_dynamic_firmware = job->target.system == SYSTEM_FIRMWARE && needs.dynamic;
  if (is_dynamic_firmware || (job->target.system != SYSTEM_PROCESS && calls_interface(job)))
    define_format(job, "fpn_compiled_format", needs);
  if (is_dynamic_firmware) {
    define_format(job, "fpn_dynamic_format", needs);
    declare_setting_calls(job);
  }
  if (!starts_up(job, needs))
    return;
  LOCAL_LIST names = {0};
  list_constructors(job, needs, &names);
  list_add(&names, "fpn_own_settings");
  if (needs.dynamic)
    declare_setting_calls(job);
  FOR_EACH (const char *, name, &names)
    runtime_symbol(job, RUNTIME_SYSTEM, name);
}

Value linked_symbol(Job *job, const char *name) {
  Value function = LLVMGetNamedFunction(job->module, linked_name(job, name));
  return function ? function : LLVMGetNamedGlobal(job->module, linked_name(job, name));
}

Value add_note(Job *job, const char *name, uint32_t type, Value target, fpn_format compiled,
               uint32_t flags) {
  static const char owner[(sizeof FPN_NOTE_OWNER + 3) / 4 * 4] = FPN_NOTE_OWNER;
  enum { TARGET_MEMBER = 4 };
  Value members[] = {const_int(job->i32, sizeof FPN_NOTE_OWNER),
                     const_int(job->i32, sizeof(fpn_note)),
                     const_int(job->i32, type),
                     LLVMConstStringInContext2(job->context, owner, sizeof owner, true),
                     const_int(job->i32, 0),
                     const_int(job->i32, compiled),
                     const_int(job->i32, flags)};
  Value note = add_constant(job, name,
                            LLVMConstStructInContext(job->context, members, COUNT(members), false));

  Type address = LLVMIntTypeInContext(job->context, job->target.pointer_bits);
  Value member =
      LLVMConstInBoundsGEP2(LLVMGlobalGetValueType(note), note,
                            VALUES(const_int(job->i32, 0), const_int(job->i32, TARGET_MEMBER)));
  Value distance =
      LLVMConstSub(LLVMConstPtrToInt(target, address), LLVMConstPtrToInt(member, address));
  members[TARGET_MEMBER] = LLVMConstTruncOrBitCast(distance, job->i32);
  LLVMSetInitializer(note, LLVMConstStructInContext(job->context, members, COUNT(members), false));

  LLVMSetSection(note, ".note.fpnarrow");
  LLVMSetAlignment(note, 4);
  host_keep_as_is(note);
  return note;
}

void add_shared_note(Job *job, uint32_t type, const char *target, fpn_format compiled,
                     uint32_t flags) {
  const char *name = job_text(job, "__fpn_note_%x_%x_%x", type, compiled, flags);
  if (LLVMGetNamedGlobal(job->module, name))
    return;
  Value note = add_note(job, name, type, linked_symbol(job, target), compiled, flags);
  share_definition(job, note);
  LLVMSetVisibility(note, LLVMHiddenVisibility);
}

void register_startup(Job *job, Needs needs) {
  FOR_EACH_FUNCTION (function, job->module)
    if (is_interface(function) && LLVMGetLinkage(function) == LLVMLinkOnceODRLinkage)
      LLVMSetLinkage(function, LLVMWeakODRLinkage);
  static const char *const formats[] = {"fpn_compiled_format", "fpn_dynamic_format"};
  for (size_t i = 0; i < COUNT(formats); i++)
    if (linked_symbol(job, formats[i]) && !LLVMIsDeclaration(linked_symbol(job, formats[i])))
      share_definition(job, linked_symbol(job, formats[i]));
  if (!starts_up(job, needs))
    return;
  LOCAL_LIST names = {0};
  list_constructors(job, needs, &names);
  FOR_EACH (const char *, name, &names)
    host_add_constructor(linked_symbol(job, name), CONSTRUCTOR_PRIORITY);
  add_shared_note(job, FPN_BUILD_NOTE, "fpn_own_settings", compiled_format(job, needs),
                  job->options->scopes ? FPN_HAS_SCOPES : 0);
  if (needs.arithmetic || job->spec.format != FPN_FP64)
    keep_subnormals(job);
}
