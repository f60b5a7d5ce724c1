// OpenCL's built-in functions on doubles that C does not have, written as the operations they stand for.
#include "rewrite/rewrite.h"

#include "support/build.h"
#include "support/patterns.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  Rewrite *rewrite;
  Builder builder;
  const char *name, *parameters; // the second as they are mangled
  Type type;
  Value x[FPN_MOST_OPERANDS]; // a scalar beside a vector has been given its lanes
} Builtin;

static Value later(const Builtin *builtin, Value value) {
  return walk_later(builtin->rewrite, value);
}

static Value apply(const Builtin *builtin, fpn_operation operation, Value a, Value b) {
  return operate(builtin->rewrite, operation, a, b, NULL);
}

static Value intrinsic(const Builtin *builtin, const char *name, Value *operands, unsigned count) {
  return later(builtin, build_simple_intrinsic(builtin->builder, name, operands, count));
}

static Value dot(const Builtin *builtin, Value a, Value b) {
  Value products = apply(builtin, FPN_MUL, a, b), sum = build_lane(builtin->builder, products, 0);
  for (unsigned lane = 1; lane < lanes_of(LLVMTypeOf(a)); lane++)
    sum = apply(builtin, FPN_ADD, sum, build_lane(builtin->builder, products, lane));
  return sum;
}

static Value length(const Builtin *builtin, Value x) {
  return apply(builtin, FPN_SQRT, dot(builtin, x, x), NULL);
}

static bool is_called(const Builtin *builtin, const char *pattern) {
  return matches(builtin->name, pattern);
}

static Value spell_out_arithmetic(const Builtin *builtin) {
  Value a = builtin->x[0], b = builtin->x[1], c = builtin->x[2];
  if (is_called(builtin, "mad") && c)
    return apply(builtin, FPN_ADD, apply(builtin, FPN_MUL, a, b), c);
  if (is_called(builtin, "mix") && c)
    return apply(builtin, FPN_ADD, a, apply(builtin, FPN_MUL, apply(builtin, FPN_SUB, b, a), c));
  if (is_called(builtin, "dot") && b)
    return dot(builtin, a, b);
  if (is_called(builtin, "length"))
    return length(builtin, a);
  if (is_called(builtin, "distance") && b)
    return length(builtin, apply(builtin, FPN_SUB, a, b));
  if (is_called(builtin, "?(f)min") && b)
    return intrinsic(builtin, "llvm.minnum", VALUES(a, b));
  if (is_called(builtin, "?(f)max") && b)
    return intrinsic(builtin, "llvm.maxnum", VALUES(a, b));
  if (is_called(builtin, "clamp") && c)
    return intrinsic(builtin, "llvm.minnum",
                     VALUES(intrinsic(builtin, "llvm.maxnum", VALUES(a, b)), c));
  if (is_called(builtin, "ldexp") && b)
    return build_intrinsic(builtin->builder, "llvm.ldexp", TYPES(LLVMTypeOf(a), LLVMTypeOf(b)),
                           VALUES(a, b));
  return NULL;
}

static Value build_test(const Builtin *builtin) {
  static const struct {
    const char *name;
    unsigned classes; // of llvm.is.fpclass, or else
    LLVMRealPredicate predicate;
  } tests[] = {{"isnan", NAN_CLASSES, 0},         {"isinf", INFINITE_CLASSES, 0},
               {"isfinite", FINITE_CLASSES, 0},   {"isnormal", NORMAL_CLASSES, 0},
               {"isequal", 0, LLVMRealOEQ},       {"isnotequal", 0, LLVMRealUNE},
               {"isgreater", 0, LLVMRealOGT},     {"isgreaterequal", 0, LLVMRealOGE},
               {"isless", 0, LLVMRealOLT},        {"islessequal", 0, LLVMRealOLE},
               {"islessgreater", 0, LLVMRealONE}, {"isordered", 0, LLVMRealORD},
               {"isunordered", 0, LLVMRealUNO}};
  Job *job = builtin->rewrite->job;
  Value a = builtin->x[0], b = builtin->x[1];
  if (is_called(builtin, "signbit")) {
    Value bits = LLVMBuildBitCast(job->builder, a, shaped_like(job->i64, a), "");
    return LLVMBuildICmp(job->builder, LLVMIntSLT, bits, LLVMConstNull(LLVMTypeOf(bits)), "");
  }
  for (size_t i = 0; i < COUNT(tests); i++) {
    if (!is_called(builtin, tests[i].name))
      continue;
    if (tests[i].classes)
      return later(builtin, build_class_test(job, a, tests[i].classes));
    return b ? later(builtin, LLVMBuildFCmp(job->builder, tests[i].predicate, a, b, "")) : NULL;
  }
  return NULL;
}

// True is 1 in a scalar and -1 in a vector.
static Value spell_out_test(const Builtin *builtin) {
  Value test = build_test(builtin);
  return test ? LLVMBuildIntCast2(builtin->builder, test, builtin->type,
                                  lanes_of(builtin->type) > 0, "")
              : NULL;
}

