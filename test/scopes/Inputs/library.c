#include "bits.h"

double matmul(void) {
  return THIRD(one);
}
