// Every way to compute on a double in CUDA that fpnarrow rewrites.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <fpnarrow.h>

__constant__ double coefficients[4] = {0.1, 0.2, 0.3, 0.4};

__noinline__ __device__ double called(double x, double y) {
  return x * y - x / y;
}

__global__ void arithmetic(double *out, const double *in, double scale, float single, int n) {
  __shared__ double tile[32];
  const double a = in[threadIdx.x], b = __ldg(in + 32), c = coefficients[n & 3];
  tile[threadIdx.x] = a * scale + b;
  __syncthreads();
  *out++ = called(tile[n], c) + single * single + n;
  *out++ = fma(a, b, c) + sqrt(a) + 1 / b;
  *out++ = a < b ? -a : fabs(b);
  *out++ = -(a * b);
  *out++ = __shfl_down_sync(~0U, a + b, 1) + __shfl_xor_sync(~0U, c, 2);
  *out++ = atomicAdd(tile, a) + atomicAdd_block(out + 8, b) + atomicAdd_system(out + 9, c);
}

#define IN_EVERY_DIRECTION(f, ...) \
  *out++ = f##_rn(__VA_ARGS__);    \
  *out++ = f##_rz(__VA_ARGS__);    \
  *out++ = f##_ru(__VA_ARGS__);    \
  *out++ = f##_rd(__VA_ARGS__)

__global__ void directed(double *out, double a, double b, double c, long long n) {
  IN_EVERY_DIRECTION(__dadd, a, b);
  IN_EVERY_DIRECTION(__dsub, a, b);
  IN_EVERY_DIRECTION(__dmul, a, b);
  IN_EVERY_DIRECTION(__ddiv, a, b);
  IN_EVERY_DIRECTION(__drcp, a);
  IN_EVERY_DIRECTION(__dsqrt, a);
  IN_EVERY_DIRECTION(__fma, a, b, c);
  IN_EVERY_DIRECTION(__double2float, a);
  IN_EVERY_DIRECTION(__double2int, a);
  IN_EVERY_DIRECTION(__double2uint, a);
  IN_EVERY_DIRECTION(__double2ll, a);
  IN_EVERY_DIRECTION(__double2ull, a);
  IN_EVERY_DIRECTION(__ll2double, n);
  IN_EVERY_DIRECTION(__ull2double, n);
}

__global__ void exact(double *out, long long *integers, double a, double b, int n) {
  *out++ = floor(a) + ceil(a) + trunc(a) + rint(a) + nearbyint(a) + round(a);
  *out++ = fmin(a, b) + fmax(a, b) + copysign(a, b) + fmod(a, b);
  *out++ = ldexp(a, 3) + scalbn(a, n) + frexp(a, &n) + modf(b, out + 8);
  *out++ = __hiloint2double(__double2hiint(a), __double2loint(b)) + __int2double_rn(n);
  *out++ = __longlong_as_double(__double_as_longlong(a) + 1) + (double)integers[9];
  *integers++ = isnan(a) + isinf(a) + isfinite(a) + signbit(a);
  *integers++ = llrint(a) + llround(a) + (int)a + (unsigned long long)b;
  *integers++ = __float_as_int((float)(a + b));
  *integers++ = __half_as_short(__double2half(a + b)) + __bfloat16_as_short(__double2bfloat16(b));
  __stwt(out, __ldcs(out + 1) * a);
  *integers++ = fpnarrow_set_mantissa(n) + fpnarrow_get_exponent();
}

#ifdef WITH_MATH
__global__ void math(double *out, double a, double b) {
  *out++ = exp(a) + exp2(a) + expm1(a) + log(a) + log2(a) + log10(a) + log1p(a) + pow(a, b);
  *out++ = sin(a) + cos(a) + tan(a) + asin(a) + acos(a) + atan(a) + atan2(a, b);
  *out++ = sinh(a) + cosh(a) + tanh(a) + cbrt(a) + rsqrt(a) + hypot(a, b) + erf(a) + pow(a, 5);
  sincos(b, out, out + 1);
}
#endif
