// Rows from lines of text: sentences with numbers in them, CSV, and tables set with blanks.
#include "compare/number.h"
#include "compare/reader.h"

// Each 9 stands for a digit.
static size_t matches_mask(const char *text, const char *mask) {
  size_t i = 0;
  for (; mask[i]; i++)
    if (mask[i] == '9' ? !is_digit(text[i]) : text[i] != mask[i])
      return 0;
  return i;
}

// Two quick reference runs may print the same time of day, so comparing them would not find it.
static size_t timestamp_length(const char *text) {
  static const char *const masks[] = {"9999-99-99T99:99:99", "9999-99-99", "99:99:99", "9:99:99"};
  for (size_t i = 0; i < G_N_ELEMENTS(masks); i++) {
    const size_t length = matches_mask(text, masks[i]);
    if (length)
      return length + (text[length] == '.' ? 1 + strspn(text + length + 1, "0123456789") : 0);
  }
  return 0;
}

static size_t colour_length(const char *text) {
  if (text[1] != '[')
    return 1;
  const size_t length = 2 + strspn(text + 2, "0123456789;");
  return length + is_letter(text[length]);
}

static const char *word_end(const char *text) {
  while (is_letter(*text) || is_digit(*text) || (*text == '.' && is_digit(text[1])))
    text++;
  return text;
}

static const char *cell_end(const char *text, const char *end, char delimiter) {
  if (delimiter == ' ') {
    while (text < end && !is_blank(*text))
      text++;
    return text;
  }
  for (bool quoted = false; text < end && (quoted || *text != delimiter); text++)
    quoted ^= *text == '"';
  return text;
}

static size_t split_cells(span line, char delimiter, span cells[MAX_NUMBERS]) {
  const char *next = line.start, *end = line.start + line.length;
  size_t count = 0;
  for (; count < MAX_NUMBERS; next++) {
    while (next < end && is_blank(*next) && (delimiter == ' ' || *next != delimiter))
      next++;
    if (next > end || (next == end && delimiter == ' '))
      break;
    const char *start = next;
    next = cell_end(start, end, delimiter);
    cells[count++] = span_between(start, next);
  }
  return count;
}

static void propose_header(table_header *header, span line, uint64_t wording) {
  const size_t comment = strspn(line.start, "#% ");
  line = (span){line.start + comment, line.length - comment};
  header->hash = wording;
  header->delimiter = ' ';
  for (const char *delimiter = ",;|\t"; *delimiter; delimiter++)
    if (memchr(line.start, *delimiter, line.length))
      header->delimiter = *delimiter;
  header->count = split_cells(line, header->delimiter, header->cells);
}

// "step 1 energy 2.5" may have as many words as the sentence before it, and is no table.
static bool has_words_between_numbers(const row *subject) {
  for (size_t i = 1; i < subject->count; i++)
    if (subject->numbers[i].name.length)
      return true;
  return false;
}

static bool has_cell_of_a_number(const span *cells, size_t count) {
  number unused;
  for (size_t i = count; i-- > 0;)
    if (scan_number(cells[i].start + (*cells[i].start == '"'), false, &unused))
      return true;
  return false;
}

// Names the numbers after the header's cells, if the line fits under it.
static bool apply_header(const table_header *header, span line, row *result) {
  if (header->count < 2 ||
      (header->delimiter == ' ' && (result->count < 2 || has_words_between_numbers(result) ||
                                    memchr(line.start, '=', line.length))))
    return false;
  span cells[MAX_NUMBERS];
  const size_t count = split_cells(line, header->delimiter, cells);
  if (count != header->count || !has_cell_of_a_number(cells, count))
    return false;
  size_t cell = 0;
  for (size_t i = 0; i < result->count; i++) {
    while (cell + 1 < count && result->numbers[i].start >= cells[cell + 1].start)
      cell++;
    result->numbers[i].name = header->cells[cell];
    result->numbers[i].column = (uint16_t)(cell + 1);
  }
  result->header = header->hash;
  result->wording = mix(result->wording, header->hash);
  result->label = line;
  return true;
}

static bool fits_table(text_state *state, span line, row *result) {
  const bool is_new = apply_header(&state->candidate, line, result);
  if (is_new)
    state->header = state->candidate;
  state->candidate.count = 0;
  return is_new || apply_header(&state->header, line, result);
}

// Each number comes with the words before it, if there are any. In "12 steps, 3.5 seconds" the
// names follow instead, and in "x = 1 2 3" one name serves them all.
static void name_in_sentence(span inherited, span unit, row *result) {
  number *numbers = result->numbers;
  const bool names_follow = !numbers[0].name.length && !inherited.length && unit.length;
  for (size_t i = 0; i < result->count; i++) {
    if (names_follow)
      numbers[i].name = i + 1 < result->count ? numbers[i + 1].name : unit;
    if (!numbers[i].name.length)
      numbers[i].name = inherited;
    inherited = numbers[i].name;
  }
  result->unit = unit;
  result->is_sentence = true;
}

// "final: energy 2, mass 3" has the label "final", and "energy: 2, mass: 3" has none.
static span leading_label(span first_name) {
  const char *colon = first_name.length ? memchr(first_name.start, ':', first_name.length) : NULL;
  return colon ? span_between(first_name.start, colon) : (span){0};
}

// Fills in the numbers and the wording, and returns the words after the last number.
static span scan_line(reader *input) {
  const text_state *state = &input->text;
  const table_header *header = state->candidate.count ? &state->candidate : &state->header;
  row *result = input->row;
  const char *next = input->next;
  uint64_t wording = state->first_wording;
  span words = {0};
  while (next < input->end && *next != '\n' && result->count < MAX_NUMBERS) {
    if (is_blank(*next) || *next == '\033') {
      next += is_blank(*next) ? 1 : colour_length(next);
      continue;
    }
    number *found = &result->numbers[result->count];
    const char *end = scan_number(next, header->delimiter == ';', found);
    const size_t stamp = end && (*end == ':' || *end == '-') ? timestamp_length(next) : 0;
    if (stamp) {
      end = next + stamp;
    } else if (end) {
      found->name = words;
      found->start = next;
      result->count++;
      found->column = (uint16_t)result->count;
      words = (span){0};
      wording = mix(wording, 0);
    } else if (is_letter(*next) || is_digit(*next)) {
      end = word_end(next);
      words = span_between(words.length ? words.start : next, end);
      wording = mix_text(wording, span_between(next, end));
    } else {
      end = next + 1;
      // CSV writers quote a cell or not as they see fit.
      wording = *next == '"' ? wording : mix(wording, (uint8_t)*next);
    }
    next = end;
  }
  result->wording = wording;
  input->next = next;
  return words;
}

bool read_text_row(reader *input) {
  text_state *state = &input->text;
  row *result = input->row;
  const char *line_start = input->next;
  const span unit = scan_line(input);
  const span line = span_between(line_start, input->next);
  const bool continues = state->first_wording != 0;

  if (!result->count) {
    result->label = line;
    if (unit.length && !continues)
      propose_header(&state->candidate, line, result->wording);
  } else if (continues || !fits_table(state, line, result)) {
    result->label = leading_label(result->numbers[0].name);
    name_in_sentence(continues ? state->last_name : (span){0}, unit, result);
  }

  if (result->count == MAX_NUMBERS && *input->next != '\n') {
    state->first_wording = continues ? state->first_wording : result->wording | 1;
    state->last_name = result->numbers[MAX_NUMBERS - 1].name;
  } else {
    state->first_wording = 0;
    input->next += input->next < input->end;
    input->line++;
  }
  return result->count || unit.length;
}
