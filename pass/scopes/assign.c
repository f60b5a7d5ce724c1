// Gives each function its compile-time rule. A helper is copied for each rule that reaches it.
#include "scopes/scopes.h"

#include "support/callees.h"

#include <string.h>

typedef struct {
  Rule *rule;
  bool is_named;
} Match;

typedef struct {
  Scopes *scopes;
  Map matches;
  Map followers; // the helpers that take their callers' rules, and have a use for one
  Map copies;    // by original and rule
  Map originals; // by copy
  Map reached;
  List in_use;
} Assignment;

void add_users(Map *set, List *members, Names *names) {
  FOR_EACH (Value, member, members) {
    if (names && !is_helper(names, member))
      continue;
    FOR_EACH_USE (use, member) {
      Value user = LLVMGetUser(use);
      if (LLVMIsAInstruction(user) && (callee_of(user) == member || is_outlined(member)) &&
          set_add(set, function_of(user)))
        list_add(members, function_of(user));
    }
  }
}

static bool may_follow_format(Job *job, Value instruction) {
  if (callee_of(instruction) && starts_with(name_of(callee_of(instruction)), "fpnarrow_get_"))
    return true;
  if (is_call(instruction))
    return identify_call(job, instruction)->kind != CALLEE_ORDINARY ||
           (!callee_of(instruction) && touches_double(instruction));
  const LLVMOpcode opcode = opcode_of(instruction);
  return (LLVMIsABinaryOperator(instruction) || LLVMIsACastInst(instruction) ||
          opcode == LLVMFCmp || opcode == LLVMAtomicRMW) &&
         touches_double(instruction);
}

static void find_followers(Assignment *assignment) {
  Scopes *scopes = assignment->scopes;
  LOCAL_MAP computing = {0};
  LOCAL_LIST members = {0};
  LOCAL_MAP is_new = {0};
  FOR_EACH (Value, function, scopes->functions) {
    set_add(&is_new, function);
    FOR_EACH_BLOCK (block, function)
      FOR_EACH_INSTRUCTION (instruction, block)
        if (may_follow_format(scopes->job, instruction) && set_add(&computing, function))
          list_add(&members, function);
  }
  add_users(&computing, &members, &scopes->names);
  FOR_EACH (Value, function, &members)
    if (map_get(&is_new, function) && is_helper(&scopes->names, function) &&
        !((Match *)map_get(&assignment->matches, function))->is_named)
      set_add(&assignment->followers, function);
}

static void reach(Assignment *assignment, Value function, Rule *rule) {
  if (!set_add(&assignment->reached, function))
    return;
  list_add(&assignment->in_use, function);
  map_put(&assignment->scopes->governing, function, rule);
}

static Value helper_under(Assignment *assignment, Value original, Rule *callers) {
  Rule *own = ((Match *)map_get(&assignment->matches, original))->rule;
  if (!callers || (own && own->position >= callers->position)) {
    reach(assignment, original, own);
    return original;
  }
  if (!map_get2(&assignment->copies, original, callers)) {
    Names *names = &assignment->scopes->names;
    Value copy = host_copy_function(original);
    const char *name =
        job_text(names->job, "%s" OWN_COPY_SUFFIX "rule%zu", name_of(original), callers->position);
    LLVMSetValueName2(copy, name, strlen(name));
    map_put(&names->identities, copy, (void *)identity_of(names, original));
    map_put(&names->helpers, copy, const_int(names->job->i1, true));
    map_put(&assignment->originals, copy, original);
    map_put2(&assignment->copies, original, callers, copy);
    reach(assignment, copy, callers);
  }
  return map_get2(&assignment->copies, original, callers);
}

static bool passes_rule_on(Value helper, LLVMUseRef use) {
  return is_outlined(helper) || is_callee_use(use);
}

static void redirect_uses_in(Assignment *assignment, Value function) {
  Rule *rule = map_get(&assignment->scopes->governing, function);
  FOR_EACH_BLOCK (block, function)
    FOR_EACH_INSTRUCTION (instruction, block)
      for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        Value helper = LLVMGetOperand(instruction, i);
        if (map_get(&assignment->originals, helper))
          helper = map_get(&assignment->originals, helper);
        if (map_get(&assignment->followers, helper) &&
            passes_rule_on(helper, LLVMGetOperandUse(instruction, i)))
          LLVMSetOperand(instruction, i, helper_under(assignment, helper, rule));
      }
}

// Whether only the uses that redirect_uses_in finds can reach it.
static bool is_only_called_here(Value helper) {
  const LLVMLinkage linkage = LLVMGetLinkage(helper);
  FOR_EACH_USE (use, helper)
    if (!LLVMIsAInstruction(LLVMGetUser(use)) || !passes_rule_on(helper, use) ||
        string_attribute(function_of(LLVMGetUser(use)), DONE_ATTRIBUTE) ||
        is_library_code(function_of(LLVMGetUser(use))))
      return false;
  return LLVMGetFirstUse(helper) &&
         (linkage == LLVMInternalLinkage || linkage == LLVMLinkOnceODRLinkage);
}

// Rewriting them would give warnings about a format that they never run in.
static void delete_replaced_originals(Assignment *assignment) {
  Scopes *scopes = assignment->scopes;
  FOR_EACH (Value, function, scopes->functions)
    if (!map_get(&assignment->reached, function)) {
      map_put(&scopes->names.identities, function, NULL);
      map_put(&scopes->names.helpers, function, NULL);
      map_put(&scopes->job->callees, function, NULL);
      LLVMReplaceAllUsesWith(function, LLVMGetPoison(LLVMTypeOf(function)));
      LLVMDeleteFunction(function);
    }
}

void assign_rules(Scopes *scopes) {
  if (!scopes->rules.count)
    return;
  Assignment assignment = {.scopes = scopes};
  FOR_EACH (Value, function, scopes->functions) {
    Match match;
    match.rule = matching_rule(scopes, function, &match.is_named);
    map_put(&assignment.matches, function, job_copy(scopes->job, &match, sizeof match));
  }
  find_followers(&assignment);
  FOR_EACH (Value, function, scopes->functions)
    if (!map_get(&assignment.followers, function) || !is_only_called_here(function))
      reach(&assignment, function, ((Match *)map_get(&assignment.matches, function))->rule);
  FOR_EACH (Value, function, &assignment.in_use)
    redirect_uses_in(&assignment, function);
  delete_replaced_originals(&assignment);
  list_free(scopes->functions);
  *scopes->functions = assignment.in_use;
  map_free(&assignment.matches);
  map_free(&assignment.followers);
  map_free(&assignment.copies);
  map_free(&assignment.originals);
  map_free(&assignment.reached);
}

fpn_format format_of(const Scopes *scopes, Value function) {
  const Rule *rule = map_get(&scopes->governing, function);
  return rule ? rule->format : scopes->usual;
}
