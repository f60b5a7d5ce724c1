// CUDA's own spellings of double operations: libdevice's functions and the nvvm intrinsics.
#include "rewrite/rewrite.h"

#include "device/device.h"
#include "support/build.h"
#include "support/findings.h"
#include "support/patterns.h"
#include "support/runtime.h"

#include <string.h>

typedef struct Spelling Spelling;

typedef struct {
  Rewrite *rewrite;
  Job *job;
  Value call, operands[FPN_MOST_OPERANDS];
  const Spelling *spelling;
  fpn_arithmetic rounding;
  bool is_approximate, on_pairs;
} Use;

struct Spelling {
  const char *function, *intrinsic; // without prefix and rounding
  Value (*replace)(Use *use);       // returns NULL to keep the call
  const char *generic;
  unsigned detail;
};

static Value bits_of(const Use *use, Value value) {
  return LLVMBuildBitCast(use->job->builder, value, use->job->i64, "");
}

static Value as_result(const Use *use, Value bits) {
  return LLVMBuildBitCast(use->job->builder, bits, LLVMTypeOf(use->call), "");
}

static Value call_directed(const Use *use, const char *name, unsigned count) {
  Job *job = use->job;
  Value arguments[FPN_MOST_OPERANDS + 1];
  for (unsigned i = 0; i < count; i++)
    arguments[i] = bits_of(use, use->operands[i]);
  arguments[count] = const_int(job->i32, use->rounding);
  Value call = call_runtime(job, RUNTIME_SYSTEM, job_text(job, "fpn_directed_%s", name), arguments,
                            count + 1);
  describe_effects(callee_of(call), true);
  return as_result(use, call);
}

static Value replace_operation(Use *use) {
  fpn_operation operation = use->spelling->detail;
  Value *x = use->operands;
  if (use->rounding == FPN_NEAREST && (use->on_pairs || !use->is_approximate))
    return operate(use->rewrite, operation, x[0], x[1], x[2]);
  use->rewrite->operations[operation]++;
  if (!use->on_pairs) // the hardware's own operation, between operands and a result in the format
    return build_rounded_call(use->rewrite);
  if (operation == FPN_SUB) {
    x[1] = LLVMBuildFNeg(use->job->builder, x[1], "");
    operation = FPN_ADD;
  }
  return call_directed(use, marker_kind_name(operation), marker_operand_count(operation));
}

static Value replace_reciprocal(Use *use) {
  use->operands[1] = use->operands[0];
  use->operands[0] = const_real(use->job->f64, 1);
  return replace_operation(use);
}

static Value replace_reciprocal_root(Use *use) {
  if (use->on_pairs)
    return mark(use->rewrite, MARKER_rsqrt, use->operands[0]);
  flag_full_precision(use->rewrite, "'rsqrt'");
  return NULL;
}

static Value keep(Use *use) {
  (void)use;
  return NULL;
}

static Value keep_comparing(const Use *use) {
  round_compared(use->rewrite);
  return NULL;
}

// The last stage knows LLVM's own intrinsics, and so does the optimiser.
static Value replace_exact(Use *use) {
  return build_simple_intrinsic(use->job->builder, use->spelling->generic, use->operands,
                                LLVMGetNumArgOperands(use->call));
}

static Value replace_rounding(Use *use) {
  round_compared(use->rewrite);
  use->operands[0] = LLVMGetOperand(use->call, 0);
  return replace_exact(use);
}

static Value replace_class_test(Use *use) {
  if (!use->on_pairs)
    return keep_comparing(use);
  return LLVMBuildZExt(use->job->builder,
                       build_class_test(use->job, use->operands[0], use->spelling->detail),
                       LLVMTypeOf(use->call), "");
}

// PTX saturates, and makes the top bit alone of a NaN.
static Value replace_to_integer(Use *use) {
  static const char *const roundings[] = {[FPN_NEAREST] = "llvm.roundeven",
                                          [FPN_TOWARD_ZERO] = "llvm.trunc",
                                          [FPN_UPWARD] = "llvm.ceil",
                                          [FPN_DOWNWARD] = "llvm.floor"};
  if (!use->on_pairs)
    return keep_comparing(use);
  Builder builder = use->job->builder;
  Type type = LLVMTypeOf(use->call);
  Value whole = build_simple_intrinsic(builder, roundings[use->rounding], use->operands, 1);
  Value integer =
      build_intrinsic(builder, use->spelling->generic, TYPES(type, use->job->f64), &whole, 1);
  return LLVMBuildSelect(builder, build_class_test(use->job, use->operands[0], NAN_CLASSES),
                         const_int(type, UINT64_C(1) << (LLVMGetIntTypeWidth(type) - 1)), integer,
                         "");
}

