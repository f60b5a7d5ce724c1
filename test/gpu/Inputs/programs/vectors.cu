// fp_custom's edge cases, from the file that is the argument. A static build takes its format's rows.
#include "check.cuh"

#include <cinttypes>

__global__ void apply(int operation, double a, double b, double c, double *result) {
  *result = operate(operation, a, b, c);
}

static bool select_format(int exponent, int mantissa) {
  if (fpnarrow_set_device_exponent(exponent, nullptr) == cudaSuccess)
    must(fpnarrow_set_device_mantissa(mantissa, nullptr));
  int sizes[2];
  must(fpnarrow_get_device_exponent(&sizes[0], nullptr));
  must(fpnarrow_get_device_mantissa(&sizes[1], nullptr));
  return sizes[0] == exponent && sizes[1] == mantissa;
}

int main(int, char **arguments) {
  FILE *rows = std::fopen(arguments[1], "r");
  double *result = shared_with_device<double>(1);
  for (char row[256]; rows && std::fgets(row, sizeof row, rows);) {
    int exponent, mantissa, operation = 0;
    uint64_t a, b, c;
    char name[8], expected[20];
    if (std::sscanf(row, "%d %d %7s %" SCNx64 " %" SCNx64 " %" SCNx64 " %19s", &exponent, &mantissa,
                    name, &a, &b, &c, expected) != 7 ||
        !select_format(exponent, mantissa))
      continue;
    while (std::strcmp(name, operation_names[operation]) != 0)
      operation++;
    apply<<<1, 1>>>(operation, from_bits(a), from_bits(b), from_bits(c), result);
    finish_kernels();
    EXPECT(same(*result, *expected == 'n' ? NAN : from_bits(std::strtoull(expected, nullptr, 16))),
           "%a for %s", *result, row);
  }
  return verdict();
}
