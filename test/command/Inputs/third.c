// NOLINTNEXTLINE(misc-use-internal-linkage): thirds.cpp calls it
double third(double x) {
  return x / 3;
}