static Value replace_from_integer(Use *use) {
  if (!use->on_pairs)
    return NULL;
  if (use->rounding != FPN_NEAREST && LLVMTypeOf(use->operands[0]) == use->job->i64)
    return call_directed(use, use->spelling->generic, 1);
  return LLVMBuildCast(use->job->builder, use->spelling->detail, use->operands[0], use->job->f64,
                       "");
}

static Value replace_to_float(Use *use) {
  if (!use->on_pairs)
    return keep_comparing(use);
  return use->rounding == FPN_NEAREST
             ? LLVMBuildFPTrunc(use->job->builder, use->operands[0], use->job->f32, "")
             : call_directed(use, "to_float", 1);
}

static Value replace_part(Use *use) {
  Job *job = use->job;
  Value shift = const_int(job->i64, use->spelling->detail);
  return LLVMBuildTrunc(job->builder,
                        LLVMBuildLShr(job->builder, bits_of(use, use->operands[0]), shift, ""),
                        job->i32, "");
}

static Value replace_joining(Use *use) {
  Job *job = use->job;
  const unsigned first_is_high = !LLVMGetIntrinsicID(callee_of(use->call));
  Value high = LLVMBuildZExt(job->builder, use->operands[!first_is_high], job->i64, "");
  Value low = LLVMBuildZExt(job->builder, use->operands[first_is_high], job->i64, "");
  high = LLVMBuildShl(job->builder, high, const_int(job->i64, 32), "");
  return as_result(use, LLVMBuildOr(job->builder, high, low, ""));
}

static Value replace_bits(Use *use) {
  return as_result(use, use->operands[0]);
}

static Value add_atomically(Rewrite *rewrite, Value address, Value addend,
                            LLVMAtomicOrdering ordering) {
  Value original = rewrite->instruction;
  rewrite->instruction = LLVMBuildAtomicRMW(rewrite->job->builder, LLVMAtomicRMWBinOpFAdd, address,
                                            addend, ordering, false);
  LLVMPositionBuilderBefore(rewrite->job->builder, rewrite->instruction);
  Value old = spell_out_atomic(rewrite);
  LLVMInstructionEraseFromParent(rewrite->instruction);
  rewrite->instruction = original;
  return old;
}

// The system's scope takes in the block's.
static Value replace_atomic(Use *use) {
  return add_atomically(use->rewrite, use->operands[0], use->operands[1],
                        LLVMAtomicOrderingMonotonic);
}

static const Spelling spellings[] = {
    {"dadd", "add", replace_operation, NULL, FPN_ADD},
    {"dsub", NULL, replace_operation, NULL, FPN_SUB},
    {"dmul", "mul", replace_operation, NULL, FPN_MUL},
    {"ddiv", "div", replace_operation, NULL, FPN_DIV},
    {"dsqrt", "sqrt", replace_operation, NULL, FPN_SQRT},
    {"fma", "fma", replace_operation, NULL, FPN_FMA},
    {"drcp", "rcp", replace_reciprocal, NULL, FPN_DIV},
    {"rcp64h", NULL, replace_reciprocal, NULL, FPN_DIV},
    {"rsqrt", "rsqrt", replace_reciprocal_root, NULL, 0},
    {"fabs", "fabs", replace_exact, "llvm.fabs", 0},
    {"copysign", NULL, replace_exact, "llvm.copysign", 0},
    {"fmin", "fmin", replace_exact, "llvm.minnum", 0},
    {"fmax", "fmax", replace_exact, "llvm.maxnum", 0},
    {"floor", "floor", replace_rounding, "llvm.floor", 0},
    {"ceil", "ceil", replace_rounding, "llvm.ceil", 0},
    {"trunc", "trunc", replace_rounding, "llvm.trunc", 0},
    {"rint", "round", replace_rounding, "llvm.roundeven", 0},
    {"isnand", NULL, replace_class_test, NULL, NAN_CLASSES},
    {"isinfd", NULL, replace_class_test, NULL, INFINITE_CLASSES},
    {"isfinited", NULL, replace_class_test, NULL, FINITE_CLASSES},
    {"signbitd", NULL, replace_part, NULL, 63},
    {"double2hiint", "d2i.hi", replace_part, NULL, 32},
    {"double2loint", "d2i.lo", replace_part, NULL, 0},
    {"hiloint2double", "lohi", replace_joining, NULL, 0},
    {"double_as_longlong", NULL, replace_bits, NULL, 0},
    {"longlong_as_double", NULL, replace_bits, NULL, 0},
    {"double2int", "d2i", replace_to_integer, "llvm.fptosi.sat", 0},
    {"double2ll", "d2ll", replace_to_integer, "llvm.fptosi.sat", 0},
    {"llrint", NULL, replace_to_integer, "llvm.fptosi.sat", 0},
    {"double2uint", "d2ui", replace_to_integer, "llvm.fptoui.sat", 0},
    {"double2ull", "d2ull", replace_to_integer, "llvm.fptoui.sat", 0},
    {"int2double", "i2d", replace_from_integer, NULL, LLVMSIToFP},
    {"uint2double", "ui2d", replace_from_integer, NULL, LLVMUIToFP},
    {"ll2double", "ll2d", replace_from_integer, "from_i64", LLVMSIToFP},
    {"ull2double", "ull2d", replace_from_integer, "from_u64", LLVMUIToFP},
    {"double2float", "d2f", replace_to_float, NULL, 0},
    {NULL, "atomic.add", replace_atomic, NULL, 0},
    {NULL, "ldg", keep, NULL, 0},
    {NULL, "ldu", keep, NULL, 0},
    {NULL, "wmma.m8n8k4.load", keep, NULL, 0},
    {NULL, "wmma.m8n8k4.store", keep, NULL, 0},
};

