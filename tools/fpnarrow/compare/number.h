// Numbers as C, C++, Fortran and Python print them.
#ifndef FPN_NUMBER_H
#define FPN_NUMBER_H

#include "compare/row.h"

static inline bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

// Bytes above ASCII belong to letters of other alphabets.
static inline bool is_letter(char c) {
  return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || (c & 0x80);
}

static inline bool is_blank(char c) {
  return c == ' ' || c == '\t' || c == '\r';
}

// Reads the number at `text`, which ends in a zero byte. Returns its end, or NULL if there is none.
const char *scan_number(const char *text, bool decimal_comma, number *result);

typedef struct {
  char text[40];
} spelling;
spelling spell_number(const number *value);

#endif
