// The unit of comparison: a line of text, a value in JSON, or one observed double.
#ifndef FPN_ROW_H
#define FPN_ROW_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
  const char *start;
  size_t length;
} span;

static inline span span_between(const char *start, const char *end) {
  return (span){start, (size_t)(end - start)};
}

// What the user's options say about a number.
typedef struct {
  bool counts, is_key;
  uint8_t absolute, relative; // one more than the index of the rule that gives a tolerance, or 0
} treatment;

typedef struct {
  double value;
  uint64_t exact; // of an integer, since a checksum may have more bits than a double
  uint16_t column;
  uint8_t digits; // significant, as printed
  bool is_integer;
  treatment treatment;
  // The rest serves only until the row is identified, and a join may drop it.
  span name;
  const char *start; // in the output
} number;

// A longer line goes on in further rows.
enum { MAX_NUMBERS = 1024 };

typedef struct {
  uint64_t id; // a reader's own key; later all that two rows must share to be a pair
  struct shape *shape;
  size_t line;     // of an observation, its place among all
  ptrdiff_t index; // in an array, or -1
  uint32_t count;
  treatment treatment; // counts if any number does
  // As in a number, a join may drop the rest, but for the numbers.
  uint64_t wording; // a hash of the text without its numbers
  uint64_t header;  // a hash of the table's header, or 0
  span label;       // names all the numbers; valid only until the next row is read
  span unit;        // the words after the last number
  bool is_sentence;
  number numbers[];
} row;

static inline size_t row_size(size_t count) {
  return sizeof(row) + count * sizeof(number);
}

static inline uint64_t mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15 + 1;
  return hash ^ hash >> 29;
}

static inline uint64_t mix_text(uint64_t hash, span text) {
  for (size_t i = 0; i < text.length; i++)
    hash = (hash ^ (uint8_t)text.start[i]) * 0x100000001b3;
  return mix(hash, text.length);
}

#endif
