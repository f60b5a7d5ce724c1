// Gives a scope to each function that may lead to dynamic arithmetic, and has it enter that scope.
#include "scopes/scopes.h"

#include "expand/startup.h"
#include "scopes/placeholders.h"
#include "scopes/unit.h"
#include "support/build.h"
#include "support/markers.h"
#include "support/runtime.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  Scopes *scopes;
  Map computing, leading;
  List entering;
} Threading;

// The field of the word that a call of fpnarrow.h's asks for, or 0.
static fpn_format asked_field(const Job *job, Value instruction) {
  const char *name = callee_of(instruction) ? name_of(callee_of(instruction)) : "";
  if (opcode_of(instruction) != LLVMCall || LLVMTypeOf(instruction) != job->i32)
    return 0;
  if (strcmp(name, "fpnarrow_get_exponent") == 0)
    return FPN_EXPONENT_FIELD;
  return strcmp(name, "fpnarrow_get_mantissa") == 0 ? FPN_MANTISSA_FIELD : 0;
}

// The linker may replace a weak definition with one that computes.
static bool calls_unknown_code(Job *job, Value instruction) {
  Value callee = callee_of(instruction);
  return may_enter_scopes(job, instruction) &&
         (!callee || LLVMIsDeclaration(callee) || LLVMGetLinkage(callee) == LLVMWeakAnyLinkage);
}

static void classify(Threading *threading) {
  Job *job = threading->scopes->job;
  LOCAL_LIST computing = {0};
  LOCAL_LIST leading = {0};
  FOR_EACH (Value, function, threading->scopes->functions)
    FOR_EACH_BLOCK (block, function)
      FOR_EACH_INSTRUCTION (instruction, block) {
        const Marker *marker = marker_of(job, instruction);
        const bool computes =
            (marker && fpn_is_dynamic(marker->format)) || asked_field(job, instruction);
        if (computes && set_add(&threading->computing, function))
          list_add(&computing, function);
        if ((computes || calls_unknown_code(job, instruction)) &&
            set_add(&threading->leading, function))
          list_add(&leading, function);
      }
  add_users(&threading->computing, &computing, &threading->scopes->names);
  add_users(&threading->leading, &leading, NULL);
  FOR_EACH (Value, function, threading->scopes->functions)
    if (map_get(&threading->leading, function))
      list_add(&threading->entering, function);
}

static Value describe_functions(Threading *threading) {
  Job *job = threading->scopes->job;
  Names *names = &threading->scopes->names;
  char *text = NULL;
  size_t size;
  FILE *stream = checked(open_memstream(&text, &size));
  FOR_EACH (Value, function, &threading->entering) {
    const char *identity = identity_of(names, function);
    (void)fputc(FPN_TRAITS | (is_helper(names, function) ? FPN_IS_HELPER : 0) |
                    (map_get(&threading->computing, function) ? FPN_COMPUTES : 0),
                stream);
    (void)fwrite(identity, 1, fpn_part_of(identity, FPN_IDENTITY_PARTS) - identity, stream);
  }
  (void)fclose(stream);
  Value descriptions = LLVMConstStringInContext2(job->context, checked(text), size, false);
  free(text);
  return add_constant(job, "__fpn_descriptions", descriptions);
}

// Returns the array of scopes.
static Value define_unit(Threading *threading) {
  Job *job = threading->scopes->job;
  const size_t count = threading->entering.count;
  Value scopes = add_variable(
      job, "__fpn_scopes",
      LLVMConstNull(LLVMArrayType2(job->i64, count * sizeof(fpn_scope) / sizeof(fpn_ruling))));
  const char *built_in = has_built_in_rules(job) ? job->spec.rules : "";
  Value members[] = {
      runtime_symbol(job, RUNTIME_SYSTEM, "fpn_follow_rules"),
      scopes,
      describe_functions(threading),
      add_constant(job, "__fpn_rules",
                   LLVMConstStringInContext2(job->context, built_in, strlen(built_in), false)),
      LLVMConstNull(pointer_type(job)),
      const_int(job->i32, count),
      const_int(job->i32, !has_fixed_default(job)),
      const_int(job->i32, 0)};
  Value unit = add_variable(job, UNIT_NAME,
                            LLVMConstStructInContext(job->context, members, COUNT(members), false));
  host_keep_as_is(unit);
  add_note(job, "__fpn_unit_note", FPN_UNIT_NOTE, unit, 0, 0);
  Value constructor = runtime_symbol(job, RUNTIME_SYSTEM, "fpn_start_scopes");
  // So that the last stage links it, even if the optimiser drops every function.
  set_string_attribute(constructor, PENDING_ATTRIBUTE, "");
  host_add_constructor(constructor, CONSTRUCTOR_PRIORITY);
  return scopes;
}

