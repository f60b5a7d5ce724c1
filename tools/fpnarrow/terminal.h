// Colour and progress, for people who watch.
#ifndef FPN_TERMINAL_H
#define FPN_TERMINAL_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

// Only on a terminal, and never under NO_COLOR.
bool wants_colour(FILE *stream);

// One line on standard error that each call replaces. Silent unless that is a terminal.
void show_progress(const char *format, ...) G_GNUC_PRINTF(1, 2);
void clear_progress(void);

#endif
