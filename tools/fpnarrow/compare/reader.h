// Turns an output into rows, in memory that does not grow with it.
#ifndef FPN_READER_H
#define FPN_READER_H

#include "compare/row.h"

typedef struct {
  uint64_t hash;
  char delimiter; // or a blank
  size_t count;
  span cells[MAX_NUMBERS];
} table_header;

typedef struct {
  table_header header;    // of the table being read
  table_header candidate; // the last line of words alone
  // Within a line that needs several rows:
  uint64_t first_wording;
  span last_name;
} text_state;

enum { MAX_JSON_DEPTH = 64 };

typedef struct {
  bool is_array;
  ptrdiff_t members;
  size_t path_length;
  span name;
  uint64_t wording, key;
} json_level;

typedef struct {
  int depth; // 0 outside JSON
  json_level levels[MAX_JSON_DEPTH + 1];
  GString *path;
} json_state;

typedef struct {
  span name;
  uint64_t wording, index, count;
} observed_state;

typedef enum { PRINTED_OUTPUT, OBSERVED_OUTPUT } output_kind;

typedef struct {
  output_kind kind;
  const char *start, *next, *end; // a zero byte follows the end
  size_t released, line;
  const char *json_fault; // why JSON first had to be read as text
  size_t json_fault_line;
  text_state text;
  json_state json;
  observed_state observed;
  row *row;
} reader;

// A file that does not exist reads as empty.
reader *reader_open(const char *path, output_kind kind, GError **error);
void reader_free(reader *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reader, reader_free)

// The next row, which the call after it overwrites, or NULL.
row *reader_next(reader *input);

bool have_same_bytes(const reader *a, const reader *b);

// For reader_next. Each advances, and says whether it filled `input->row`.
bool read_text_row(reader *input);
bool read_json_row(reader *input);
bool read_observed_row(reader *input);

bool starts_json(const char *text);

// Whether a field of this name, such as step or rank, tells rows apart.
bool names_a_key(span name);

#endif