// What a function does at its start, and again after each call.
typedef struct {
  Placeholder kind;
  Value scope, outer;
} Entering;

static void enter_before(Job *job, Value instruction, const Entering *entering) {
  LLVMPositionBuilderBefore(job->builder, instruction);
  build_placeholder(job, entering->kind, VALUES(entering->scope, entering->outer));
}

// The OpenMP runtime calls back into the pieces of the function that called it.
static bool hides_its_callee(Value call) {
  Value callee = callee_of(call);
  if (!callee)
    return true;
  return LLVMIsDeclaration(callee) && !starts_with(name_of(callee), "__kmpc_");
}

static void answer_getter(Job *job, Value call) {
  const fpn_format field = asked_field(job, call);
  LLVMPositionBuilderBefore(job->builder, call);
  Value size = LLVMBuildAnd(job->builder, build_placeholder(job, PLACE_WORD, NULL, 0),
                            const_int(job->i32, field), "");
  replace_instruction(
      call, LLVMBuildLShr(job->builder, size, const_int(job->i32, __builtin_ctz(field)), ""));
}

// A callee leaves its own scope current, however it ends, so the caller enters its own again. That
// also lets a rule that a setter has just made take effect.
static void thread_function(Threading *threading, Value function, Value scope) {
  Job *job = threading->scopes->job;
  LOCAL_LIST instructions = {0};
  list_instructions(function, &instructions);
  remove_attribute(function, LLVMAttributeFunctionIndex, "memory");
  Value first = first_after_variables(function);
  LLVMPositionBuilderBefore(job->builder, first);
  const Entering entering = {is_helper(&threading->scopes->names, function) ? PLACE_ASSIST
                                                                            : PLACE_ENTER,
                             scope, build_placeholder(job, PLACE_STATE, NULL, 0)};
  enter_before(job, first, &entering);
  FOR_EACH (Value, instruction, &instructions) {
    Value callee = callee_of(instruction);
    if (asked_field(job, instruction)) {
      answer_getter(job, instruction);
    } else if (opcode_of(instruction) == LLVMLandingPad ||
               is_intrinsic_call(instruction, "llvm.coro.suspend")) {
      enter_before(job, LLVMGetNextInstruction(instruction), &entering);
    } else if (calls_unknown_code(job, instruction) ||
               (callee && map_get(&threading->leading, callee))) {
      remove_attribute(instruction, LLVMAttributeFunctionIndex, "memory");
      LLVMPositionBuilderBefore(job->builder, instruction);
      if (hides_its_callee(instruction))
        build_placeholder(job, PLACE_DISOWN, NULL, 0);
      if (opcode_of(instruction) == LLVMInvoke)
        enter_before(job, first_after_phis(LLVMGetNormalDest(instruction)), &entering);
      else if (LLVMGetTailCallKind(instruction) != LLVMTailCallKindMustTail)
        enter_before(job, LLVMGetNextInstruction(instruction), &entering);
      carry_scope_to_workers(job, instruction);
    }
  }
}

void thread_scopes(Scopes *scopes) {
  Job *job = scopes->job;
  Threading threading = {.scopes = scopes};
  classify(&threading);
  Value array = threading.entering.count ? define_unit(&threading) : NULL;
  for (size_t i = 0; i < threading.entering.count; i++)
    if (!has_attribute(threading.entering.items[i], "naked"))
      thread_function(&threading, threading.entering.items[i],
                      build_offset(job, array, i * sizeof(fpn_scope)));
  map_free(&threading.computing);
  map_free(&threading.leading);
  list_free(&threading.entering);
}
