#include "support/ir.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

static LLVMContextRef context_of(Value value) {
  return LLVMGetTypeContext(LLVMTypeOf(value));
}

static bool is_vector(Type type) {
  const LLVMTypeKind kind = LLVMGetTypeKind(type);
  return kind == LLVMVectorTypeKind || kind == LLVMScalableVectorTypeKind;
}

unsigned lanes_of(Type type) {
  return is_vector(type) ? LLVMGetVectorSize(type) : 0;
}

Type scalar_of(Type type) {
  return is_vector(type) ? LLVMGetElementType(type) : type;
}

Type with_lanes(Type scalar, unsigned lanes) {
  return lanes ? LLVMVectorType(scalar, lanes) : scalar;
}

Type shaped_like(Type scalar, Value value) {
  return with_lanes(scalar, lanes_of(LLVMTypeOf(value)));
}

bool is_double(Type type) {
  return LLVMGetTypeKind(scalar_of(type)) == LLVMDoubleTypeKind;
}

bool has_double_type(Value value) {
  return is_double(LLVMTypeOf(value));
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the type
bool holds_double(Type type) {
  if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
    return holds_double(LLVMGetElementType(type));
  if (LLVMGetTypeKind(type) == LLVMStructTypeKind)
    for (unsigned i = 0; i < LLVMCountStructElementTypes(type); i++)
      if (holds_double(LLVMStructGetTypeAtIndex(type, i)))
        return true;
  return is_double(type);
}

bool touches_double(Value instruction) {
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
    if (holds_double(LLVMTypeOf(LLVMGetOperand(instruction, i))))
      return true;
  return holds_double(LLVMTypeOf(instruction));
}

bool has_scalable_type(Value instruction) {
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
    if (LLVMGetTypeKind(LLVMTypeOf(LLVMGetOperand(instruction, i))) == LLVMScalableVectorTypeKind)
      return true;
  return LLVMGetTypeKind(LLVMTypeOf(instruction)) == LLVMScalableVectorTypeKind;
}

static Value const_splat(Value scalar, unsigned lanes) {
  LOCAL_LIST copies = {0};
  while (copies.count < lanes)
    list_add(&copies, scalar);
  return lanes ? LLVMConstVector((Value *)copies.items, lanes) : scalar;
}

Value const_int(Type type, uint64_t value) {
  const unsigned width = LLVMGetIntTypeWidth(scalar_of(type));
  const uint64_t fitting = width < 64 ? value & ((UINT64_C(1) << width) - 1) : value;
  return const_splat(LLVMConstInt(scalar_of(type), fitting, false), lanes_of(type));
}

Value const_real(Type type, double value) {
  return const_splat(LLVMConstReal(scalar_of(type), value), lanes_of(type));
}

bool read_real(Value constant, double *value) {
  if (!LLVMIsAConstant(constant))
    return false;
  const unsigned lanes = lanes_of(LLVMTypeOf(constant));
  Value first = lanes ? LLVMGetAggregateElement(constant, 0) : constant;
  for (unsigned lane = 1; lane < lanes; lane++)
    if (LLVMGetAggregateElement(constant, lane) != first)
      return false;
  if (!first || !LLVMIsAConstantFP(first))
    return false;
  LLVMBool inexact;
  *value = LLVMConstRealGetDouble(first, &inexact);
  return true;
}

bool is_power_of_two(Value constant) {
  double x;
  int exponent;
  return read_real(constant, &x) && fabs(frexp(x, &exponent)) == 0.5;
}

bool is_true(Value value) {
  return value == LLVMConstAllOnes(LLVMTypeOf(value));
}

const char *name_of(Value value) {
  size_t length;
  const char *name = LLVMGetValueName2(value, &length);
  return length ? name : "";
}

LLVMOpcode opcode_of(Value value) {
  return LLVMGetInstructionOpcode(value);
}

Value function_of(Value instruction) {
  return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

unsigned operand_lanes(Value instruction) {
  return lanes_of(LLVMTypeOf(LLVMGetOperand(instruction, 0)));
}

bool has_one_use(Value value) {
  LLVMUseRef use = LLVMGetFirstUse(value);
  return use && !LLVMGetNextUse(use);
}

bool is_call(Value value) {
  return opcode_of(value) == LLVMCall || opcode_of(value) == LLVMInvoke;
}

Value callee_of(Value value) {
  return is_call(value) ? LLVMIsAFunction(LLVMGetCalledValue(value)) : NULL;
}

bool is_callee_use(LLVMUseRef use) {
  Value user = LLVMGetUser(use);
  return is_call(user) && use == LLVMGetOperandUse(user, LLVMGetNumOperands(user) - 1);
}

void list_calls(Value function, List *calls) {
  LOCAL_MAP seen = {0};
  FOR_EACH_USE (use, function)
    if (callee_of(LLVMGetUser(use)) == function && set_add(&seen, LLVMGetUser(use)))
      list_add(calls, LLVMGetUser(use));
}

void list_callees(Value function, List *callees) {
  FOR_EACH_BLOCK (block, function)
    FOR_EACH_INSTRUCTION (instruction, block)
      if (callee_of(instruction))
        list_add(callees, callee_of(instruction));
}

bool returns_nothing(Value call) {
  return LLVMGetTypeKind(LLVMTypeOf(call)) == LLVMVoidTypeKind;
}

bool is_local(Value global) {
  return LLVMGetLinkage(global) == LLVMInternalLinkage ||
         LLVMGetLinkage(global) == LLVMPrivateLinkage;
}

unsigned metadata_kind(Value value, const char *name) {
  return LLVMGetMDKindIDInContext(context_of(value), name, strlen(name));
}

void set_empty_metadata(Value instruction, const char *name) {
  LLVMContextRef context = context_of(instruction);
  LLVMSetMetadata(instruction, metadata_kind(instruction, name),
                  LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, NULL, 0)));
}

