// An operation wants its operands in a form of its own: reduced, or split into a pair. Results come
// in that form already, and this carries it along phis, selects and shuffles to their next use, so
// that only values from elsewhere need converting.
#ifndef FPN_FORMS_H
#define FPN_FORMS_H

#include "support/job.h"

typedef struct {
  Value parts[2];
} Form;

// Forms are valid within one. In a dynamic format that is one reading of the format's word.
typedef struct {
  fpn_format format;
  Value word;
} Domain;

typedef struct {
  Job *job;
  unsigned part_count;
  Type part_type;
  // Builds the form of a value that has none.
  Form (*convert)(Job *job, const Domain *domain, Value value);
  // Builds the form of -x or |x| from that of x.
  Form (*change_sign)(Job *job, const Domain *domain, Form form, bool absolute);
  // Whether converting commutes with those. If not, they keep only the forms of results.
  bool symmetric;

  // For forms.c.
  Map domains, known, carried;
  List open_phis;
} Forms;

// Whether it is -x or |x|.
bool changes_sign(Value value);
// Whether an instruction only moves doubles, or changes their sign.
bool is_copy(Value value);
// Whether a copy moves this operand.
bool is_copied_operand(Value copy, unsigned index);
// Adds to `members`, and to `set` with the same value, every copy that one of them reaches.
void add_copies(Map *set, List *members);
// Removes from `set` each of `members` that fails `holds`, until the rest support each other.
void keep_consistent(Map *set, const List *members, bool (*holds)(const Map *set, Value member));

const Domain *forms_domain(Forms *forms, fpn_format format, Value word);
// Declares that `value` will have a form anyway, so that its copies are worth one too.
void forms_seed(Forms *forms, Value value);
// Takes that back for one copy, which is then converted like any other value.
void forms_exclude(Forms *forms, Value copy);
void forms_define(Forms *forms, const Domain *domain, Value result, Form form);
bool forms_know(const Forms *forms, const Domain *domain, Value value);
// Leaves the builder before `user`. All results that reach it other than round a loop are defined.
Form form_for(Forms *forms, const Domain *domain, Value value, Value user);
// After all results are defined.
void forms_finish(Forms *forms);

#endif
