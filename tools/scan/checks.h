// The walk over a parsed file, and the checks that it runs on the way up.
#ifndef FPN_CHECKS_H
#define FPN_CHECKS_H

#include "scan.h"

#include <clang-c/Index.h>

typedef struct {
  unit *source;
  CXTranslationUnit parsed;
  fpn_spec spec;
  fpn_format format; // at this point of the walk
  CXCursor function; // the same; null outside any
  // For reduced formats, then for pairs: function in a system header -> routine that it reaches.
  GHashTable *library_math[2];
  GHashTable *union_uses; // variable -> the kinds of member used so far
  GHashTable *changed;    // variables that may not keep their first value
  GArray *suspects;       // comparisons with variables, which count if those never change
  GHashTable *wide_lines; // lines that have a finding about long double
} checker;

typedef enum {
  NOT_CONSTANT,
  KNOWN,     // to us, but computed by code that the plugin sees
  FRONT_END, // clang hands the plugin only the result
} constness;

// A node, with what its children showed about it.
typedef struct {
  CXCursor cursor;
  enum CXCursorKind kind;
  bool is_double;
  constness constant;
  bool has_arithmetic, has_epsilon;
  double value, narrow_value; // of a constant double: in binary64, and as the format would have it
  CXCursor origin;            // the node under any casts and brackets
  double tolerance;           // a constant term or factor below epsilon, or 0
  CXCursor tolerance_origin;
} node;

typedef struct {
  node *nodes;
  unsigned count;
} children;

void check_unit(unit *source, CXTranslationUnit parsed);

// Sets the format for a declaration, by the rules and FPNARROW_USE.
void enter_scope(checker *check, CXCursor declaration);

void evaluate_constant(checker *check, node *self, children below);
void check_tolerances(checker *check, node *self, children below);
void report_suspects(checker *check);
void check_call(checker *check, const node *self);
void check_long_double(checker *check, const node *self);
void check_bit_tricks(checker *check, const node *self, children below);

GArray *new_suspects(void);

void report(checker *check, finding_kind kind, CXCursor where, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

// Helpers over libclang.
char *take_string(CXString string);
char *name_of(CXCursor cursor);
char *qualified_name(CXCursor declaration);
char *file_of(const checker *check, CXCursor cursor);
CXType plain_type(CXCursor cursor);
bool is_function(enum CXCursorKind kind);
bool is_conversion(const node *self, children below);
bool in_system_header(CXCursor cursor);
bool number_of(CXCursor cursor, double *value);
GArray *cursors_below(CXCursor parent);
GHashTable *new_cursor_table(void);
void set_for_cursor(GHashTable *table, CXCursor key, void *value);

#endif
