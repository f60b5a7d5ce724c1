// The passage between a double's bits and its pair.
#include "pair/lower.h"

#include "reduce/rounding.h"

#include <string.h>

fpn_pair pair_of_constant(double x, fpn_format format) {
  return (is_fast(format) ? fpn_unpack_fast : fpn_unpack)(bits_of(x));
}

bool is_exact_pair(Value value, fpn_format format) {
  double x;
  return read_real(value, &x) &&
         (is_fast(format) ? fpn_pack_fast : fpn_pack)(pair_of_constant(x, format)) == bits_of(x);
}

// By its bits, because half of a box may be a signalling NaN.
static Value constant_float(Job *job, const float *x, unsigned lanes) {
  uint32_t bits;
  memcpy(&bits, x, sizeof bits);
  return LLVMConstBitCast(const_int(with_lanes(job->i32, lanes), bits),
                          with_lanes(job->f32, lanes));
}

Form constant_pair(Job *job, fpn_pair pair, unsigned lanes) {
  return (Form){{constant_float(job, &pair.hi, lanes), constant_float(job, &pair.lo, lanes)}};
}

Form unpack(Job *job, const Domain *domain, Value value) {
  double x;
  if (read_real(value, &x))
    return constant_pair(job, pair_of_constant(x, domain->format), lanes_of(LLVMTypeOf(value)));
  Value bits = LLVMBuildBitCast(job->builder, value, shaped_like(job->i64, value), "");
  return form_of_result(job, call_routine(job, domain->format, "unpack", 0, VALUES(bits)));
}

Form pair_for(Pairs *pairs, Value value, Value user) {
  return form_for(&pairs->forms, pairs->domain, value, user);
}

Value bits_for(Pairs *pairs, Value value, Value user) {
  Job *job = pairs->job;
  LLVMPositionBuilderBefore(job->builder, user);
  if (!map_get(&pairs->computed, value))
    return LLVMBuildBitCast(job->builder, value, shaped_like(job->i64, value), "");
  Value bits = pack_if_float(pairs, value);
  if (bits)
    return bits;
  // Packing the value from before it was settled gives the same bits, and shares that work.
  const Marker *marker = pair_marker(pairs, value);
  Form pair = pair_for(
      pairs, marker && marker->kind == MARKER_ROUND ? LLVMGetOperand(value, 0) : value, user);
  return call_routine(job, pairs->format, "pack", 0, pair.parts, COUNT(pair.parts));
}
