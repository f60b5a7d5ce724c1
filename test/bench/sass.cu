// Five loops, one iteration at a time, with binary64 in memory. test/bench/sass counts their SASS.

// Marks the loop for the count, and is no part of it.
#ifndef ITERATION
#define ITERATION asm volatile("pmevent 1;")
#endif

extern "C" __global__ void pi(Real *out, Real h, Real dx, int terms) {
  Real x = (threadIdx.x + Real(0.5)) * h, sum = 0;
#pragma unroll 1
  for (int i = 0; i < terms; i++) {
    ITERATION;
    sum += 4 / (1 + x * x);
    x += dx;
  }
  out[threadIdx.x] = sum;
}

struct Body {
  Real x, y, z, mass;
};

extern "C" __global__ void nbody(Body *forces, const Body *bodies, int count) {
  const Body own = bodies[threadIdx.x];
  Real fx = 0, fy = 0, fz = 0;
#pragma unroll 1
  for (int j = 0; j < count; j++) {
    ITERATION;
    const Real dx = bodies[j].x - own.x, dy = bodies[j].y - own.y, dz = bodies[j].z - own.z;
    const Real r2 = dx * dx + dy * dy + dz * dz + Real(0.1);
    const Real pull = bodies[j].mass / (r2 * sqrt(r2));
    fx += dx * pull;
    fy += dy * pull;
    fz += dz * pull;
  }
  forces[threadIdx.x] = {fx, fy, fz, 0};
}

extern "C" __global__ void mandelbrot(int *out, const Real *re, const Real *im, int most) {
  const Real a = re[threadIdx.x], b = im[threadIdx.x];
  Real x = 0, y = 0;
  int i = 0;
#pragma unroll 1
  for (; i < most && x * x + y * y < 4; i++) {
    ITERATION;
    const Real next = x * x - y * y + a;
    y = 2 * x * y + b;
    x = next;
  }
  out[threadIdx.x] = i;
}

extern "C" __global__ void horner(Real *out, const Real *in, int count) {
#pragma unroll 1
  for (int i = threadIdx.x; i < count; i += blockDim.x) {
    ITERATION;
    const Real x = in[i];
    out[i] =
        ((((Real(0.008) * x + Real(0.041)) * x + Real(0.166)) * x + Real(0.5)) * x + 1) * x + 1;
  }
}

extern "C" __global__ void stencil(Real *out, const Real *in, int width, int count) {
#pragma unroll 1
  for (int i = threadIdx.x + width; i < count; i += blockDim.x) {
    ITERATION;
    out[i] = Real(0.2) * (in[i] + in[i - 1] + in[i + 1] + in[i + width] + in[i - width]);
  }
}
