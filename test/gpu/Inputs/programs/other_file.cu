// A second file for settings.cu, which uses nothing of fpnarrow.
__global__ void divide_there(double *result, double x) {
  *result = x / 3;
}

extern "C" void third_in_other_file(double *result, cudaStream_t stream) {
  divide_there<<<1, 1, 0, stream>>>(result, 1);
}
