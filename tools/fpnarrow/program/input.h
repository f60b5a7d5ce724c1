// Gives every run the same standard input.
#ifndef FPN_INPUT_H
#define FPN_INPUT_H

#include <glib.h>
#include <stdbool.h>

typedef struct recorder recorder;

// Passes our input on through `*descriptor` while saving it at `path`. Reading it all beforehand
// would hang on a pipe that nobody closes, as CI and ssh leave one. A terminal counts as empty.
recorder *start_recording(const char *path, int *descriptor, GError **error);

// Closes the descriptor and frees the recorder.
bool finish_recording(recorder *tape, GError **error);

#endif
