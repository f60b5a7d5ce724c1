// The instructions that a GPU must be asked for by name.
#include "device/device.h"

#include <string.h>

typedef Value Scalar(Job *job, const char *name, Value *operands, unsigned count);

static Value call_intrinsic(Job *job, const char *name, Value *operands, unsigned count) {
  if (job->target.arch == ARCH_AMDGPU)
    return build_simple_intrinsic(job->builder, name, operands, count);
  return build_intrinsic(job->builder, name, NULL, 0, operands, count);
}

static Value by_lane(Job *job, Scalar *build, const char *name, Value *operands, unsigned count) {
  Type type = LLVMTypeOf(operands[0]);
  Value result = LLVMGetPoison(type);
  for (unsigned lane = 0; lane == 0 || lane < lanes_of(type); lane++) {
    Value scalars[2];
    for (unsigned i = 0; i < count; i++)
      scalars[i] = build_lane(job->builder, operands[i], lane);
    result = build_with_lane(job->builder, result, lane, build(job, name, scalars, count));
  }
  return result;
}

static Value call_empty_assembly(Job *job, const char *constraints, Value *operands,
                                 unsigned count) {
  Type type = LLVMTypeOf(operands[0]), signature = LLVMFunctionType(type, &type, count, false);
  Value assembly = LLVMGetInlineAsm(signature, "", 0, constraints, strlen(constraints), false,
                                    false, LLVMInlineAsmDialectATT, false);
  Value call = LLVMBuildCall2(job->builder, signature, assembly, operands, count, "");
  add_attribute(call, "nounwind", 0);
  add_attribute(call, "willreturn", 0);
  add_attribute(call, "memory", MEMORY_NONE);
  return call;
}

Value build_barrier(Job *job, Value value) {
  const char *constraints = scalar_of(LLVMTypeOf(value)) == job->i32 ? "=r,0" : "=l,0";
  if (job->target.arch == ARCH_AMDGPU)
    constraints = "=v,0";
  return LLVMIsAConstant(value) ? value : by_lane(job, call_empty_assembly, constraints, &value, 1);
}

// LLVM and ptxas both fuse PTX's plain mul and add, and neither touches those that name a rounding.
// A sum needs that too, because its operand may be a product of the program's own floats.
// The barrier keeps NVPTX from turning integer work on a sign back into arithmetic.
Value build_from_bits(Job *job, Value bits, Type scalar) {
  if (job->target.arch == ARCH_NVPTX)
    bits = build_barrier(job, bits);
  return LLVMBuildBitCast(job->builder, bits, shaped_like(scalar, bits), "");
}

Value build_unfusable(Job *job, LLVMOpcode opcode, Value a, Value b) {
  if (job->target.arch == ARCH_SPIRV) // finish_spirv rules out contraction for the whole kernel
    return LLVMBuildBinOp(job->builder, opcode, a, b, "");
  if (job->target.arch == ARCH_AMDGPU) // whose back end fails on the usual fence of a uniform value
    return build_barrier(job, LLVMBuildBinOp(job->builder, opcode, a, b, ""));
  if (job->target.arch != ARCH_NVPTX || (LLVMIsAConstant(a) && LLVMIsAConstant(b)))
    return NULL;
  if (opcode == LLVMFSub)
    b = LLVMBuildFNeg(job->builder, b, "");
  const char *name = job_text(job, "llvm.nvvm.%s.rn.%c", opcode == LLVMFMul ? "mul" : "add",
                              has_double_type(a) ? 'd' : 'f');
  return by_lane(job, call_intrinsic, name, VALUES(a, b));
}

static Value call_opencl(Job *job, const char *name, Value *operands, unsigned count) {
  Value function = LLVMGetNamedFunction(job->module, name);
  if (!function) {
    function = LLVMAddFunction(job->module, name, LLVMFunctionType(job->f32, &job->f32, 1, false));
    LLVMSetFunctionCallConv(function, LLVMSPIRFUNCCallConv);
    add_attribute(function, "nounwind", 0);
    add_attribute(function, "willreturn", 0);
    add_attribute(function, "memory", MEMORY_NONE);
  }
  return build_call(job->builder, function, operands, count);
}

// OpenCL allows a quotient 2.5 ulps, so Newton's step follows. It makes a NaN of 1/0 and 1/inf.
static Value refined_reciprocal(Job *job, Value x) {
  Builder builder = job->builder;
  Value one = const_real(LLVMTypeOf(x), 1), guess = LLVMBuildFDiv(builder, one, x, "");
  Value error = build_simple_intrinsic(builder, "llvm.fma",
                                       VALUES(LLVMBuildFNeg(builder, x, ""), guess, one));
  Value refined = build_simple_intrinsic(builder, "llvm.fma", VALUES(error, guess, guess));
  return LLVMBuildSelect(builder, LLVMBuildFCmp(builder, LLVMRealORD, refined, refined, ""),
                         refined, guess, "");
}

// The roots are within 2^-22.9 on NVPTX, 1 ulp on AMD's GPUs and 2 ulps in OpenCL.
Value build_seed(Job *job, Value seed, Value x) {
  const bool is_root = strstr(name_of(seed), "_seed_rsqrt");
  switch (job->target.arch) {
  case ARCH_NVPTX:
    return by_lane(job, call_intrinsic,
                   is_root ? "llvm.nvvm.rsqrt.approx.ftz.f" : "llvm.nvvm.rcp.approx.ftz.f", &x, 1);
  case ARCH_AMDGPU:
    return by_lane(job, call_intrinsic, is_root ? "llvm.amdgcn.rsq" : "llvm.amdgcn.rcp", &x, 1);
  default:
    return is_root ? by_lane(job, call_opencl, "_Z5rsqrtf", &x, 1) : refined_reciprocal(job, x);
  }
}

// NVPTX would make neg or abs of this, and those may change the payload of a box.
static bool changes_sign_bit(const Job *job, Value cast) {
  Value bits = opcode_of(cast) == LLVMBitCast ? LLVMGetOperand(cast, 0) : NULL;
  if (!bits || scalar_of(LLVMTypeOf(cast)) != job->f32 || !LLVMIsABinaryOperator(bits))
    return false;
  Value mask = LLVMGetOperand(bits, 1);
  return mask == const_int(LLVMTypeOf(mask), INT32_MAX) ||
         mask == const_int(LLVMTypeOf(mask), INT32_MIN);
}

Value with_device_spelling(Job *job, Value value) {
  const LLVMOpcode opcode = opcode_of(value);
  Value callee = callee_of(value), replacement = NULL;
  if (callee && starts_with(name_of(callee), "__fpn_") && strstr(name_of(callee), "_seed_"))
    replacement = build_seed(job, callee, LLVMGetOperand(value, 0));
  if (job->target.arch == ARCH_NVPTX && (opcode == LLVMFAdd || opcode == LLVMFSub))
    replacement = build_unfusable(job, opcode, LLVMGetOperand(value, 0), LLVMGetOperand(value, 1));
  if (job->target.arch == ARCH_NVPTX && changes_sign_bit(job, value))
    replacement = build_from_bits(job, LLVMGetOperand(value, 0), job->f32);
  if (!replacement)
    return value;
  replace_instruction(value, replacement);
  return replacement;
}
