// Says whether it was run as a build with a fixed format.
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  (void)argv;
  printf("fixed = %d\nthird = %.17g\n", !getenv("FPNARROW_FORMAT"), argc / 3.0);
  return 0;
}
