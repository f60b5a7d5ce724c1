// The OpenMP runtime runs regions and tasks on threads that never entered their scope. So the state
// travels with the work, and a small function in front of it makes that state current.
#include "scopes/scopes.h"

#include "scopes/placeholders.h"
#include "support/build.h"
#include "support/runtime.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

// Leaves the builder inside.
static Value start_relay(Job *job, Value target, Type type) {
  Value relay = start_function(job, "__fpn_relay", type);
  static const char *const copied[] = {"target-cpu", "target-features"};
  for (size_t i = 0; i < COUNT(copied); i++)
    if (string_attribute(target, copied[i]))
      set_string_attribute(relay, copied[i], string_attribute(target, copied[i]));
  add_attribute(relay, "nounwind", 0);
  return relay;
}

static void finish_relay(Job *job, Value state, Value target, List *arguments) {
  build_placeholder(job, PLACE_ASSIST,
                    VALUES(runtime_symbol(job, RUNTIME_SYSTEM, "fpn_no_scope"), state));
  Value result = build_call(job->builder, target, (Value *)arguments->items, arguments->count);
  // Inside the relay the work would lose its name and its line table.
  add_attribute(result, "noinline", 0);
  if (returns_nothing(result))
    LLVMBuildRetVoid(job->builder);
  else
    LLVMBuildRet(job->builder, result);
}

// The region's arguments start at `first`. They and the state become one argument, a parcel.
static void relay_region(Job *job, Value call, unsigned first) {
  enum { COUNT_OPERAND = 1, REGION_OPERAND = 2, THREAD_NUMBERS = 2 };
  Builder builder = job->builder;
  Type pointer = pointer_type(job);
  Value region = LLVMIsAFunction(LLVMGetOperand(call, REGION_OPERAND));
  if (!region || LLVMCountParams(region) < THREAD_NUMBERS ||
      first + LLVMCountParams(region) - THREAD_NUMBERS > LLVMGetNumArgOperands(call))
    return;
  const unsigned count = LLVMCountParams(region) - THREAD_NUMBERS;
  LOCAL_LIST members = {0};
  LLVMPositionBuilderBefore(builder, call);
  list_add(&members, build_placeholder(job, PLACE_STATE, NULL, 0));
  for (unsigned i = 0; i < count; i++)
    list_add(&members, LLVMGetOperand(call, first + i));
  Value contents = build_struct(builder, (Value *)members.items, members.count);
  Value parcel = build_variable(builder, function_of(call), LLVMTypeOf(contents));

  Value relay = start_relay(job, region,
                            LLVMFunctionType(LLVMVoidTypeInContext(job->context),
                                             TYPES(pointer, pointer, pointer), false));
  Value received = LLVMBuildLoad2(builder, LLVMTypeOf(contents), LLVMGetParam(relay, 2), "");
  LOCAL_LIST arguments = {0};
  for (unsigned i = 0; i < THREAD_NUMBERS + count; i++)
    list_add(&arguments, i < THREAD_NUMBERS
                             ? LLVMGetParam(relay, i)
                             : build_member(builder, received, 1 + i - THREAD_NUMBERS));
  finish_relay(job, build_member(builder, received, 0), region, &arguments);

  LLVMPositionBuilderBefore(builder, call);
  LLVMBuildStore(builder, contents, parcel);
  Value operands[5];
  for (unsigned i = 0; i < first; i++)
    operands[i] = LLVMGetOperand(call, i);
  operands[COUNT_OPERAND] = const_int(job->i32, 1);
  operands[REGION_OPERAND] = relay;
  operands[first] = parcel;
  build_call(builder, callee_of(call), operands, first + 1);
  replace_instruction(call, NULL);
}

// The state goes after the task's own data, which a taskloop copies whole for each of its tasks.
static void relay_task(Job *job, Value call) {
  enum { SIZE_OPERAND = 3, ENTRY_OPERAND = 5, ALIGNMENT = 8, STATE_SIZE = 16 };
  Builder builder = job->builder;
  Value size = LLVMIsAConstantInt(LLVMGetOperand(call, SIZE_OPERAND));
  Value entry = LLVMIsAFunction(LLVMGetOperand(call, ENTRY_OPERAND));
  if (!size || !entry)
    return;
  const size_t offset = (LLVMConstIntGetZExtValue(size) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  Value relay = start_relay(job, entry,
                            LLVMFunctionType(LLVMGetReturnType(LLVMGlobalGetValueType(entry)),
                                             TYPES(job->i32, pointer_type(job)), false));
  LOCAL_LIST arguments = {0};
  while (arguments.count < LLVMCountParams(entry))
    list_add(&arguments, LLVMGetParam(relay, arguments.count));
  Value received = build_offset(job, LLVMGetParam(relay, 1), offset);
  finish_relay(job, LLVMBuildLoad2(builder, state_type(job), received, ""), entry, &arguments);

  LLVMSetOperand(call, SIZE_OPERAND, const_int(LLVMTypeOf(size), offset + STATE_SIZE));
  LLVMSetOperand(call, ENTRY_OPERAND, relay);
  LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(call));
  Value state = build_placeholder(job, PLACE_STATE, NULL, 0);
  LLVMBuildStore(builder, state, build_offset(job, call, offset));
}

void carry_scope_to_workers(Job *job, Value call) {
  if (opcode_of(call) != LLVMCall || !callee_of(call))
    return;
  const char *name = name_of(callee_of(call));
  if (strcmp(name, "__kmpc_fork_call") == 0 || strcmp(name, "__kmpc_fork_teams") == 0)
    relay_region(job, call, 3);
  else if (strcmp(name, "__kmpc_fork_call_if") == 0)
    relay_region(job, call, 4);
  else if (strcmp(name, "__kmpc_omp_task_alloc") == 0 ||
           strcmp(name, "__kmpc_omp_target_task_alloc") == 0)
    relay_task(job, call);
}
