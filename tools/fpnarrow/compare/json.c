// Rows from JSON, one for each value, so that layout and the order of members do not matter.
// Jansson would hold the whole document in memory, and refuses the nan and inf that printf writes.
#include "compare/number.h"
#include "compare/reader.h"

#include <math.h>

bool starts_json(const char *text) {
  while (is_blank(*text))
    text++;
  if (*text != '{' && *text != '[')
    return false;
  // Arrays of numbers alone are as well read as text, and "[INFO]" is no JSON.
  text += strspn(text, "[ \t\r\n");
  return *text == '{' && text[1 + strspn(text + 1, " \t\r\n")] == '"';
}

static void skip_separators(reader *input) {
  for (; is_blank(*input->next) || *input->next == ',' || *input->next == '\n'; input->next++)
    input->line += *input->next == '\n';
}

static bool take_string(reader *input, span *text) {
  if (*input->next != '"')
    return false;
  const char *end = input->next + 1;
  for (; *end && *end != '"' && *end != '\n'; end++)
    end += *end == '\\' && end[1];
  if (*end != '"')
    return false;
  *text = span_between(input->next + 1, end);
  input->next = end + 1;
  return true;
}

static bool take_word(reader *input, const char *word, span *text) {
  const size_t length = strlen(word);
  if (strncmp(input->next, word, length) != 0)
    return false;
  *text = (span){input->next, length};
  input->next += length;
  return true;
}

static bool go_on_as_text(reader *input, const char *fault) {
  if (!input->json_fault) {
    input->json_fault = input->next < input->end ? fault : "it ends before its last bracket";
    input->json_fault_line = input->line;
  }
  input->json.depth = 0;
  // The text reader must get the next turn even if JSON seems to start here.
  input->next += *input->next == '{' || *input->next == '[';
  return false;
}

// Describes the next member of `parent` as if it were a level itself.
static bool take_member(reader *input, json_level *parent, json_level *member) {
  GString *path = g_string_truncate(input->json.path, parent->path_length);
  *member = *parent;
  if (parent->is_array) {
    member->key = mix(parent->key, (uint64_t)parent->members);
  } else if (input->json.depth) {
    if (!take_string(input, &member->name))
      return false;
    skip_separators(input);
    if (*input->next != ':')
      return false;
    input->next++;
    skip_separators(input);
    member->wording = mix_text(parent->wording, member->name);
    if (path->len)
      g_string_append_c(path, '.');
    g_string_append_len(path, member->name.start, (gssize)member->name.length);
  }
  parent->members++;
  member->members = 0;
  member->path_length = path->len;
  return true;
}

static ptrdiff_t innermost_index(const json_state *state) {
  for (int depth = state->depth; depth > 0; depth--)
    if (state->levels[depth].is_array)
      return state->levels[depth].members - 1;
  return -1;
}

static bool read_scalar(reader *input, const json_level *member) {
  json_state *state = &input->json;
  row *result = input->row;
  number *value = &result->numbers[0];
  const char *start = input->next, *end = scan_number(start, false, value);
  span text = {0};
  result->wording = mix(member->wording, 0);
  if (end) {
    input->next = end;
    result->count = 1;
  } else if (take_word(input, "null", &text)) {
    *value = (number){.value = NAN};
    result->count = 1;
  } else if (take_string(input, &text) || take_word(input, "true", &text) ||
             take_word(input, "false", &text)) {
    // Strings are how strict JSON carries "NaN" and "Infinity".
    result->count = scan_number(text.start, false, value) == text.start + text.length;
  } else {
    return go_on_as_text(input, "a value was expected");
  }

  // An object that begins with its name or step is found by that, wherever it stands in an array.
  json_level *parent = &state->levels[state->depth];
  const json_level *outer = &state->levels[MAX(state->depth, 1) - 1];
  const bool in_series = state->depth == 1 || outer->is_array;
  if (in_series && !parent->is_array && parent->members == 1 &&
      (!result->count || value->is_integer) && names_a_key(member->name)) {
    parent->key = mix_text(outer->key, span_between(start, input->next));
    return false;
  }

  if (!result->count) {
    result->wording = mix_text(member->wording, text);
    g_string_append_len(g_string_append(state->path, " = "), text.start, (gssize)text.length);
  }
  value->name = member->name;
  result->id = member->key;
  result->line = input->line;
  result->index = innermost_index(state);
  result->label = (span){state->path->str, state->path->len};
  return true;
}

bool read_json_row(reader *input) {
  json_state *state = &input->json;
  skip_separators(input);
  json_level *parent = &state->levels[state->depth], member;
  if (state->depth && *input->next == (parent->is_array ? ']' : '}')) {
    input->next++;
    state->depth--;
    return false;
  }
  if (!take_member(input, parent, &member))
    return go_on_as_text(input, "a member's name and a colon were expected");
  if (*input->next != '{' && *input->next != '[')
    return read_scalar(input, &member);
  if (state->depth == MAX_JSON_DEPTH)
    return go_on_as_text(input, "it nests more than 64 levels deep");
  member.is_array = *input->next++ == '[';
  state->levels[++state->depth] = member;
  return false;
}
