// Where a report goes: standard output, --json and --html.
#ifndef FPN_PUBLISH_H
#define FPN_PUBLISH_H

#include "document/document.h"

#include <jansson.h>

// Paths, or NULL. "-" is standard output, and moves the text to standard error.
typedef struct {
  char *json, *html;
} destinations;

bool is_standard_output(const char *path);
// Fails at once for a file that could not be written after hours of runs.
bool check_destinations(const destinations *files, GError **error);

// Writes each file whole or not at all, and prints the text.
bool publish(const document *report, const json_t *data, const destinations *files, GError **error);
bool save_json(const char *path, const json_t *data, GError **error);

// An object with the version of the layout, the command's name and its subject.
json_t *json_report(const char *command, const document *report);
// Any bytes as a string, and NULL as null.
json_t *json_text(const char *text);
json_t *json_texts(const GPtrArray *texts);
// Null unless finite.
json_t *json_amount(double value);

#endif
