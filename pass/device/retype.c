// A device without Float64 refuses a module that so much as names the type.
#include "device/device.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  Job *job;
  Map types;
} Retyping;

static Type new_type(void *retyping, Type type);

// NOLINTBEGIN(misc-no-recursion): as deep as a type or a constant
static Type new_function_type(Retyping *retyping, Type type) {
  const unsigned count = LLVMCountParamTypes(type);
  Type *parameters = (Type *)job_own(retyping->job, calloc(count + 1, sizeof(Type)));
  LLVMGetParamTypes(type, parameters);
  for (unsigned i = 0; i < count; i++)
    parameters[i] = new_type(retyping, parameters[i]);
  return LLVMFunctionType(new_type(retyping, LLVMGetReturnType(type)), parameters, count,
                          LLVMIsFunctionVarArg(type));
}

static Type new_struct_type(Retyping *retyping, Type type) {
  LOCAL_LIST members = {0};
  while (members.count < LLVMCountStructElementTypes(type))
    list_add(&members, new_type(retyping, LLVMStructGetTypeAtIndex(type, members.count)));
  LLVMContextRef context = retyping->job->context;
  if (LLVMIsLiteralStruct(type))
    return LLVMStructTypeInContext(context, (Type *)members.items, members.count,
                                   LLVMIsPackedStruct(type));
  Type named =
      LLVMStructCreateNamed(context, LLVMGetStructName(type) ? LLVMGetStructName(type) : "");
  LLVMStructSetBody(named, (Type *)members.items, members.count, LLVMIsPackedStruct(type));
  return named;
}

static Type build_type(Retyping *retyping, Type type) {
  if (LLVMGetTypeKind(type) == LLVMFunctionTypeKind)
    return new_function_type(retyping, type);
  if (!holds_double(type))
    return type;
  if (is_double(type))
    return with_lanes(retyping->job->i64, lanes_of(type));
  if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
    return LLVMArrayType2(new_type(retyping, LLVMGetElementType(type)), LLVMGetArrayLength2(type));
  return new_struct_type(retyping, type);
}

static Type new_type(void *retyping, Type type) {
  Map *types = &((Retyping *)retyping)->types;
  if (!map_get(types, type))
    map_put(types, type, build_type(retyping, type));
  return map_get(types, type);
}

static Value new_constant(Retyping *retyping, Value constant);

static Value new_expression(Retyping *retyping, Value expression) {
  Value first = new_constant(retyping, LLVMGetOperand(expression, 0));
  if (LLVMGetConstOpcode(expression) == LLVMAddrSpaceCast)
    return LLVMConstAddrSpaceCast(first, LLVMTypeOf(expression));
  if (LLVMGetConstOpcode(expression) != LLVMGetElementPtr)
    return LLVMConstBitCast(expression, new_type(retyping, LLVMTypeOf(expression)));
  LOCAL_LIST indices = {0};
  for (int i = 1; i < LLVMGetNumOperands(expression); i++)
    list_add(&indices, LLVMGetOperand(expression, i));
  return LLVMConstGEP2(new_type(retyping, LLVMGetGEPSourceElementType(expression)), first,
                       (Value *)indices.items, indices.count);
}

static Value new_constant(Retyping *retyping, Value constant) {
  Type old = LLVMTypeOf(constant), type = new_type(retyping, old);
  if (LLVMIsAConstantExpr(constant))
    return new_expression(retyping, constant);
  if (type == old)
    return constant;
  if (LLVMIsUndef(constant))
    return LLVMGetUndef(type);
  if (LLVMIsNull(constant))
    return LLVMConstNull(type);
  if (is_double(old))
    return LLVMConstBitCast(constant, type);
  LOCAL_LIST members = {0};
  for (Value member; (member = LLVMGetAggregateElement(constant, members.count));)
    list_add(&members, new_constant(retyping, member));
  return LLVMGetTypeKind(type) == LLVMArrayTypeKind
             ? LLVMConstArray2(LLVMGetElementType(type), (Value *)members.items, members.count)
             : LLVMConstNamedStruct(type, (Value *)members.items, members.count);
}
// NOLINTEND(misc-no-recursion)

static void retype_instruction(Retyping *retyping, Value instruction) {
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
    if (LLVMIsAConstant(LLVMGetOperand(instruction, i)))
      LLVMSetOperand(instruction, i, new_constant(retyping, LLVMGetOperand(instruction, i)));
  for (unsigned i = 0; is_call(instruction) && i <= LLVMGetNumArgOperands(instruction); i++)
    remove_attribute(instruction, i, "nofpclass");
  host_retype(instruction, new_type, retyping);
}

// The back end takes the types of a kernel's pointers from these names.
static void rename_argument_types(Job *job, Value function) {
  size_t count;
  LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(function, &count);
  for (unsigned i = 0; i < count; i++) {
    const unsigned kind = LLVMValueMetadataEntriesGetKind(entries, i);
    if (kind != metadata_kind(function, "kernel_arg_type"))
      continue;
    Value node = LLVMMetadataAsValue(job->context, LLVMValueMetadataEntriesGetMetadata(entries, i));
    LOCAL_LIST names = {0};
    while (names.count < LLVMGetMDNodeNumOperands(node)) {
      unsigned length;
      const char *name = LLVMGetMDString(LLVMGetOperand(node, names.count), &length);
      name = job_text(job, "%.*s", (int)length, name);
      list_add(&names, job_key(job, starts_with(name, "double")
                                        ? job_text(job, "long%s", name + strlen("double"))
                                        : name));
    }
    LLVMGlobalSetMetadata(
        function, kind,
        LLVMMDNodeInContext2(job->context, (LLVMMetadataRef *)names.items, names.count));
  }
  LLVMDisposeValueMetadataEntries(entries);
}

static void retype_function(Retyping *retyping, Value function) {
  for (unsigned i = 0; i <= LLVMCountParams(function); i++)
    remove_attribute(function, i, "nofpclass");
  rename_argument_types(retyping->job, function);
  host_forget_analyses(retyping->job->host, function);
  LOCAL_LIST instructions = {0};
  list_instructions(host_retype(function, new_type, retyping), &instructions);
  FOR_EACH (Value, instruction, &instructions)
    retype_instruction(retyping, instruction);
  FOR_EACH (Value, cast, &instructions)
    if (opcode_of(cast) == LLVMBitCast && LLVMTypeOf(cast) == LLVMTypeOf(LLVMGetOperand(cast, 0)))
      replace_instruction(cast, LLVMGetOperand(cast, 0));
}

static void retype_variable(Retyping *retyping, Value variable) {
  Value initial = LLVMGetInitializer(variable);
  if (!holds_double(LLVMGlobalGetValueType(variable)))
    return;
  initial = initial ? new_constant(retyping, initial) : NULL;
  LLVMSetInitializer(host_retype(variable, new_type, retyping), initial);
}

void retype_doubles(Job *job) {
  Retyping retyping = {.job = job};
  for (Value global = LLVMGetFirstGlobal(job->module), next; global; global = next) {
    next = LLVMGetNextGlobal(global);
    retype_variable(&retyping, global);
  }
  LOCAL_LIST functions = {0};
  FOR_EACH_FUNCTION (function, job->module)
    if (!LLVMGetIntrinsicID(function))
      list_add(&functions, function);
  FOR_EACH (Value, function, &functions)
    retype_function(&retyping, function);
  map_free(&retyping.types);
}