// `suffix` follows the name of a spelling: "_rd" for a function, ".rm.d" for an intrinsic.
static fpn_arithmetic rounding_in(const char *suffix) {
  if (!*suffix || suffix[1] != 'r')
    return FPN_NEAREST;
  switch (suffix[2]) {
  case 'z': return FPN_TOWARD_ZERO;
  case 'u':
  case 'p': return FPN_UPWARD;
  case 'd':
  case 'm': return FPN_DOWNWARD;
  default: return FPN_NEAREST;
  }
}

static bool find_spelling(Use *use, const char *name) {
  const bool is_intrinsic = starts_with(name, "llvm.nvvm.");
  if (!is_intrinsic && !starts_with(name, "__nv_"))
    return false;
  name += strlen(is_intrinsic ? "llvm.nvvm." : "__nv_");
  for (const Spelling *spelling = spellings; spelling < spellings + COUNT(spellings); spelling++) {
    const char *stem = is_intrinsic ? spelling->intrinsic : spelling->function;
    if (!stem || !starts_with(name, stem) || !strchr("._", name[strlen(stem)]))
      continue;
    use->spelling = spelling;
    use->rounding = rounding_in(name + strlen(stem));
    use->is_approximate = strstr(name, "approx") || strstr(name, "64h");
    return true;
  }
  return false;
}

// CUB's warp reductions and scans shuffle and add in one statement, which ends like this.
static Value replace_shuffled_sum(Rewrite *rewrite, const char *text, const char *constraints) {
  static const char sum[] = "@p add.f64 $0, $0, r0;}";
  const char *end = strstr(text, sum);
  if (!end || end[strlen(sum)] || !strstr(text, "mov.b64 $0, $1;") ||
      strcmp(constraints, "=d,d,r,r,r") != 0)
    return NULL;
  Job *job = rewrite->job;
  Value call = rewrite->instruction, own = LLVMGetOperand(call, 0);
  Value operands[] = {own, LLVMGetOperand(call, 1), LLVMGetOperand(call, 2),
                      LLVMGetOperand(call, 3)};
  Value words = LLVMBuildBitCast(job->builder, own, LLVMVectorType(job->i32, 2), ""), valid = NULL;
  const char *shuffle = strstr(text, "shfl.sync.up") ? "llvm.nvvm.shfl.sync.up.i32p"
                                                     : "llvm.nvvm.shfl.sync.down.i32p";
  for (unsigned half = 0; half < 2; half++) {
    Value both = build_intrinsic(
        job->builder, shuffle, NULL, 0,
        VALUES(operands[3], build_lane(job->builder, words, half), operands[1], operands[2]));
    words = build_with_lane(job->builder, words, half, build_member(job->builder, both, 0));
    valid = build_member(job->builder, both, 1);
  }
  Value other = LLVMBuildBitCast(job->builder, words, job->f64, "");
  return LLVMBuildSelect(job->builder, valid, operate(rewrite, FPN_ADD, own, other, NULL), own, "");
}

