// The nvvm intrinsics of the test programs, for on_host.py, as the PTX manual describes them.
#include <math.h>

// NOLINTBEGIN(bugprone-macro-parentheses, misc-use-internal-linkage)
#define DEFINE(type, function, name, ...)           \
  type function(__VA_ARGS__) __asm__("nvvm." name); \
  type function(__VA_ARGS__)

extern unsigned stand_in_thread, stand_in_block, stand_in_threads;

// clang-format off
DEFINE(unsigned, thread, "read.ptx.sreg.tid.x", void) { return stand_in_thread; }
DEFINE(unsigned, block, "read.ptx.sreg.ctaid.x", void) { return stand_in_block; }
DEFINE(unsigned, threads, "read.ptx.sreg.ntid.x", void) { return stand_in_threads; }

DEFINE(float, add_floats, "add.rn.f", float a, float b) { return a + b; }
DEFINE(float, multiply_floats, "mul.rn.f", float a, float b) { return a * b; }
DEFINE(double, add_doubles, "add.rn.d", double a, double b) { return a + b; }
DEFINE(double, multiply_doubles, "mul.rn.d", double a, double b) { return a * b; }
// clang-format on

static float flushed(float x) {
  return fabsf(x) < 0x1p-126f ? copysignf(0, x) : x;
}

// The farther of the two floats around the exact value.
static float roughly(double exact) {
  const float nearest = (float)exact;
  return flushed(nearest == exact ? nearest
                                  : nextafterf(nearest, nearest < exact ? INFINITY : -INFINITY));
}

DEFINE(float, reciprocal, "rcp.approx.ftz.f", float x) {
  return roughly(1.0 / flushed(x));
}

DEFINE(float, reciprocal_root, "rsqrt.approx.ftz.f", float x) {
  return roughly(1 / sqrt((double)flushed(x)));
}
// NOLINTEND(bugprone-macro-parentheses, misc-use-internal-linkage)
