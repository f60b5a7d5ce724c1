kernel void exchange(global double *x, global double *y, int lane) {
  const double square = x[0] * x[0], other = y[0];
  const int word = __builtin_amdgcn_ds_bpermute(lane, (int)as_long(other));
  x[0] = square * other + word;
}
