// Reads the rules of -fpnarrow-format and FPNARROW_USE, and reports those that do nothing.
#include "scopes/scopes.h"

#include "device/device.h"
#include "expand/startup.h"
#include "settings/settings.h"
#include "support/build.h"
#include "support/findings.h"
#include "support/markers.h"
#include "support/runtime.h"

#include <stdlib.h>
#include <string.h>

#define ANNOTATION_PREFIX "fpnarrow:"

bool has_built_in_rules(const Job *job) {
  const char *rules = job->spec.rules;
  for (fpn_rule rule; fpn_next_rule(&rules, &rule);)
    if (rule.kind == FPN_TREE_RULE)
      return true;
  return false;
}

bool has_fixed_default(const Job *job) {
  return has_built_in_rules(job) && !fpn_is_dynamic(job->spec.format);
}

static Rule *add_rule(Scopes *scopes, Rule rule) {
  rule.position = scopes->rules.count + 1;
  Rule *added = job_copy(scopes->job, &rule, sizeof rule);
  list_add(&scopes->rules, added);
  return added;
}

static void read_spec_rules(Scopes *scopes) {
  Job *job = scopes->job;
  const char *rules = job->spec.rules, *start = rules;
  for (fpn_rule rule; fpn_next_rule(&rules, &rule); start = rules) {
    char *room = job_own(job, malloc(2 * fpn_split_room(rule.pattern)));
    add_rule(scopes, (Rule){.format = rule.format,
                            .text = job_text(job, "%.*s", (int)strcspn(start, ";\r\n"), start),
                            .kind = rule.kind,
                            .pattern = fpn_prepare_pattern(&rule, room)});
  }
}

static void *name_key(Scopes *scopes, Value function) {
  const char *identity = identity_of(&scopes->names, function);
  return job_key(scopes->job,
                 job_text(scopes->job, "%s%s", fpn_part_of(identity, FPN_TEMPLATE_NAME),
                          fpn_part_of(identity, FPN_PARAMETERS)));
}

static Value without_casts(Value constant) {
  while (LLVMIsAConstantExpr(constant))
    constant = LLVMGetOperand(constant, 0);
  return constant;
}

static const char *annotation_text(Value entry) {
  Value global = LLVMIsAGlobalVariable(without_casts(LLVMGetOperand(entry, 1)));
  Value text = global ? LLVMGetInitializer(global) : NULL;
  size_t length;
  return text && LLVMIsAConstantDataArray(text) ? LLVMGetAsString(text, &length) : "";
}

static bool read_annotation(Scopes *scopes, Value target, const char *text) {
  Job *job = scopes->job;
  Value function = LLVMIsAFunction(target);
  if (function && LLVMIsDeclaration(function))
    return true;
  fpn_spec spec;
  const char *reason = fpn_parse_spec(text, &spec);
  const Rule *earlier = map_get(&scopes->annotations, target);
  if (reason)
    reason = job_text(job, "%s; %s", reason, FPN_VALID_FORMATS);
  else if (!function)
    reason = "it must stand before a function";
  else if (*spec.rules)
    reason = "it takes one format, and no rules";
  else if (earlier && earlier->format != spec.format)
    reason = job_text(job, "the function already has %s", earlier->text);
  const char *spelling = job_text(job, "FPNARROW_USE(\"%s\")", text);
  if (reason) {
    report_error(
        job, function,
        job_text(job, "cannot use %s on '%s': %s", spelling, readable_name(job, target), reason));
    return false;
  }
  if (earlier)
    return true;
  Rule *rule =
      add_rule(scopes, (Rule){.format = spec.format, .text = spelling, .annotated = function});
  map_put(&scopes->annotations, function, rule);
  if (!is_nested(function))
    map_put(&scopes->annotations, name_key(scopes, function), rule);
  return true;
}

