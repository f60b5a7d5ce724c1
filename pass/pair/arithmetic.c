// Chooses the cheapest routine for an operation, from what is known of its operands.
#include "pair/lower.h"

#include <float.h>
#include <math.h>
#include <string.h>

// A routine's call in the making.
typedef struct {
  Pairs *pairs;
  Value instruction, arguments[MOST_STEP_ARGUMENTS];
  unsigned count, negated;
} Call;

static void pass_form(Call *call, Form pair) {
  call->arguments[call->count++] = pair.parts[0];
  call->arguments[call->count++] = pair.parts[1];
}

static void pass_pair(Call *call, Value value, bool negated) {
  call->negated |= (unsigned)negated << call->count;
  pass_form(call, pair_for(call->pairs, value, call->instruction));
}

static Form finish(Call *call, const char *routine) {
  Job *job = call->pairs->job;
  return form_of_result(job, call_routine(job, call->pairs->format, routine, call->negated,
                                          call->arguments, call->count));
}

static bool is_signed(Job *job, Value conversion) {
  return strcmp(operation_name(job, conversion), "sitofp") == 0;
}

static bool is_normal_float(double x) {
  return fabs(x) >= FLT_MIN && fabs(x) <= FLT_MAX && (float)x == x;
}

static bool is_float(const Pairs *pairs, Value value) {
  double x;
  if (read_real(value, &x))
    return x == 0 || is_normal_float(x);
  if (!makes_pair(pairs, value) || pair_marker(pairs, value))
    return false;
  Type source = scalar_of(LLVMTypeOf(LLVMGetOperand(value, 0)));
  return LLVMGetTypeKind(source) != LLVMIntegerTypeKind ||
         LLVMGetIntTypeWidth(source) <= FLT_MANT_DIG;
}

static void pass_float(Call *call, Value value, bool negated) {
  Job *job = call->pairs->job;
  Type type = shaped_like(job->f32, value);
  double x;
  Value source = read_real(value, &x) ? const_real(type, x) : LLVMGetOperand(value, 0);
  if (LLVMGetTypeKind(scalar_of(LLVMTypeOf(source))) == LLVMIntegerTypeKind)
    source =
        (is_signed(job, value) ? LLVMBuildSIToFP : LLVMBuildUIToFP)(job->builder, source, type, "");
  source = LLVMBuildFPCast(job->builder, source, type, "");
  call->arguments[call->count++] = negated ? LLVMBuildFNeg(job->builder, source, "") : source;
}

// For add and mul. Returns the end of the routine's name.
static const char *pass_commuting(Call *call, Value a, Value b, bool b_negated) {
  const bool a_is_float = is_float(call->pairs, a), b_is_float = is_float(call->pairs, b);
  if (a_is_float && !b_is_float) {
    pass_pair(call, b, b_negated);
    pass_float(call, a, false);
    return "_float";
  }
  (a_is_float ? pass_float : pass_pair)(call, a, false);
  (b_is_float ? pass_float : pass_pair)(call, b, b_negated);
  if (!b_is_float)
    return "";
  return a_is_float ? "_floats" : "_float";
}

static Form lower_sum(Call *call, Value a, Value b, bool subtracts) {
  const Map *never_negative = &call->pairs->never_negative;
  const char *kind = pass_commuting(call, a, b, subtracts);
  if (!*kind && !subtracts && is_never_negative(never_negative, a) &&
      is_never_negative(never_negative, b))
    kind = "_like";
  return finish(call, job_text(call->pairs->job, "add%s", kind));
}

// With a reciprocal that is a normal float too.
static bool read_power_of_two(Value value, double *power) {
  return read_real(value, power) && is_power_of_two(value) && is_normal_float(*power) &&
         is_normal_float(1 / *power);
}

static Form lower_scaling(Call *call, Value value, double power) {
  pass_pair(call, value, false);
  call->arguments[call->count++] = const_real(shaped_like(call->pairs->job->f32, value), power);
  return finish(call, "scale");
}

