#include "support/keys.h"

static Type halves_of(Job *job, Value words) {
  return LLVMVectorType(LLVMInt16TypeInContext(job->context), 2 * lanes_of(LLVMTypeOf(words)));
}

// Takes half of each vector, as `element` says.
static Value pack(Job *job, Value a, Value b, Type type,
                  unsigned (*element)(unsigned i, unsigned count)) {
  LOCAL_LIST mask = {0};
  while (mask.count < lanes_of(type))
    list_add(&mask, const_int(job->i32, element(mask.count, lanes_of(type))));
  return LLVMBuildShuffleVector(job->builder, LLVMBuildBitCast(job->builder, a, type, ""),
                                LLVMBuildBitCast(job->builder, b, type, ""),
                                LLVMConstVector((Value *)mask.items, mask.count), "");
}

// The order is that of x86's shufps, which works within groups of 128 bits.
static unsigned top_word(unsigned i, unsigned count) {
  return count % 4 ? 2 * i + 1 : i / 4 * 4 + i % 2 * 2 + 1 + i % 4 / 2 * count;
}

static unsigned blended_half(unsigned i, unsigned count) {
  return i % 2 ? i : i + count;
}

Value build_top_words(Job *job, Value a, Value b) {
  return pack(job, a, b, LLVMVectorType(job->i32, 2 * lanes_of(LLVMTypeOf(a))), top_word);
}

Value build_top_halves(Job *job, Value a, Value b) {
  return pack(job, a, LLVMBuildLShr(job->builder, b, const_int(LLVMTypeOf(b), 16), ""),
              halves_of(job, a), blended_half);
}

Value build_extreme(Job *job, const char *intrinsic, Value earlier, Value keys, bool by_halves) {
  if (!earlier)
    return keys;
  Type type = LLVMTypeOf(keys), unit = by_halves ? halves_of(job, keys) : type;
  Value result = build_simple_intrinsic(job->builder, intrinsic,
                                        VALUES(LLVMBuildBitCast(job->builder, earlier, unit, ""),
                                               LLVMBuildBitCast(job->builder, keys, unit, "")));
  return LLVMBuildBitCast(job->builder, result, type, "");
}
