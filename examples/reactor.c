// A small reactor model with two weak spots, for `fpnarrow profile` and `fpnarrow tune`:
//
//   fpnarrow profile --format fp16 examples/reactor.c    # radiated() overflows
//   fpnarrow tune --digits 4 examples/reactor.c          # variance() must stay double
#include <stdio.h>

enum { CELLS = 64, STEPS = 20 };

static double temperature[CELLS], pressure[CELLS];

static void start(void) {
  for (int i = 0; i < CELLS; i++) {
    temperature[i] = 600 + 2.5 * (i % 16);
    pressure[i] = 1000 + (i % 8) / 1024.0;
  }
}

static void conduct(void) {
  for (int i = 1; i < CELLS - 1; i++)
    temperature[i] = 0.25 * (temperature[i - 1] + temperature[i + 1]) + 0.5 * temperature[i];
}

static double mean(const double *values) {
  double sum = 0;
  for (int i = 0; i < CELLS; i++)
    sum += values[i] / CELLS;
  return sum;
}

// The answer is modest, but the square of a temperature is too large for fp16.
static double radiated(double kelvin) {
  const double square = kelvin * kelvin;
  return 5.67e-8 * square * square;
}

// The textbook formula subtracts two sums that agree in their first eleven digits.
static double variance(const double *values) {
  double sum = 0, squares = 0;
  for (int i = 0; i < CELLS; i++) {
    sum += values[i] / CELLS;
    squares += values[i] * values[i] / CELLS;
  }
  return squares - sum * sum;
}

int main(void) {
  start();
  for (int step = 0; step < STEPS; step++)
    conduct();
  const double kelvin = mean(temperature);
  printf("temperature %.9e\n", kelvin);
  printf("radiation %.9e\n", radiated(kelvin));
  printf("pressure variance %.9e\n", variance(pressure));
}
