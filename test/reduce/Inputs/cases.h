// Seeded operands, aimed so that they or their results fall on a format's edges.
#ifndef CASES_H
#define CASES_H

#include "model.h"

typedef struct {
  double a, b, c;
} operands;

void seed_cases(uint64_t seed);
uint64_t random_bits(void);
double edge_value(const format *f);
operands edge_case(const format *f, shape which);

#endif
