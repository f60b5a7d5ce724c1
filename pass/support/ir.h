// Short forms of what the pass does often with LLVM's C API.
#ifndef FPN_IR_H
#define FPN_IR_H

#include "host.h"
#include "support/containers.h"

#include <stdint.h>

typedef LLVMValueRef Value;
typedef LLVMTypeRef Type;
typedef LLVMBasicBlockRef Block;
typedef LLVMBuilderRef Builder;

#define COUNT(array) (sizeof(array) / sizeof *(array))
// Two arguments: an array of the values, and their number.
#define VALUES(...) (Value[]){__VA_ARGS__}, COUNT(((Value[]){__VA_ARGS__}))
#define TYPES(...) (Type[]){__VA_ARGS__}, COUNT(((Type[]){__VA_ARGS__}))

#define FOR_EACH_FUNCTION(function, module)                     \
  for (Value function = LLVMGetFirstFunction(module); function; \
       (function) = LLVMGetNextFunction(function))
#define FOR_EACH_BLOCK(block, function)                       \
  for (Block block = LLVMGetFirstBasicBlock(function); block; \
       (block) = LLVMGetNextBasicBlock(block))
#define FOR_EACH_INSTRUCTION(instruction, block)                        \
  for (Value instruction = LLVMGetFirstInstruction(block); instruction; \
       (instruction) = LLVMGetNextInstruction(instruction))
#define FOR_EACH_USE(use, value) \
  for (LLVMUseRef use = LLVMGetFirstUse(value); use; (use) = LLVMGetNextUse(use))

bool starts_with(const char *text, const char *prefix);

// Types. A scalar has no lanes.
unsigned lanes_of(Type type);
Type scalar_of(Type type);
Type with_lanes(Type scalar, unsigned lanes);
// `scalar`, with the lanes of `value`.
Type shaped_like(Type scalar, Value value);
// Whether it is double or a vector of it.
bool is_double(Type type);
bool has_double_type(Value value);
// Whether it is double, or a vector, struct or array with one.
bool holds_double(Type type);
// Whether an instruction's result or an operand holds one.
bool touches_double(Value instruction);
// Whether its result or an operand is a vector of unknown length.
bool has_scalable_type(Value instruction);

// Constants, in every lane of `type`.
Value const_int(Type type, uint64_t value);
Value const_real(Type type, double value);
// The value of a floating constant that is the same in all lanes.
bool read_real(Value constant, double *value);
// Of either sign.
bool is_power_of_two(Value constant);
bool is_true(Value value);

// Instructions and functions.
const char *name_of(Value value);
// 0 for what is no instruction.
LLVMOpcode opcode_of(Value value);
Value function_of(Value instruction);
// The lanes of its first operand.
unsigned operand_lanes(Value instruction);
bool has_one_use(Value value);
bool is_call(Value value);
// The function that a call or invoke names directly, or NULL.
Value callee_of(Value value);
bool is_callee_use(LLVMUseRef use);
void list_calls(Value function, List *calls);
// Once for each direct call in its body.
void list_callees(Value function, List *callees);
bool returns_nothing(Value call);
// Whether no other file can name it.
bool is_local(Value global);
// In the context of `value`.
unsigned metadata_kind(Value value, const char *name);
// Metadata that says nothing but its name.
void set_empty_metadata(Value instruction, const char *name);
bool is_intrinsic_call(Value value, const char *name);
Value first_after_phis(Block block);
Value first_after_variables(Value function);
void replace_instruction(Value instruction, Value replacement);
void move_before(Builder builder, Value instruction, Value place);
bool uses_any(Value instruction, const Map *set);
void list_instructions(Value function, List *instructions);
// Reachable blocks, each after those that dominate it.
void list_blocks_in_order(Value function, List *blocks);

// Attributes of a function, or of a call.
void add_attribute(Value value, const char *name, uint64_t argument);
void remove_attribute(Value value, LLVMAttributeIndex index, const char *name);
bool has_attribute(Value value, const char *name);
// What a pointer argument stands for, if it passes a value in memory. Otherwise NULL.
Type passed_type(Value call, unsigned argument);
// String attributes of a function. The getter returns NULL for one that is absent.
void set_string_attribute(Value function, const char *key, const char *text);
const char *string_attribute(Value function, const char *key);
void remove_string_attribute(Value function, const char *key);
// From `function` to one that forwards to it, and to the call that does so.
void copy_attributes(Value function, Value forwarder, Value call, LLVMAttributeIndex index);
// Takes the `memory` attribute from a function and from its calls.
void forget_effects(Value function);
// Arguments of the `memory` attribute. Before LLVM 21 errno's bits stand for all other memory.
enum { MEMORY_NONE = 0, MEMORY_INACCESSIBLE = 3 << 2, MEMORY_WRITES_ERRNO = 2 << 4 };

// Building.
Value build_call(Builder builder, Value function, Value *arguments, unsigned count);
Value build_intrinsic(Builder builder, const char *name, Type *overloads, unsigned overload_count,
                      Value *arguments, unsigned count);
// For an intrinsic that is overloaded on the type of its first argument alone.
Value build_simple_intrinsic(Builder builder, const char *name, Value *arguments, unsigned count);
// Gives a scalar that many lanes. Leaves a vector as it is.
Value build_splat(Builder builder, Value value, unsigned lanes);
// A scalar stands for all its lanes.
Value build_lane(Builder builder, Value value, unsigned lane);
Value build_with_lane(Builder builder, Value vector, unsigned lane, Value scalar);
Value build_member(Builder builder, Value aggregate, unsigned index);
Value build_struct(Builder builder, Value *members, unsigned count);
// Whether any lane is true.
Value build_any(Builder builder, Value conditions);
Value build_all(Builder builder, Value conditions);
void build_likely_branch(Builder builder, Value condition, Block likely, Block unlikely);
// Moves the builder from before `instruction` into a new block that runs first, if `condition`.
void build_rare_block(Builder builder, Value condition, Value instruction);
void position_after_variables(Builder builder, Value function);
// In the entry block. Moves the builder there.
Value build_variable(Builder builder, Value function, Type type);
Value build_copy(Builder builder, Value instruction);
void add_incoming(Value phi, Value value, Block block);

#endif
