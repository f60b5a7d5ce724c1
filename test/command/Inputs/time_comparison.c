// Reads a reference and compares an output with it, as sweep does. Prints the CPU seconds, the peak
// memory in megabytes and the correct digits.
#include "compare/compare.h"

#include <stdio.h>
#include <time.h>

// getrusage would report the peak of the process that started this one, if that was higher.
static double peak_megabytes(void) {
  g_autofree char *status = NULL;
  const bool found = g_file_get_contents("/proc/self/status", &status, NULL, NULL);
  g_assert(found);
  return g_ascii_strtod(strstr(status, "VmHWM:") + strlen("VmHWM:"), NULL) / 1024;
}

int main(int argc, char **argv) {
  g_assert(argc == 3);
  static const criteria everything;
  g_autoptr(reference) known = reference_new("", argv[1], PRINTED_OUTPUT, &everything, NULL, NULL);
  comparison result = {0};
  if (!known || !learn_variation(known, argv[1], ".", NULL) ||
      !compare_output(known, argv[2], ".", &result, NULL) || result.missing_rows)
    return 1;
  printf("%f %f %f\n", (double)clock() / CLOCKS_PER_SEC, peak_megabytes(), correct_digits(&result));
  return 0;
}
