// After inlining: follows the current scope through each function as values, and gives every
// dynamic marker its word as an operand, which the vectoriser treats as uniform.
#include "scopes/placeholders.h"

#include "reduce/lower.h"
#include "scopes/scopes.h"
#include "support/build.h"
#include "support/runtime.h"
#include "support/setters.h"

typedef struct {
  Job *job;
  bool has_scopes;
  // Variables.
  Value setting, generation, owner, root;
  Value thread, fixed_default;
} Binding;

static Value load(Job *job, Value variable) {
  return LLVMBuildLoad2(job->builder, LLVMGetAllocatedType(variable), variable, "");
}

static Value build_word(const Binding *binding) {
  Job *job = binding->job;
  Value setting = binding->fixed_default ? binding->fixed_default : load(job, binding->setting);
  if (!binding->has_scopes)
    return setting;
  Value owner = load(job, binding->owner), root = load(job, binding->root);
  return build_placeholder(job, PLACE_FORMAT,
                           VALUES(owner, root, setting, load(job, binding->generation)));
}

static void enter(const Binding *binding, Value call) {
  Job *job = binding->job;
  Value scope = LLVMGetOperand(call, 0), generation = load(job, binding->generation);
  Value outer = LLVMGetOperand(call, 1), owner = scope;
  if (placeholder_of(call) == PLACE_ASSIST)
    owner = build_placeholder(job, PLACE_OWNER,
                              VALUES(scope, build_member(job->builder, outer, 0), generation));
  Value root = build_placeholder(job, PLACE_ROOT,
                                 VALUES(scope, build_member(job->builder, outer, 1), generation));
  LLVMBuildStore(job->builder, owner, binding->owner);
  LLVMBuildStore(job->builder, root, binding->root);
}

static void bind_marker(const Binding *binding, Value call, Marker marker) {
  Value operands[FPN_MOST_OPERANDS + 1];
  const unsigned count = marker_operand_count(marker.kind);
  for (unsigned i = 0; i < count; i++)
    operands[i] = LLVMGetOperand(call, i);
  operands[count] = build_word(binding);
  marker.has_word = true;
  replace_instruction(call, build_marker(binding->job, marker, operands));
}

static void bind_instruction(const Binding *binding, Value instruction) {
  Job *job = binding->job;
  Builder builder = job->builder;
  const Marker *marker = marker_of(job, instruction);
  LLVMPositionBuilderBefore(builder, instruction);
  Value result = NULL;
  switch (placeholder_of(instruction)) {
  case PLACE_STATE: {
    Value owner = load(job, binding->owner);
    result = build_struct(builder, VALUES(owner, load(job, binding->root)));
    break;
  }
  case PLACE_ENTER:
  case PLACE_ASSIST: enter(binding, instruction); break;
  case PLACE_DISOWN:
    LLVMBuildStore(builder, runtime_symbol(job, RUNTIME_SYSTEM, "fpn_no_scope"), binding->owner);
    break;
  case PLACE_WORD: result = build_word(binding); break;
  default:
    if (binding->has_scopes && marker && fpn_is_dynamic(marker->format)) {
      bind_marker(binding, instruction, *marker);
    } else if (binding->has_scopes && may_enter_scopes(job, instruction)) {
      Value owner = load(job, binding->owner), root = load(job, binding->root);
      build_placeholder(job, PLACE_PUBLISH, VALUES(binding->thread, owner, root));
    }
    return;
  }
  replace_instruction(instruction, result);
}

typedef struct {
  Job *job;
  Value arguments[3];
} Restoring;

static void restore_before(LLVMValueRef exit, void *context) {
  Restoring *saved = context;
  LLVMPositionBuilderBefore(saved->job->builder, exit);
  build_placeholder(saved->job, PLACE_PUBLISH, saved->arguments, COUNT(saved->arguments));
}

// Code without scopes may call this function again, or catch its exception, and must find the
// thread's state as it was.
static void receive_state(Binding *binding, Value function, bool calls) {
  Job *job = binding->job;
  Builder builder = job->builder;
  Type pointer = pointer_type(job);
  binding->generation = track_variable(job, function, generation_address(job));
  binding->owner = build_variable(builder, function, pointer);
  binding->root = build_variable(builder, function, pointer);
  binding->thread = build_placeholder(job, PLACE_THREAD, NULL, 0);
  Value owner = LLVMBuildLoad2(builder, pointer, binding->thread, "");
  Value root = LLVMBuildLoad2(builder, pointer,
                              build_offset(job, binding->thread, job->target.pointer_bits / 8), "");
  LLVMBuildStore(builder, owner, binding->owner);
  LLVMBuildStore(builder, root, binding->root);
  if (calls)
    host_visit_exits(function, restore_before, &(Restoring){job, {binding->thread, owner, root}});
}