bool is_intrinsic_call(Value value, const char *name) {
  Value callee = callee_of(value);
  const unsigned id = callee ? LLVMGetIntrinsicID(callee) : 0;
  return id && starts_with(name_of(callee), name) &&
         id == LLVMLookupIntrinsicID(name, strlen(name));
}

Value first_after_phis(Block block) {
  Value instruction = LLVMGetFirstInstruction(block);
  while (opcode_of(instruction) == LLVMPHI || opcode_of(instruction) == LLVMLandingPad)
    instruction = LLVMGetNextInstruction(instruction);
  return instruction;
}

void replace_instruction(Value instruction, Value replacement) {
  if (replacement)
    LLVMReplaceAllUsesWith(instruction, replacement);
  LLVMInstructionEraseFromParent(instruction);
}

void move_before(Builder builder, Value instruction, Value place) {
  LLVMPositionBuilderBefore(builder, place);
  LLVMSetCurrentDebugLocation2(builder, NULL);
  LLVMInstructionRemoveFromParent(instruction);
  LLVMInsertIntoBuilder(builder, instruction);
}

bool uses_any(Value instruction, const Map *set) {
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
    if (map_get(set, LLVMGetOperand(instruction, i)))
      return true;
  return false;
}

void list_instructions(Value function, List *instructions) {
  FOR_EACH_BLOCK (block, function)
    FOR_EACH_INSTRUCTION (instruction, block)
      list_add(instructions, instruction);
}

// Reverse post-order. A block waits on the stack, under its successors, until they are finished.
void list_blocks_in_order(Value function, List *blocks) {
  LOCAL_LIST stack = {0};
  LOCAL_LIST finished = {0};
  LOCAL_MAP entered = {0};
  LOCAL_MAP left = {0};
  list_add(&stack, LLVMGetEntryBasicBlock(function));
  for (Block block; (block = list_pop(&stack));) {
    if (!set_add(&entered, block)) {
      if (set_add(&left, block))
        list_add(&finished, block);
      continue;
    }
    list_add(&stack, block);
    Value terminator = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++)
      if (!map_get(&entered, LLVMGetSuccessor(terminator, i)))
        list_add(&stack, LLVMGetSuccessor(terminator, i));
  }
  for (Block block; (block = list_pop(&finished));)
    list_add(blocks, block);
}

