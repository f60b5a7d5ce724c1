// The values that a program gave to fpnarrow_observe.
#ifndef FPN_OBSERVED_H
#define FPN_OBSERVED_H

#include <glib.h>
#include <stdbool.h>

// Joins the files of all threads and processes in `report` into `merged`, in an order that does not
// depend on their timing. Writes nothing if nothing was observed.
bool merge_observations(const char *report, const char *merged, GError **error);

#endif