// cuda::atomic<double>, whose fences are statements of their own.
static Value replace_atomic_sum(Rewrite *rewrite, const char *text, const char *constraints) {
  const char *end = strstr(text, ".f64 $0,[$1],$2;");
  if (!starts_with(text, "atom.add.") || !end || strchr(end, ';')[1] ||
      !starts_with(constraints, "=d,l,d"))
    return NULL;
  Job *job = rewrite->job;
  Value call = rewrite->instruction;
  const bool is_ordered = strstr(text, ".acq") || strstr(text, ".release");
  Value address = LLVMGetOperand(call, 0);
  if (LLVMTypeOf(address) == job->i64)
    address = LLVMBuildIntToPtr(job->builder, address, pointer_type(job), "");
  return add_atomically(rewrite, address, LLVMGetOperand(call, 1),
                        is_ordered ? LLVMAtomicOrderingAcquireRelease
                                   : LLVMAtomicOrderingMonotonic);
}

// __double2half and __double2bfloat16, which on older GPUs goes to a float and back.
static Value replace_conversion(Rewrite *rewrite, const char *text, const char *constraints) {
  if (!matches(text, "*([{ ])cvt.@(rn.@(f16|bf16|f32).f64|f64.f32) $0, $1;*([} \n])") ||
      !matches(constraints, "=@([hf],d|d,f)"))
    return NULL;
  Job *job = rewrite->job;
  Value call = rewrite->instruction;
  Type type = LLVMTypeOf(call);
  if (strstr(text, "f16"))
    type = (strstr(text, "bf16") ? LLVMBFloatTypeInContext : LLVMHalfTypeInContext)(job->context);
  Value converted =
      walk_later(rewrite, LLVMBuildFPCast(job->builder, LLVMGetOperand(call, 0), type, ""));
  return LLVMBuildBitCast(job->builder, converted, LLVMTypeOf(call), "");
}

static bool rewrite_known_assembly(Rewrite *rewrite, Value assembly) {
  size_t length;
  const char *text = LLVMGetInlineAsmAsmString(assembly, &length);
  const char *constraints = LLVMGetInlineAsmConstraintString(assembly, &length);
  Value replacement = replace_shuffled_sum(rewrite, text, constraints);
  if (!replacement)
    replacement = replace_atomic_sum(rewrite, text, constraints);
  if (!replacement)
    replacement = replace_conversion(rewrite, text, constraints);
  if (replacement)
    replace_instruction(rewrite->instruction, replacement);
  return replacement;
}

// sinf and its kin reduce a huge argument in binary64.
static void check_float_function(Rewrite *rewrite, Value callee) {
  if (fpn_is_float_float(rewrite->format) && library_code_computes(callee))
    report_escape(rewrite->job, rewrite->instruction,
                  job_text(rewrite->job, "'%s' uses the target's own double arithmetic inside",
                           name_of(callee) + strlen("__nv_")));
}

bool rewrite_for_cuda(Rewrite *rewrite) {
  Value call = rewrite->instruction, callee = callee_of(call);
  if (rewrite->job->target.arch != ARCH_NVPTX)
    return false;
  // CUDA's atomicAdd is relaxed, whatever clang says. Its loop would otherwise pay for fences.
  if (opcode_of(call) == LLVMAtomicRMW && strstr(name_of(rewrite->function), "__dAtomicAdd"))
    LLVMSetOrdering(call, LLVMAtomicOrderingMonotonic);
  if (opcode_of(call) != LLVMCall)
    return false;
  if (LLVMIsAInlineAsm(LLVMGetCalledValue(call)))
    return rewrite_known_assembly(rewrite, LLVMGetCalledValue(call));
  if (callee && !touches_double(call))
    check_float_function(rewrite, callee);
  Use use = {rewrite, rewrite->job, call, .on_pairs = fpn_is_float_float(rewrite->format)};
  if (!callee || !touches_double(call) || !find_spelling(&use, name_of(callee)))
    return false;
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call) && i < COUNT(use.operands); i++)
    use.operands[i] = LLVMGetOperand(call, i);
  Value replacement = use.spelling->replace(&use);
  if (replacement)
    replace_instruction(call, replacement);
  return true;
}