static void list_annotations(const Job *job, List *ours) {
  Value table = LLVMGetNamedGlobal(job->module, "llvm.global.annotations");
  Value entries = table ? LLVMGetInitializer(table) : NULL;
  for (int i = 0; entries && i < LLVMGetNumOperands(entries); i++)
    if (starts_with(annotation_text(LLVMGetOperand(entries, i)), ANNOTATION_PREFIX))
      list_add(ours, LLVMGetOperand(entries, i));
}

bool stays_untouched(const Job *job) {
  LOCAL_LIST entries = {0};
  list_annotations(job, &entries);
  return job->spec.format == FPN_FP64 && !*job->spec.rules && !entries.count;
}

static bool read_annotations(Scopes *scopes) {
  LOCAL_LIST entries = {0};
  list_annotations(scopes->job, &entries);
  bool valid = true;
  FOR_EACH (Value, entry, &entries)
    valid &= read_annotation(scopes, without_casts(LLVMGetOperand(entry, 0)),
                             annotation_text(entry) + strlen(ANNOTATION_PREFIX));
  return valid;
}

static const char *refuse_rule(const Job *job, const Rule *rule, fpn_format *dynamic) {
  if (rule->kind == FPN_TREE_RULE && job->target.system == SYSTEM_DEVICE)
    return "GPU code has no tree: rules; give it others with -fpnarrow-device-format";
  if (rule->kind == FPN_TREE_RULE && !job->options->scopes)
    return "a tree: rule needs -fpnarrow-scopes";
  if (has_built_in_rules(job) && !rule->annotated &&
      (fpn_refuse_at_run_time(rule->format) || fpn_is_float_float(job->spec.format)))
    return "a SPEC with a tree: rule is applied at run time, so it cannot have float-float, or a "
           "rule for a dynamic format; FPNARROW_USE can";
  if (rule->kind == FPN_TREE_RULE && !has_fixed_default(job) && job->spec.format != FPN_DYNAMIC)
    return "with a tree: rule, the default must have both sizes fixed or both dynamic";
  if (!fpn_is_dynamic(rule->format))
    return NULL;
  if (has_fixed_default(job))
    return "a SPEC with a tree: rule and a fixed default leaves nothing dynamic";
  if (job->target.system == SYSTEM_OTHER)
    return "this target has no dynamic formats";
  if (*dynamic && *dynamic != rule->format)
    return "a file can have only one kind of dynamic format";
  *dynamic = rule->format;
  return NULL;
}

bool read_rules(Scopes *scopes) {
  Job *job = scopes->job;
  read_spec_rules(scopes);
  if (!read_annotations(scopes))
    return false;
  job->has_rules = scopes->rules.count;
  scopes->usual = has_fixed_default(job) ? FPN_DYNAMIC : job->spec.format;
  fpn_format dynamic = fpn_is_dynamic(scopes->usual) ? scopes->usual : 0;
  FOR_EACH (Rule *, rule, &scopes->rules) {
    const char *reason = refuse_rule(job, rule, &dynamic);
    if (reason) {
      report_error(job, rule->annotated,
                   job_text(job, "cannot use the rule '%s': %s", rule->text, reason));
      return false;
    }
    const char *unreached = rule->annotated ? setting_out_of_reach(job, rule->format) : NULL;
    if (unreached)
      report_warning(job, rule->annotated,
                     job_text(job,
                              "%s will not follow %s, because the host's compilation cannot see "
                              "it: make it a rule in -fpnarrow-device-format",
                              rule->text, unreached));
  }
  return true;
}

static Rule *last_spec_rule(Scopes *scopes, Value function, bool *is_named) {
  Rule *last = NULL;
  FOR_EACH (Rule *, rule, &scopes->rules)
    if (!rule->annotated &&
        fpn_pattern_matches(&rule->pattern, identity_of(&scopes->names, function))) {
      last = rule;
      *is_named |= rule->kind != FPN_FILE_RULE;
    }
  return last;
}

