// A number class whose every operation is the model's.
#ifndef NUMBER_H
#define NUMBER_H

#include "compare.h"

struct real {
  double value;
  real(double stored) : value(stored) {}
  explicit operator float() const { return (float)model_compared(class_format, value); }
  real operator-() const { return -value; }
};

struct four {
  real lanes[4];
  real &operator[](int lane) { return lanes[lane]; }
  four operator-() const { return {-lanes[0], -lanes[1], -lanes[2], -lanes[3]}; }
};

#define ARITHMETIC(sign, operation)                                          \
  inline real operator sign(real a, real b) {                                \
    return model_operate(class_format, operation, a.value, b.value, 0);      \
  }                                                                          \
  inline four operator sign(four a, four b) {                                \
    return {a[0] sign b[0], a[1] sign b[1], a[2] sign b[2], a[3] sign b[3]}; \
  }
ARITHMETIC(+, ADD)
ARITHMETIC(-, SUB)
ARITHMETIC(*, MUL)
ARITHMETIC(/, DIV)

#define RELATION(sign)                                                                       \
  inline bool operator sign(real a, real b) {                                                \
    return model_compared(class_format, a.value) sign model_compared(class_format, b.value); \
  }
RELATION(<)
RELATION(>)
RELATION(<=)
RELATION(>=)
RELATION(==)
RELATION(!=)

inline real fabs(real a) {
  return __builtin_fabs(a.value);
}

inline real sqrt(real a) {
  return model_operate(class_format, SQRT, a.value, 0, 0);
}

inline real fma(real a, real b, real c) {
  return model_operate(class_format, FMA, a.value, b.value, c.value);
}

inline four SHUFFLE(four a, four b, int i, int j, int k, int l) {
  const real both[] = {a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3]};
  return {both[i], both[j], both[k], both[l]};
}

inline void record(real a) {
  record_double(a.value);
}

inline void set_exponent(int bits) {
  resize_class(bits, class_format->mantissa);
}

inline void set_mantissa(int bits) {
  resize_class(class_format->exponent, bits);
}

#endif
