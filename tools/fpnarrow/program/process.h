// Runs other programs, so that none outlives its time limit or this one.
#ifndef FPN_PROCESS_H
#define FPN_PROCESS_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
  char **command, **environment;
  const char *folder; // or NULL for ours
  int input;          // a descriptor, or 0 for none
  // The two may be the same. Without them the child shares our streams and our terminal.
  const char *output_path, *error_path;
  double time_limit;   // in seconds, or 0
  gint64 output_limit; // in bytes, or 0: an endless loop that prints must not fill the disk
} launch;

typedef enum { EXITED, SIGNALLED, TIMED_OUT, FLOODED } ending;

typedef struct {
  ending ending;
  int code; // the exit status or the signal
  double seconds, cpu_seconds;
} outcome;

// From here on, Ctrl-C and its like stop the children and make run_process fail.
void supervise_children(void);

// Safe to call from several threads. Fails if the child cannot start, or on an interruption.
bool run_process(const launch *request, outcome *result, GError **error);

// Stops whatever the children left running.
void stop_strays(void);

// If a signal interrupted the work, ends this process by it, as a calling shell expects.
void end_if_interrupted(void);

// "exit status 3", "signal 11 (Segmentation fault)" and so on.
char *describe_outcome(const outcome *result);

// The last lines of a log, as valid UTF-8 without a final newline.
char *log_tail(const char *path, int lines);

gint64 file_size(const char *path);

#endif
