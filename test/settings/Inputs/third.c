// Prints the sizes and a third.
#include <fpnarrow.h>
#include <stdio.h>

int main(void) {
  volatile double three = 3;
  printf("e%dm%d %a\n", fpnarrow_get_exponent(), fpnarrow_get_mantissa(), 1 / three);
  return 0;
}
