// Comparisons, minima and maxima of binary64 bits.
#include "pair/binary64.h"
#include "pair/pair.h"

// Orders numbers as integers, with -0 below +0.
static int64_t rank(uint64_t a) {
  return (int64_t)(a ^ (uint64_t)((int64_t)a >> 63) >> 1);
}

// The same with both zeros alike.
static int64_t value_rank(uint64_t a) {
  uint64_t sign = (uint64_t)((int64_t)a >> 63);
  return (int64_t)((b64_magnitude(a) ^ sign) - sign);
}

bool fpn_bits_unordered(uint64_t a, uint64_t b) {
  return b64_is_nan(a) | b64_is_nan(b);
}

bool fpn_bits_less(uint64_t a, uint64_t b) {
  return (value_rank(a) < value_rank(b)) & !fpn_bits_unordered(a, b);
}

bool fpn_bits_less_equal(uint64_t a, uint64_t b) {
  return (value_rank(a) <= value_rank(b)) & !fpn_bits_unordered(a, b);
}

bool fpn_bits_equal(uint64_t a, uint64_t b) {
  return ((a == b) & !b64_is_nan(a)) | (b64_magnitude(a | b) == 0);
}

uint64_t fpn_bits_min(uint64_t a, uint64_t b) {
  return b64_is_nan(b) | (!b64_is_nan(a) & (rank(a) < rank(b))) ? a : b;
}

uint64_t fpn_bits_max(uint64_t a, uint64_t b) {
  return b64_is_nan(b) | (!b64_is_nan(a) & (rank(a) > rank(b))) ? a : b;
}

uint64_t fpn_bits_minimum(uint64_t a, uint64_t b) {
  return b64_is_nan(a) | (!b64_is_nan(b) & (rank(a) < rank(b))) ? a : b;
}

uint64_t fpn_bits_maximum(uint64_t a, uint64_t b) {
  return b64_is_nan(a) | (!b64_is_nan(b) & (rank(a) > rank(b))) ? a : b;
}
