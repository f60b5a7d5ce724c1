// Doubles in every place that OpenCL C has for them.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

typedef struct {
  int tag;
  double weight;
  double2 place;
} particle;

constant double coefficients[] = {1, 0.5, 1.0 / 6, 1.0 / 24};

__attribute__((noinline)) double horner(double x, int count) {
  double y = 0;
  while (count--)
    y = y * x + coefficients[count];
  return y;
}

// Row i of `out` has the results for the operands in[3i] to in[3i + 2]. check.c has the same list.
kernel void compute(global double *out, global const double *in, double scale) {
  const size_t i = get_global_id(0);
  const double a = in[3 * i], b = in[3 * i + 1], c = in[3 * i + 2];
  local double shared[1];
  shared[0] = c;
  barrier(CLK_LOCAL_MEM_FENCE);
  particle particles[2] = {{1, a, (double2)(b, c)}, {2, b, (double2)(a, 0.1)}};
  const particle chosen = particles[i % 2];
  const double2 doubled = chosen.place * chosen.weight;
  out += 20 * i;
  *out++ = a + b;
  *out++ = a - b;
  *out++ = a * b;
  *out++ = a / b;
  *out++ = sqrt(a);
  *out++ = fma(a, b, c);
  *out++ = a * scale;
  *out++ = doubled.x;
  *out++ = a < b ? -a : fabs(shared[0]);
  *out++ = fmax(floor(a), b);
  *out++ = (float)a;
  *out++ = isnan(a) + 2 * isinf(b) + 4 * signbit(c) + (double)i;
  *out++ = horner(fabs(a), 4);
  *out++ = dot(fabs(vload2(0, in + 3 * i)), (double2)(3, 0.1));
  *out++ = clamp(a, -1.0, 1.0);
  *out++ = convert_int_sat_rtn(a);
#ifdef WITH_MATH
  *out++ = exp(a);
  *out++ = log(a);
  *out++ = sin(a);
  *out++ = pow(a, b);
#endif
}
