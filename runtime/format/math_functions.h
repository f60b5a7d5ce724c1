// The C library's functions on double, by what they do to precision. The pass and the source
// scanner both read these lists.
#ifndef FPN_MATH_FUNCTIONS_H
#define FPN_MATH_FUNCTIONS_H

// clang-format off

// They compute inside the library, in binary64 whatever the format.
#define FPN_FULL_PRECISION_FUNCTIONS(X)                                                            \
  X(sin) X(cos) X(tan) X(sincos) X(asin) X(acos) X(atan) X(atan2)                                  \
  X(sinpi) X(cospi) X(tanpi) X(sincospi) X(asinpi) X(acospi) X(atanpi) X(atan2pi)                  \
  X(sinh) X(cosh) X(tanh) X(asinh) X(acosh) X(atanh)                                               \
  X(exp) X(exp2) X(exp10) X(expm1) X(exp2m1) X(exp10m1) X(pow10)                                   \
  X(log) X(log2) X(log10) X(log1p) X(logp1) X(log2p1) X(log10p1)                                   \
  X(pow) X(pown) X(powr) X(rootn) X(compoundn) X(cbrt) X(rsqrt) X(hypot) X(fdim)                   \
  X(erf) X(erfc) X(gamma) X(tgamma) X(lgamma) X(lgamma_r) X(j0) X(j1) X(jn) X(y0) X(y1) X(yn)

// As those, on complex numbers.
#define FPN_COMPLEX_FUNCTIONS(X)                                                                   \
  X(cabs) X(carg) X(csqrt) X(cexp) X(clog) X(clog10) X(cpow)                                       \
  X(csin) X(ccos) X(ctan) X(casin) X(cacos) X(catan)                                               \
  X(csinh) X(ccosh) X(ctanh) X(casinh) X(cacosh) X(catanh)

// They round to an integer, exactly. Under :ieee their operand is rounded as a conversion's is.
#define FPN_INTEGER_ROUNDING_FUNCTIONS(X)                                                          \
  X(floor) X(ceil) X(trunc) X(round) X(roundeven) X(rint) X(nearbyint)                             \
  X(lround) X(llround) X(lrint) X(llrint)

// The C libraries' forms of isinf and its kin, which their macros call in some builds. Likewise.
#define FPN_CLASSIFYING_FUNCTIONS(X)                                                               \
  X(isnan) X(isinf) X(finite) X(__isnan) X(__isinf) X(__finite) X(__fpclassify) X(__fpclassifyd)

// They take a number apart or scale it, exactly. Under :ieee their operands are rounded too.
#define FPN_DISSECTING_FUNCTIONS(X)                                                                \
  X(fmod) X(remainder) X(remquo) X(modf) X(frexp) X(ldexp) X(scalbn) X(scalbln) X(logb) X(ilogb)   \
  X(llogb) X(drem) X(scalb) X(significand)

// Their results are exact, so no precision is hidden in them.
#define FPN_EXACT_FUNCTIONS(X)                                                                     \
  X(fabs) X(copysign) X(fmin) X(fmax) X(fminimum) X(fmaximum) X(fminimum_num) X(fmaximum_num)      \
  FPN_DISSECTING_FUNCTIONS(X)                                                                      \
  X(nextafter) X(nexttoward) X(nan) X(conj) X(cproj) X(creal) X(cimag)

// clang-format on

#endif
