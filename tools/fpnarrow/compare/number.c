#include "compare/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { HELD_DIGITS = 19, MAX_POWER = 350 };

// strtod would take most of a comparison's time. Where long double is wider than double, one
// operation in it reads back every double that was printed with 17 digits.
static double scaled(uint64_t digits, long exponent) {
  static long double powers[MAX_POWER + 1];
  static gsize ready;
  if (g_once_init_enter(&ready)) {
    for (int i = 0; i <= MAX_POWER; i++)
      powers[i] = powl(10, i);
    g_once_init_leave(&ready, 1);
  }
  const long double power = powers[MIN(labs(exponent), MAX_POWER)];
  return (double)(exponent < 0 ? digits / power : digits * power);
}

static const char *scan_special(const char *text, number *result) {
  // Fortran fills a field with stars when the value does not fit.
  const size_t stars = *text == '*' ? strspn(text, "*") : 0;
  result->value = NAN;
  if (stars >= 4)
    return text + stars;
  if ((*text | 0x20) != 'n' && (*text | 0x20) != 'i')
    return NULL;
  const char *end = NULL;
  if (g_ascii_strncasecmp(text, "nan", 3) == 0) {
    end = text + 3;
    if (*end == '(') {
      const char *payload = end + 1 + strspn(end + 1, "0123456789abcdefxinds");
      end = *payload == ')' ? payload + 1 : end;
    }
  } else if (g_ascii_strncasecmp(text, "inf", 3) == 0) {
    end = text + (g_ascii_strncasecmp(text, "infinity", 8) == 0 ? 8 : 3);
    result->value = INFINITY;
  }
  return end && !is_letter(*end) && !is_digit(*end) ? end : NULL;
}

static const char *scan_hexadecimal(const char *text, number *result) {
  char *end;
  result->exact = g_ascii_strtoull(text, &end, 16);
  const char *integer_end = end;
  result->value = g_ascii_strtod(text, &end);
  result->is_integer = end == integer_end;
  result->digits = 17;
  return end;
}

static const char *scan_exponent(const char *text, size_t fraction_digits, long *exponent) {
  const char letter = (char)(*text | 0x20);
  const bool marked = letter == 'e' || letter == 'd' || letter == 'q';
  const char *sign = text + marked;
  const char *first = sign + (*sign == '+' || *sign == '-'), *end = first;
  long size = 0;
  for (; is_digit(*end); end++)
    size = MIN(size * 10 + (*end - '0'), 100000);
  // Fortran drops the letter to make room for a third digit: 0.1234-100.
  const bool fortran = fraction_digits >= 3 && end - first == 3 && size >= 100 && *end != '.';
  if (end == first || !(marked || fortran))
    return text;
  *exponent += *sign == '-' ? -size : size;
  return end;
}

typedef struct {
  uint64_t held, all;
  size_t significant;
} decimal;

static const char *scan_digits(const char *text, decimal *digits) {
  uint64_t value = digits->all;
  size_t significant = digits->significant;
  while (!significant && *text == '0')
    text++;
  for (; is_digit(*text) && significant < HELD_DIGITS; text++, significant++)
    digits->held = value = value * 10 + (uint64_t)(*text - '0');
  for (; is_digit(*text); text++, significant++)
    value = value * 10 + (uint64_t)(*text - '0');
  digits->all = value;
  digits->significant = significant;
  return text;
}

static const char *scan_decimal(const char *text, bool decimal_comma, number *result) {
  decimal digits = {0};
  const char *point = scan_digits(text, &digits), *end = point;
  size_t fraction_digits = 0;
  if ((*point == '.' && point[1] != '.') || (decimal_comma && *point == ',')) {
    end = scan_digits(point + 1, &digits);
    fraction_digits = (size_t)(end - point - 1);
  }
  long exponent = (long)(MAX(digits.significant, HELD_DIGITS) - HELD_DIGITS - fraction_digits);
  end = scan_exponent(end, fraction_digits, &exponent);
  result->is_integer = end == point;
  result->exact = digits.all;
  result->digits = (uint8_t)MIN(digits.significant, UINT8_MAX);
  result->value = exponent ? scaled(digits.held, exponent) : (double)digits.held;

  // A unit may follow, as in 12ms. More digits make it a hash such as 3f2a, or a version.
  const char *unit_end = end;
  while (is_letter(*unit_end))
    unit_end++;
  const bool is_word = result->is_integer ? is_digit(*unit_end) : *end == '.' && is_digit(end[1]);
  return is_word ? NULL : end;
}

const char *scan_number(const char *text, bool decimal_comma, number *result) {
  const bool negative = *text == '-';
  text += negative || *text == '+';
  *result = (number){0};
  const char *end;
  if (text[0] == '0' && (text[1] | 0x20) == 'x' && g_ascii_isxdigit(text[2]))
    end = scan_hexadecimal(text, result);
  else if (is_digit(text[0]) || (text[0] == '.' && is_digit(text[1])))
    end = scan_decimal(text, decimal_comma, result);
  else
    end = scan_special(text, result);
  if (negative)
    result->value = -result->value;
  return end;
}

spelling spell_number(const number *value) {
  spelling result = {"nan"};
  if (value->is_integer && fabs(value->value) < 0x1p64)
    (void)snprintf(result.text, sizeof result.text, "%s%" PRIu64, value->value < 0 ? "-" : "",
                   value->exact);
  else if (!isnan(value->value))
    (void)snprintf(result.text, sizeof result.text, "%.*g", CLAMP(value->digits, 1, 17),
                   value->value);
  return result;
}