static Form lower_product(Call *call, Value a, Value b) {
  double power;
  if (read_power_of_two(a, &power))
    return lower_scaling(call, b, power);
  if (read_power_of_two(b, &power))
    return lower_scaling(call, a, power);
  if (a != b || is_float(call->pairs, a))
    return finish(call, job_text(call->pairs->job, "mul%s", pass_commuting(call, a, b, false)));
  pass_pair(call, a, false);
  return finish(call, "square");
}

static Form lower_reciprocal(Call call, Value b) {
  double x;
  if (read_real(b, &x) && !is_fast(call.pairs->format))
    return constant_pair(call.pairs->job, fpn_reciprocal(pair_of_constant(x, call.pairs->format)),
                         lanes_of(LLVMTypeOf(b)));
  call.count = 0;
  pass_pair(&call, b, false);
  return finish(&call, "reciprocal");
}

static Form lower_quotient(Call *call, Value a, Value b) {
  Pairs *pairs = call->pairs;
  double x;
  if (read_power_of_two(b, &x))
    return lower_scaling(call, a, 1 / x);
  if (read_real(a, &x) && x == 1)
    return lower_reciprocal(*call, b);
  pass_pair(call, a, false);
  if (is_float(pairs, b)) {
    pass_float(call, b, false);
    return finish(call, "div_float");
  }
  pass_pair(call, b, false);
  if (is_fast(pairs->format) ||
      !(LLVMIsAConstant(b) || host_is_loop_invariant(pairs->job->host, b, call->instruction)))
    return finish(call, "div");
  pass_form(call, lower_reciprocal(*call, b));
  return finish(call, "div_by");
}

static Form lower_conversion(Call *call) {
  Job *job = call->pairs->job;
  Value conversion = call->instruction;
  if (is_float(call->pairs, conversion)) {
    pass_float(call, conversion, false);
    return finish(call, "from_float");
  }
  const bool has_sign = is_signed(job, conversion);
  call->arguments[call->count++] = LLVMBuildIntCast2(
      job->builder, LLVMGetOperand(conversion, 0), shaped_like(job->i32, conversion), has_sign, "");
  return finish(call, has_sign ? "from_i32" : "from_u32");
}

Value pack_if_float(Pairs *pairs, Value value) {
  Call call = {.pairs = pairs};
  if (!is_float(pairs, value))
    return NULL;
  pass_float(&call, value, false);
  return call_routine(pairs->job, pairs->format, "pack_float", 0, call.arguments, call.count);
}

static Form split_halves(Job *job, Value halves) {
  Value both = LLVMBuildBitCast(job->builder, halves, LLVMVectorType(job->f32, 2), "");
  return (Form){{build_lane(job->builder, both, 0), build_lane(job->builder, both, 1)}};
}

Form build_pair(Pairs *pairs, Value instruction) {
  Call call = {.pairs = pairs, .instruction = instruction};
  const Marker *marker = pair_marker(pairs, instruction);
  LLVMPositionBuilderBefore(pairs->job->builder, instruction);
  if (!marker)
    return lower_conversion(&call);
  Value a = LLVMGetOperand(instruction, 0), b = LLVMGetOperand(instruction, 1);
  switch (marker->kind) {
  case FPN_ADD: return lower_sum(&call, a, b, false);
  case FPN_SUB: return lower_sum(&call, a, b, true);
  case FPN_MUL: return lower_product(&call, a, b);
  case FPN_DIV: return lower_quotient(&call, a, b);
  case MARKER_FROM_HALVES: return split_halves(pairs->job, a);
  default:
    for (unsigned i = 0; i < marker_operand_count(marker->kind); i++) {
      Value operand = LLVMGetOperand(instruction, i);
      const bool negated = marker->kind == FPN_FMA && opcode_of(operand) == LLVMFNeg;
      pass_pair(&call, negated ? LLVMGetOperand(operand, 0) : operand, negated);
    }
    return finish(&call, marker->kind == MARKER_ROUND ? "settle" : marker_kind_name(marker->kind));
  }
}
