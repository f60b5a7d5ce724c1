// The format parser takes any text, and what it accepts is valid and has a name that reads back.
// RUN: %clang -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -I%runtime \
// RUN:   %s %runtime/format/parse.c %runtime/format/name.c -o %t
// RUN: rm -rf %t.corpus && mkdir %t.corpus && cd %t.corpus
// RUN: echo 'e4m3fnuz:sr:sat; file:*/io.c = e11mdyn;tree:operator== = float-float:fast' > rules
// RUN: echo 'E5M10:ieee:rz;solve*=bf16' > sizes
// RUN: ASAN_OPTIONS=detect_leaks=0 %t -seed=1 -runs=150000 -max_len=100 . 2>&1 | FileCheck %s
// CHECK: Done 150000 runs
#include "format/format.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static void check_format(fpn_format format) {
  const int exponent = fpn_exponent(format), mantissa = fpn_mantissa(format);
  assert(exponent == FPN_DYNAMIC_SIZE || (exponent >= 2 && exponent <= 11));
  assert(mantissa == FPN_DYNAMIC_SIZE || mantissa <= 52);
  const fpn_name name = fpn_format_name(format);
  fpn_spec again;
  const char *reason = fpn_parse_spec(name.text, &again);
  assert(!reason && again.format == format && !*again.rules);
}

// NOLINTNEXTLINE(misc-use-internal-linkage)
int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  char *text = strndup(data, size);
  fpn_spec spec;
  if (!fpn_parse_spec(text, &spec)) {
    check_format(spec.format);
    for (fpn_rule rule; fpn_next_rule(&spec.rules, &rule);) {
      assert(text < rule.pattern.start && rule.pattern.start < rule.pattern.end &&
             rule.pattern.end < spec.rules);
      check_format(rule.format);
    }
    assert(!*spec.rules);
  }
  free(text);
  return 0;
}
