#include <stdio.h>

int main(void) {
  volatile double one = 1;
  printf("third %.9f\n", one / 3);
  return 0;
}