static bool is_integer(Type type) {
  return LLVMGetTypeKind(scalar_of(type)) == LLVMIntegerTypeKind;
}

static Value convert_to_integer(const Builtin *builtin) {
  static const char *const roundings[][2] = {
      {"*_rte", "llvm.roundeven"}, {"*_rtp", "llvm.ceil"}, {"*_rtn", "llvm.floor"}};
  Value x = builtin->x[0];
  for (size_t i = 0; i < COUNT(roundings); i++)
    if (is_called(builtin, roundings[i][0]))
      x = intrinsic(builtin, roundings[i][1], &x, 1);
  const char *name = is_called(builtin, "convert_u*") ? "llvm.fptoui.sat" : "llvm.fptosi.sat";
  return later(builtin,
               build_intrinsic(builtin->builder, name, TYPES(builtin->type, LLVMTypeOf(x)), &x, 1));
}

static Value spell_out_conversion(const Builtin *builtin) {
  Value x = builtin->x[0];
  if (is_integer(builtin->type))
    return convert_to_integer(builtin);
  if (is_called(builtin, "*_rt[zpn]"))
    return NULL;
  if (!is_integer(LLVMTypeOf(x)))
    return LLVMTypeOf(x) == builtin->type
               ? x
               : later(builtin, LLVMBuildFPCast(builtin->builder, x, builtin->type, ""));
  return LLVMBuildCast(builtin->builder,
                       matches(builtin->parameters, "*[hjmt]") ? LLVMUIToFP : LLVMSIToFP, x,
                       builtin->type, "");
}

// One double at a time, because the address is aligned for no more.
static void move_vector(const Builtin *builtin, bool stores) {
  Job *job = builtin->rewrite->job;
  Value call = builtin->rewrite->instruction, offset = LLVMGetOperand(call, stores);
  Value vector = stores ? LLVMGetOperand(call, 0) : LLVMGetPoison(builtin->type);
  const unsigned lanes = lanes_of(LLVMTypeOf(vector));
  offset = LLVMBuildMul(job->builder, offset, const_int(LLVMTypeOf(offset), lanes), "");
  for (unsigned lane = 0; lane < lanes; lane++) {
    Value index = LLVMBuildAdd(job->builder, offset, const_int(LLVMTypeOf(offset), lane), "");
    Value address =
        LLVMBuildGEP2(job->builder, job->f64, LLVMGetOperand(call, stores + 1), &index, 1, "");
    if (stores)
      LLVMBuildStore(job->builder, build_lane(job->builder, vector, lane), address);
    else
      vector = build_with_lane(job->builder, vector, lane,
                               LLVMBuildLoad2(job->builder, job->f64, address, ""));
  }
  replace_instruction(call, stores ? NULL : vector);
}

static Value spell_out_builtin(Builtin *builtin) {
  Value call = builtin->rewrite->instruction;
  const unsigned count = LLVMGetNumArgOperands(call);
  if (!count || count > COUNT(builtin->x))
    return NULL;
  for (unsigned i = 0; i < count; i++) {
    builtin->x[i] = LLVMGetOperand(call, i);
    if (is_called(builtin, "@(mix|?(f)min|?(f)max|clamp|ldexp)"))
      builtin->x[i] = build_splat(builtin->builder, builtin->x[i], lanes_of(builtin->type));
  }
  if (is_called(builtin, "convert_*"))
    return spell_out_conversion(builtin);
  return is_integer(builtin->type) ? spell_out_test(builtin) : spell_out_arithmetic(builtin);
}

bool rewrite_for_opencl(Rewrite *rewrite) {
  Job *job = rewrite->job;
  Value call = rewrite->instruction, callee = callee_of(call);
  static const char opencl[] = "opencl.ocl.version";
  if (!callee || !LLVMIsDeclaration(callee) || !matches(name_of(callee), "_Z[1-9]*") ||
      !touches_double(call) || !LLVMGetNamedMetadata(job->module, opencl, strlen(opencl)))
    return false;
  char *start;
  const int size = (int)strtol(name_of(callee) + strlen("_Z"), &start, 10);
  Builtin builtin = {rewrite,
                     job->builder,
                     job_text(job, "%.*s", size, start),
                     start + strnlen(start, size),
                     LLVMTypeOf(call),
                     {0}};
  if (is_called(&builtin, "v@(load|store)+([0-9])")) {
    move_vector(&builtin, is_called(&builtin, "vstore*"));
    return true;
  }
  Value replacement = spell_out_builtin(&builtin);
  if (replacement) {
    replace_instruction(call, replacement);
    return true;
  }
  const bool only_moves = is_called(
      &builtin, "@(?(bit)select|*shuffle*|*broadcast*|atomic_@(load|store|exchange|init)*)");
  if (only_moves || identify_call(job, call)->kind != CALLEE_ORDINARY)
    return false;
  flag_full_precision(rewrite, job_text(job, "'%s'", builtin.name));
  return true;
}
