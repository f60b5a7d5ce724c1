// Sums 1/k up to its argument, or to a number from standard input, or to 1000.
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  char line[32] = "1000";
  (void)(argc > 1 || fgets(line, sizeof line, stdin));
  const long terms = strtol(argc > 1 ? argv[1] : line, NULL, 10);
  double sum = 0;
  for (long k = 1; k <= terms; k++)
    sum += 1 / (double)k;
  printf("terms = %ld\nsum = %.17g\n", terms, sum);
  return 0;
}
