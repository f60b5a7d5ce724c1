#include "reduce/margins.h"

#include "expand/forms.h"

#include <math.h>

enum { NARROWEST_EXPONENT = 8, WIDEST_MANTISSA = 24, DEEPEST = 8, UNKNOWN = DEEPEST + 1 };
// Well within the margins of every format that can afford them.
static const double modest = 0x1p64;

Margins start_margins(fpn_format format, bool splitting) {
  return (Margins){.format = format,
                   .affordable = splitting && !fpn_is_dynamic(format) &&
                                 fpn_exponent(format) >= NARROWEST_EXPONENT &&
                                 fpn_mantissa(format) <= WIDEST_MANTISSA};
}

static unsigned depth_of(const Margins *margins, Value value) {
  double x;
  if (read_real(value, &x))
    return x == 0 || (fabs(x) < modest && fabs(x) > 1 / modest) ? 0 : UNKNOWN;
  while (changes_sign(value))
    value = LLVMGetOperand(value, 0);
  Value depth = map_get(&margins->depths, value);
  return depth ? LLVMConstIntGetZExtValue(depth) : UNKNOWN;
}

unsigned depth_of_sum(const Margins *margins, Value a, Value b) {
  const unsigned first = depth_of(margins, a), second = depth_of(margins, b),
                 depth = (first > second ? first : second) + 1;
  return margins->affordable && depth <= DEEPEST ? depth : 0;
}

void note_depth(Margins *margins, Value value, unsigned depth) {
  Type type = LLVMInt32TypeInContext(LLVMGetTypeContext(LLVMTypeOf(value)));
  map_put(&margins->depths, value, const_int(type, depth));
  margins->deepest = depth > margins->deepest ? depth : margins->deepest;
}

// A binade is this much of a top word.
static Value binades(Value like, unsigned count) {
  return const_int(LLVMTypeOf(like), (uint64_t)count << 20);
}

void finish_margins(Margins *margins, Watch *watch) {
  if (margins->deepest) {
    watch->floor = LLVMConstAdd(watch->floor, binades(watch->floor, fpn_mantissa(margins->format)));
    watch->ceiling = LLVMConstSub(watch->ceiling, binades(watch->ceiling, margins->deepest));
  }
  map_free(&margins->depths);
}