static unsigned attribute_kind(const char *name) {
  return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

void add_attribute(Value value, const char *name, uint64_t argument) {
  LLVMAttributeRef attribute =
      LLVMCreateEnumAttribute(context_of(value), attribute_kind(name), argument);
  (is_call(value) ? LLVMAddCallSiteAttribute
                  : LLVMAddAttributeAtIndex)(value, LLVMAttributeFunctionIndex, attribute);
}

void remove_attribute(Value value, LLVMAttributeIndex index, const char *name) {
  (is_call(value) ? LLVMRemoveCallSiteEnumAttribute
                  : LLVMRemoveEnumAttributeAtIndex)(value, index, attribute_kind(name));
}

bool has_attribute(Value value, const char *name) {
  return (is_call(value) ? LLVMGetCallSiteEnumAttribute : LLVMGetEnumAttributeAtIndex)(
      value, LLVMAttributeFunctionIndex, attribute_kind(name));
}

Type passed_type(Value call, unsigned argument) {
  static const char *const kinds[] = {"sret", "byval", "elementtype"};
  for (size_t i = 0; i < COUNT(kinds); i++) {
    LLVMAttributeRef attribute =
        LLVMGetCallSiteEnumAttribute(call, argument + 1, attribute_kind(kinds[i]));
    if (attribute)
      return LLVMGetTypeAttributeValue(attribute);
  }
  return NULL;
}

void copy_attributes(Value function, Value forwarder, Value call, LLVMAttributeIndex index) {
  const unsigned count = LLVMGetAttributeCountAtIndex(function, index);
  LLVMAttributeRef *attributes = (LLVMAttributeRef *)checked(calloc(count + 1, sizeof(void *)));
  LLVMGetAttributesAtIndex(function, index, attributes);
  for (unsigned i = 0; i < count; i++) {
    LLVMAddAttributeAtIndex(forwarder, index, attributes[i]);
    if (index != (LLVMAttributeIndex)LLVMAttributeFunctionIndex)
      LLVMAddCallSiteAttribute(call, index, attributes[i]);
  }
  free((void *)attributes);
}

void forget_effects(Value function) {
  remove_attribute(function, LLVMAttributeFunctionIndex, "memory");
  FOR_EACH_USE (use, function)
    if (callee_of(LLVMGetUser(use)) == function)
      remove_attribute(LLVMGetUser(use), LLVMAttributeFunctionIndex, "memory");
}

void set_string_attribute(Value function, const char *key, const char *text) {
  LLVMAddAttributeAtIndex(
      function, LLVMAttributeFunctionIndex,
      LLVMCreateStringAttribute(context_of(function), key, strlen(key), text, strlen(text)));
}

const char *string_attribute(Value function, const char *key) {
  LLVMAttributeRef attribute =
      LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, key, strlen(key));
  unsigned length;
  return attribute ? LLVMGetStringAttributeValue(attribute, &length) : NULL;
}

void remove_string_attribute(Value function, const char *key) {
  LLVMRemoveStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, key, strlen(key));
}

static Value function_at(Builder builder) {
  return LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder));
}

Value build_call(Builder builder, Value function, Value *arguments, unsigned count) {
  Value call =
      LLVMBuildCall2(builder, LLVMGlobalGetValueType(function), function, arguments, count, "");
  LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(function));
  if (has_attribute(function_at(builder), "strictfp"))
    add_attribute(call, "strictfp", 0);
  return call;
}

Value build_intrinsic(Builder builder, const char *name, Type *overloads, unsigned overload_count,
                      Value *arguments, unsigned count) {
  Value intrinsic = LLVMGetIntrinsicDeclaration(LLVMGetGlobalParent(function_at(builder)),
                                                LLVMLookupIntrinsicID(name, strlen(name)),
                                                overloads, overload_count);
  return build_call(builder, intrinsic, arguments, count);
}

Value build_simple_intrinsic(Builder builder, const char *name, Value *arguments, unsigned count) {
  return build_intrinsic(builder, name, TYPES(LLVMTypeOf(arguments[0])), arguments, count);
}

static Value lane_number(Value vector, unsigned lane) {
  return LLVMConstInt(LLVMInt32TypeInContext(context_of(vector)), lane, false);
}

