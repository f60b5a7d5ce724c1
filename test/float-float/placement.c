// Which steps share a call, and which loops get their hot paths inline. A call reads NAME.LANES, and
// one on the cold path of a region NAME-cold.LANES. Without SLP, the bundles are the pass's own.
// DEFINE: %{calls} = -fno-math-errno -fno-unroll-loops -fno-slp-vectorize -S -emit-llvm %s -o - \
// DEFINE:   | sed -nE 's/^define .*@([a-z_]+)\(.*/\1:/p; /^define .*__fpn_/,$d; \
// DEFINE:       s/.*call .*__fpn_step\.([a-z_0-9]+)\.[^ ]*hot\.[^ ]*\.x([0-9]+)\..*/\1.\2/p; \
// DEFINE:       s/.*call .*__fpn_step\.([a-z_0-9]+)\.[^ ]*\.x([0-9]+)\..*/\1-cold.\2/p' \
// DEFINE:   | xargs | sed -E 's/ ([a-z_]+:)/\n\1/g' | FileCheck %s --match-full-lines
// RUN: %pairs -O2 --target=x86_64-linux-gnu %{calls}
// RUN: %pairs -O2 --target=aarch64-linux-gnu %{calls}

// NOLINTBEGIN(misc-use-internal-linkage): they must stay apart

// Sums and differences share a step, and so do results that are stored one by one.
// CHECK: complex_product: unpack.4 mul.4 add.4 pack.4
void complex_product(double *z, double a, double b, double c, double d) {
  z[0] = a * c - b * d;
  z[1] = a * d + b * c;
}

// CHECK: chain: unpack.0 square.0 mul.0 pack.0
double chain(double x) {
  return x * x * x;
}

// The second load may read what the first store wrote.
// CHECK: may_alias: unpack.0 square.0 pack.0 unpack.0 square.0 pack.0
void may_alias(double *x, double *y) {
  *x *= *x;
  *y *= *y;
}

typedef double Two __attribute__((vector_size(16)));

// CHECK: short_vector: unpack.4 square.4 pack.4
Two short_vector(Two x) {
  return x * x;
}

// CHECK: short_loop: unpack.0 {{(pack.0 )?}}square-cold.0 add_float-cold.0 compare-cold.0{{( pack.0)?}}
double short_loop(double x) {
  do
    x = x * x + 0.25;
  while (x != 0);
  return x;
}

void elsewhere(void);

// CHECK: loop_with_call: {{([a-z_]+\.0 ?)+}}
double loop_with_call(double x, int count) {
  while (count--) {
    x = x * x + 0.25;
    elsewhere();
  }
  return x;
}

// The terms of a sum are vectorised. The total is never settled on its way.
// CHECK: sum_of_squares: {{([a-z_]+\.0 )*unpack.4 square.4( (add_like|pack|unpack|square)\.0)+}}
double sum_of_squares(const double *x, int count) {
  double sum = 0;
  for (int i = 0; i < count; i++)
    sum += x[i] * x[i];
  return sum;
}
// NOLINTEND(misc-use-internal-linkage)