// The one value that reaches a phi, as far as `guesses` knows the other phis, or else the phi.
static Value guess_value(const Map *guesses, Value phi) {
  Value only = NULL;
  for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
    Value value = LLVMGetIncomingValue(phi, i);
    if (opcode_of(value) == LLVMPHI)
      value = map_get(guesses, value);
    if (value && value != phi)
      only = only && only != value ? phi : value;
    if (only == phi)
      break;
  }
  return only;
}

// A loop that enters and leaves helpers ends in the state that it began in. In a nest of loops that
// makes cycles of phis with a single value, which LLVM's passes do not see through.
static void remove_idle_phis(Job *job, Value function) {
  enum { MOST_ROUNDS = 32 };
  LOCAL_LIST blocks = {0};
  LOCAL_LIST phis = {0};
  LOCAL_MAP guesses = {0};
  list_blocks_in_order(function, &blocks);
  FOR_EACH (Block, block, &blocks)
    FOR_EACH_INSTRUCTION (instruction, block)
      if (opcode_of(instruction) == LLVMPHI && LLVMTypeOf(instruction) == pointer_type(job))
        list_add(&phis, instruction);
  bool changes = true;
  for (int round = 0; changes && round < MOST_ROUNDS; round++) {
    changes = false;
    FOR_EACH (Value, phi, &phis) {
      Value guess = guess_value(&guesses, phi);
      changes |= guess != map_get(&guesses, phi);
      map_put(&guesses, phi, guess);
    }
  }
  FOR_EACH (Value, phi, &phis)
    if (!changes && map_get(&guesses, phi) && map_get(&guesses, phi) != phi)
      replace_instruction(phi, map_get(&guesses, phi));
}

static void tidy(Job *job, Value function) {
  host_run_passes(job->host, function, "early-cse");
  remove_idle_phis(job, function);
  host_run_passes(job->host, function, "early-cse,adce");
  merge_agreeing_words(job, function);
  host_run_passes(job->host, function, "adce,early-cse,loop-mssa(licm)");
}

static void bind_function(Job *job, Value function) {
  Binding binding = {.job = job};
  bool has_words = false, calls = false;
  FOR_EACH_BLOCK (block, function)
    FOR_EACH_INSTRUCTION (instruction, block) {
      binding.has_scopes |= placeholder_of(instruction) < PLACE_WORD;
      has_words |= placeholder_of(instruction) == PLACE_WORD;
      calls |= may_enter_scopes(job, instruction);
    }
  if (!binding.has_scopes && !has_words)
    return;
  if (has_fixed_default(job))
    binding.fixed_default = const_int(job->i32, job->spec.format);
  host_remove_unreachable_blocks(function);
  binding.setting =
      track_variable(job, function, runtime_symbol(job, RUNTIME_SYSTEM, "fpn_own_settings"));
  if (binding.has_scopes)
    receive_state(&binding, function, calls);
  LOCAL_LIST blocks = {0};
  LOCAL_LIST instructions = {0};
  list_blocks_in_order(function, &blocks);
  FOR_EACH (Block, block, &blocks)
    FOR_EACH_INSTRUCTION (instruction, block)
      if (is_call(instruction))
        list_add(&instructions, instruction);
  FOR_EACH (Value, instruction, &instructions)
    bind_instruction(&binding, instruction);
  Value variables[] = {binding.setting, binding.generation, binding.owner, binding.root};
  for (size_t i = 0; i < COUNT(variables) && variables[i]; i++)
    host_promote_to_register(variables[i]);
  if (job->options->optimizing && binding.has_scopes && !has_attribute(function, "optnone"))
    tidy(job, function);
}

void bind_words(Job *job) {
  if (!job->options->scopes && !job->options->profile)
    return;
  mark_format_keepers(job);
  FOR_EACH_FUNCTION (function, job->module)
    if (!LLVMIsDeclaration(function))
      bind_function(job, function);
}