Value build_splat(Builder builder, Value value, unsigned lanes) {
  if (!lanes || lanes_of(LLVMTypeOf(value)))
    return value;
  Value nothing = LLVMGetPoison(LLVMVectorType(LLVMTypeOf(value), lanes));
  return LLVMBuildShuffleVector(builder, build_with_lane(builder, nothing, 0, value), nothing,
                                const_splat(lane_number(value, 0), lanes), "");
}

Value build_lane(Builder builder, Value value, unsigned lane) {
  return lanes_of(LLVMTypeOf(value))
             ? LLVMBuildExtractElement(builder, value, lane_number(value, lane), "")
             : value;
}

Value build_with_lane(Builder builder, Value vector, unsigned lane, Value scalar) {
  return lanes_of(LLVMTypeOf(vector))
             ? LLVMBuildInsertElement(builder, vector, scalar, lane_number(vector, lane), "")
             : scalar;
}

Value build_member(Builder builder, Value aggregate, unsigned index) {
  for (; opcode_of(aggregate) == LLVMInsertValue; aggregate = LLVMGetOperand(aggregate, 0))
    if (*LLVMGetIndices(aggregate) == index)
      return LLVMGetOperand(aggregate, 1);
  return LLVMBuildExtractValue(builder, aggregate, index, "");
}

Value build_struct(Builder builder, Value *members, unsigned count) {
  LOCAL_LIST types = {0};
  for (unsigned i = 0; i < count; i++)
    list_add(&types, LLVMTypeOf(members[i]));
  Value result = LLVMGetPoison(
      LLVMStructTypeInContext(context_of(members[0]), (Type *)types.items, count, false));
  for (unsigned i = 0; i < count; i++)
    result = LLVMBuildInsertValue(builder, result, members[i], i, "");
  return result;
}

Value build_any(Builder builder, Value conditions) {
  const unsigned lanes = lanes_of(LLVMTypeOf(conditions));
  if (!lanes)
    return conditions;
  Type mask = LLVMIntTypeInContext(context_of(conditions), lanes);
  return LLVMBuildIsNotNull(builder, LLVMBuildBitCast(builder, conditions, mask, ""), "");
}

Value build_all(Builder builder, Value conditions) {
  return LLVMBuildNot(builder, build_any(builder, LLVMBuildNot(builder, conditions, "")), "");
}

void build_likely_branch(Builder builder, Value condition, Block likely, Block unlikely) {
  LLVMContextRef context = context_of(condition);
  LLVMMetadataRef weights[] = {
      LLVMMDStringInContext2(context, "branch_weights", strlen("branch_weights")),
      LLVMValueAsMetadata(const_int(LLVMInt32TypeInContext(context), 2000)),
      LLVMValueAsMetadata(const_int(LLVMInt32TypeInContext(context), 1))};
  LLVMSetMetadata(
      LLVMBuildCondBr(builder, condition, likely, unlikely), metadata_kind(condition, "prof"),
      LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, weights, COUNT(weights))));
}

void build_rare_block(Builder builder, Value condition, Value instruction) {
  Value usual = LLVMBuildNot(builder, condition, "");
  Block before = LLVMGetInstructionParent(instruction), after = host_split_before(instruction);
  Block rare = LLVMInsertBasicBlockInContext(context_of(condition), after, "");
  LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(before));
  LLVMPositionBuilderAtEnd(builder, before);
  build_likely_branch(builder, usual, after, rare);
  LLVMPositionBuilderAtEnd(builder, rare);
  LLVMPositionBuilderBefore(builder, LLVMBuildBr(builder, after));
}

Value first_after_variables(Value function) {
  Value first = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
  while (opcode_of(first) == LLVMAlloca && LLVMIsAConstant(LLVMGetOperand(first, 0)))
    first = LLVMGetNextInstruction(first);
  return first;
}

void position_after_variables(Builder builder, Value function) {
  LLVMPositionBuilderBefore(builder, first_after_variables(function));
}

Value build_variable(Builder builder, Value function, Type type) {
  position_after_variables(builder, function);
  return LLVMBuildAlloca(builder, type, "");
}

Value build_copy(Builder builder, Value instruction) {
  Value copy = LLVMInstructionClone(instruction);
  LLVMInsertIntoBuilder(builder, copy);
  return copy;
}

void add_incoming(Value phi, Value value, Block block) {
  LLVMAddIncoming(phi, &value, &block, 1);
}
