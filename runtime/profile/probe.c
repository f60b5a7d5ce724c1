// The tests that run beside every operation.
#include "profile/profile.h"

static bool is_known(double x, double low, double high) {
  const double size = __builtin_fabs(x);
  return size <= high && (size >= low || size == 0);
}

static bool is_special(double x) {
  return !(__builtin_fabs(x) < __builtin_inf());
}

static bool is_new(double x, double low, double high) {
  return !is_known(x, low, high) && !is_special(x);
}

// An infinity or NaN that is only passed on is no event.
bool fpn_probe_has_news(double a, double b, double c, double result, double unrounded, double low,
                        double high) {
  const bool had_nan = __builtin_isunordered(a, b) || __builtin_isnan(c);
  const bool had_special = is_special(a) || is_special(b) || is_special(c);
  return is_new(a, low, high) || is_new(b, low, high) || is_new(c, low, high) ||
         is_new(unrounded, low, high) || (__builtin_isnan(result) && !had_nan) ||
         (__builtin_fabs(unrounded) == __builtin_inf() && !had_special);
}

static double larger(double a, double b) {
  return __builtin_fabs(a) > __builtin_fabs(b) ? __builtin_fabs(a) : __builtin_fabs(b);
}

static double smaller(double a, double b) {
  return __builtin_fabs(a) < __builtin_fabs(b) ? __builtin_fabs(a) : __builtin_fabs(b);
}

// The ratio serves an operand that was not yet in the format, and so cannot equal the sum.
bool fpn_probe_absorbs(double a, double b, double sum, double ratio) {
  const double change = __builtin_fabs(sum) - larger(a, b);
  const bool is_lost = change == 0 || smaller(a, b) < larger(a, b) * ratio;
  // Zero times the change is NaN after an overflow.
  const bool counts = smaller(a, b) > change * 0;
  return is_lost && counts;
}

bool fpn_probe_cancels(double a, double b, double unrounded, double ratio) {
  return __builtin_fabs(unrounded) < larger(a, b) * ratio;
}