Rule *matching_rule(Scopes *scopes, Value function, bool *is_named) {
  Rule *annotation = map_get(&scopes->annotations, function);
  if (!annotation && scopes->annotations.count && is_nested(function))
    annotation = map_get(&scopes->annotations, name_key(scopes, function));
  *is_named = annotation;
  return annotation || has_built_in_rules(scopes->job) ? annotation
                                                       : last_spec_rule(scopes, function, is_named);
}

static bool has_operation(Job *job, Value function) {
  FOR_EACH_BLOCK (block, function)
    FOR_EACH_INSTRUCTION (instruction, block)
      if (marker_of(job, instruction))
        return true;
  return false;
}

static void find_governing_rules(Scopes *scopes) {
  const bool built_in = has_built_in_rules(scopes->job);
  FOR_EACH (Value, function, scopes->functions) {
    Rule *rule = map_get(&scopes->governing, function);
    if (rule && !rule->governs)
      rule->governs = has_operation(scopes->job, function);
    if (rule || !built_in)
      continue;
    FOR_EACH (Rule *, other, &scopes->rules)
      other->governs |= !other->annotated &&
                        fpn_pattern_matches(&other->pattern, identity_of(&scopes->names, function));
  }
}

// Its kernels are compiled apart, and may use what the host does not.
static bool launches_kernels(const Job *job) {
  return LLVMGetNamedGlobal(job->module, "__cuda_fatbin_wrapper") ||
         LLVMGetNamedFunction(job->module, "cudaLaunchKernel");
}

static Value add_text(Job *job, const char *text) {
  return add_constant(job, "__fpn_rule",
                      LLVMConstStringInContext2(job->context, text, strlen(text), false));
}

static void check_at_start(Job *job, List *idle) {
  Value check = start_function(job, "__fpn_check_rules", procedure_type(job));
  FOR_EACH (Rule *, rule, idle)
    call_runtime(job, RUNTIME_SYSTEM, "fpn_check_rule", VALUES(add_text(job, rule->text)));
  LLVMBuildRetVoid(job->builder);
  host_add_constructor(check, CONSTRUCTOR_PRIORITY);
}

// One file cannot know what the others hold. Where there is start-up code, the main file's checks
// the notes that they all leave.
void report_idle_rules(Scopes *scopes) {
  Job *job = scopes->job;
  find_governing_rules(scopes);
  Value main = LLVMGetNamedFunction(job->module, "main");
  const bool is_main = main && !LLVMIsDeclaration(main);
  const bool has_notes = job->target.system == SYSTEM_PROCESS;
  const bool is_for_device = job->target.system == SYSTEM_DEVICE &&
                             (job->options->device_format || job->target.arch == ARCH_SPIRV);
  LOCAL_LIST idle = {0};
  FOR_EACH (Rule *, rule, &scopes->rules) {
    if (rule->annotated) {
      if (!rule->governs && !is_helper(&scopes->names, rule->annotated) &&
          !starts_with(readable_name(job, rule->annotated), "__device_stub__"))
        report_warning(job, rule->annotated,
                       job_text(job, "%s governs no operation: '%s' and its helpers have none",
                                rule->text, readable_name(job, rule->annotated)));
    } else if (has_notes && (rule->governs || launches_kernels(job))) {
      add_note(job, "__fpn_rule_note", FPN_USED_RULE_NOTE, add_text(job, rule->text), 0, 0);
    } else if (has_notes) {
      list_add(&idle, rule);
    } else if (!rule->governs && (is_main || is_for_device) && scopes->functions->count) {
      report_warning(job, is_main ? main : scopes->functions->items[0],
                     job_text(job, "the rule '%s' governs no operation in this file", rule->text));
    }
  }
  if (idle.count && is_main)
    check_at_start(job, &idle);
}

void scopes_free(Scopes *scopes) {
  names_free(&scopes->names);
  list_free(&scopes->rules);
  map_free(&scopes->annotations);
  map_free(&scopes->governing);
}
