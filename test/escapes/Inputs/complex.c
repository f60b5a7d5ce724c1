_Complex double
csqrt(_Complex double z); // NOLINT(readability-inconsistent-declaration-parameter-name)

// NOLINTBEGIN(misc-use-internal-linkage)
_Complex double quotient(_Complex double x, _Complex double y) {
  return x / y;
}

_Complex double root(_Complex double z) {
  return csqrt(z);
}
// NOLINTEND(misc-use-internal-linkage)
