// Power iteration on a sparse matrix, in two OpenMP threads.
#include <math.h>
#include <stdio.h>

enum { ROWS = 50000, PER_ROW = 9, ROUNDS = 100 };

static double entries[ROWS][PER_ROW], x[ROWS], y[ROWS];
static unsigned columns[ROWS][PER_ROW];

int main(void) {
  for (unsigned row = 0; row < ROWS; row++) {
    x[row] = 1;
    for (unsigned k = 0; k < PER_ROW; k++) {
      columns[row][k] = (row * 31 + k * k * 977) % ROWS;
      entries[row][k] = 1.0 / (1 + (row + k) % 7);
    }
  }
  double norm = 0;
  for (int round = 0; round < ROUNDS; round++) {
    double squares = 0;
#pragma omp parallel for num_threads(2) reduction(+ : squares)
    for (int row = 0; row < ROWS; row++) {
      double sum = 0;
      for (int k = 0; k < PER_ROW; k++)
        sum += entries[row][k] * x[columns[row][k]];
      y[row] = sum;
      squares += sum * sum;
    }
    norm = sqrt(squares);
#pragma omp parallel for num_threads(2)
    for (int row = 0; row < ROWS; row++)
      x[row] = y[row] / norm;
  }
  printf("%g\n", norm);
}
